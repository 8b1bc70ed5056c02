//! Chooses the graphics adapter. Bevy's own choice cannot draw to a window with OpenGL, as it names no display.

use bevy::prelude::*;
use bevy::render::renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue};
use bevy::render::settings::RenderCreation;
use bevy::tasks::block_on;
use bevy::winit::DisplayHandleWrapper;
use wgpu::{Adapter, Backend, Backends, DeviceType, Features, Instance, InstanceDescriptor, Limits};

/// # Panics
///
/// If there is no adapter. A plugin has no other way to fail.
pub fn graphics(app: &App) -> RenderCreation {
    let display = &app.world().resource::<DisplayHandleWrapper>().0;
    let find = |backends: Backends| {
        let settings = InstanceDescriptor::new_with_display_handle(Box::new(display.clone()));
        let instance = Instance::new(InstanceDescriptor { backends, ..settings }.with_env());
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let adapter =
            block_on(instance.request_adapter(&wgpu::RequestAdapterOptions { power_preference, ..default() }));
        Some((instance, adapter.ok()?))
    };
    let is_hardware = |(_, adapter): &(Instance, Adapter)| adapter.get_info().device_type != DeviceType::Cpu;
    // Mesa offers Vulkan in software beside a card that has only OpenGL.
    let chosen = match find(Backends::PRIMARY) {
        Some(found) if is_hardware(&found) => Some(found),
        Some(software) => find(Backends::GL).filter(is_hardware).or(Some(software)),
        None => find(Backends::GL),
    };
    let (instance, adapter) = chosen.expect("no graphics driver was found (Vulkan, OpenGL, Metal or DirectX 12)");
    open(instance, adapter)
}

fn open(instance: Instance, adapter: Adapter) -> RenderCreation {
    let info = adapter.get_info();
    let required_limits = match info.backend {
        // The game needs no more than a browser has, and old drivers fail at Bevy's compute shaders.
        Backend::Gl => Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
        _ => adapter.limits(),
    };
    let required_features = adapter.features() & Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES;
    let wanted = wgpu::DeviceDescriptor { required_features, required_limits, ..default() };
    let (device, queue) = block_on(adapter.request_device(&wanted)).expect("the graphics driver does not start");
    RenderCreation::manual(
        device.into(),
        RenderQueue::new(queue),
        RenderAdapterInfo::new(info),
        RenderAdapter::new(adapter),
        RenderInstance::new(instance),
    )
}
