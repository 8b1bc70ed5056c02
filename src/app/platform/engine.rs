//! The parts of Bevy that the game uses. They are named one by one, so that the rest is not in the program.

use bevy::app::PluginGroupBuilder;
use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use bevy::render::settings::RenderCreation;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::sprite_render::{SpriteAssetEvents, extract_sprite_events};

use super::{calendar, pace, sound, target};
use crate::look::palette;

struct Engine;

impl PluginGroup for Engine {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(TaskPoolPlugin::default())
            .add(bevy::diagnostic::FrameCountPlugin)
            .add(bevy::time::TimePlugin)
            .add(TransformPlugin)
            .add(bevy::input::InputPlugin)
            .add(bevy::input_focus::InputFocusPlugin)
            .add(WindowPlugin::default())
            .add(bevy::a11y::AccessibilityPlugin)
            .add(AssetPlugin::default())
            .add(bevy::winit::WinitPlugin::default())
            .add(Renderer(target::graphics))
            .add(ImagePlugin::default())
            .add(bevy::mesh::MeshPlugin)
            .add(bevy::camera::CameraPlugin)
            .add(bevy::core_pipeline::CorePipelinePlugin)
            .add(bevy::image::TextureAtlasPlugin)
            .add(bevy::clipboard::ClipboardPlugin)
            .add(bevy::text::TextPlugin)
            .add(bevy::ui::UiPlugin)
            .add(bevy::ui_render::UiRenderPlugin)
            .add(follow_images)
            .add(bevy::state::app::StatesPlugin)
            .add(bevy::ui_widgets::TextInputPlugin)
            .add_group(DefaultPickingPlugins)
    }
}

/// Bevy's renderer, on graphics that are chosen once there is a display.
struct Renderer(fn(&App) -> RenderCreation);

impl Plugin for Renderer {
    fn build(&self, app: &mut App) {
        let render_creation = self.0(app);
        app.add_plugins(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() });
    }
}

/// The engine with no window, graphics, sound or gamepads.
#[cfg(test)]
pub fn headless() -> PluginGroupBuilder {
    let no_graphics = |_: &App| bevy::render::settings::WgpuSettings { backends: None, ..default() }.into();
    Engine.set(Renderer(no_graphics)).disable::<bevy::winit::WinitPlugin>()
}

/// This is all that the interface's renderer needs of that for sprites.
fn follow_images(app: &mut App) {
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.init_resource::<SpriteAssetEvents>().add_systems(ExtractSchedule, extract_sprite_events);
    }
}

/// The app that `build` completes, in this window.
pub(super) fn in_window(window: Window, build: impl FnOnce(&mut App)) -> App {
    let primary_window = Some(Window { title: "Nightmaze".into(), ..window });
    let [red, green, blue] = palette::NIGHT;
    let mut app = App::new();
    app.add_plugins(Engine.set(WindowPlugin { primary_window, close_when_requested: false, ..default() }));
    app.insert_resource(ClearColor(Color::srgb_u8(red, green, blue))).world_mut().spawn((Camera2d, Msaa::Off));
    build(&mut app);
    app.add_plugins((calendar::window_plugin, pace::window_plugin, sound::window_plugin));
    app.add_systems(PreUpdate, keep_within_textures);
    #[cfg(any(has_gamepads, browser))]
    app.add_plugins(bevy::gilrs::GilrsPlugin);
    app
}

/// A window that is larger than the adapter's textures cannot be drawn at all.
fn keep_within_textures(mut window: Single<&mut Window>, device: Res<RenderDevice>) {
    let size = window.physical_size();
    let allowed = size.min(UVec2::splat(device.limits().max_texture_dimension_2d));
    if allowed != size {
        window.resolution.set_physical_resolution(allowed.x, allowed.y);
    }
}
