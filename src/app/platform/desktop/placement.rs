//! The window opens where it was last closed, and never larger than its screen.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{WindowCreated, WindowMode, WindowMoved, WindowResized};
use bevy::winit::WINIT_WINDOWS;
use serde::{Deserialize, Serialize};

use crate::app::platform::{Kept, Storage};
use crate::store::{Stored, Versioned};

/// What a first window leaves of its screen, for its title bar and the system's own bars.
const MARGIN: UVec2 = UVec2::new(40, 120);
const USUAL_SIZE: UVec2 = UVec2::new(1280, 720);
const LARGEST_SCREEN: UVec2 = UVec2::splat(8192);
pub(super) const SMALLEST: UVec2 = UVec2::splat(360);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Placement {
    /// In logical pixels, while it was neither maximised nor full screen.
    size: Option<(u32, u32)>,
    /// Its top left corner then, in the desktop's pixels.
    corner: Option<(i32, i32)>,
    is_maximised: bool,
}

impl Versioned for Placement {
    const NAME: &str = "window";
    const VERSION: u32 = 1;
}

impl Placement {
    /// The logical size that it gets on a screen of this one.
    fn size_on(self, screen: UVec2) -> UVec2 {
        let room = screen.saturating_sub(MARGIN).max(SMALLEST);
        match self.size.map(UVec2::from) {
            Some(size) if size.cmple(screen).all() => size.max(SMALLEST),
            size => size.unwrap_or(USUAL_SIZE).min(room).max(SMALLEST),
        }
    }

    /// Its corner, if its title bar would then be on this screen.
    fn corner_on(self, screen: IRect) -> Option<IVec2> {
        let corner = IVec2::from(self.corner?);
        let grip = corner.saturating_add(IVec2::new(100, 20));
        screen.contains(grip).then_some(corner)
    }
}

pub(super) fn plugin(app: &mut App) {
    let storage = app.world().resource::<Storage>();
    let placement = Kept::<Placement>::load(Stored::new(&storage.home.config), storage);
    // The screens are not known yet. It begins at its last size, so that it seldom has to change as it opens.
    let size = placement.size_on(LARGEST_SCREEN).as_vec2();
    let world = app.world_mut();
    for mut window in world.query::<&mut Window>().iter_mut(world) {
        window.resolution.set(size.x, size.y);
    }
    app.insert_resource(placement);
    let has_changed = on_message::<WindowResized>.or_eager(on_message::<WindowMoved>);
    app.add_systems(First, (place.run_if(on_message::<WindowCreated>), follow.run_if(has_changed)).chain());
    app.add_systems(Last, keep.run_if(on_message::<AppExit>));
}

fn place(_: NonSendMarker, window: Single<(Entity, &mut Window)>, placement: Res<Kept<Placement>>) {
    let (entity, mut window) = window.into_inner();
    WINIT_WINDOWS.with_borrow(|windows| {
        let Some(real) = windows.get_window(entity) else { return };
        let area = |screen: &winit::monitor::MonitorHandle| {
            let corner = IVec2::new(screen.position().x, screen.position().y);
            IRect::from_corners(corner, corner + UVec2::new(screen.size().width, screen.size().height).as_ivec2())
        };
        let own = real.available_monitors().find(|screen| placement.corner_on(area(screen)).is_some());
        let corner = own.as_ref().and_then(|screen| placement.corner_on(area(screen)));
        let Some(screen) = own.or(real.current_monitor()).or(real.available_monitors().next()) else { return };
        let size = placement.size_on((area(&screen).size().as_dvec2() / screen.scale_factor()).as_uvec2());
        window.resolution.set(size.x as f32, size.y as f32);
        match corner {
            Some(corner) => window.position = WindowPosition::At(corner),
            None if size != USUAL_SIZE => window.position = WindowPosition::Centered(MonitorSelection::Current),
            None => {}
        }
    });
    if placement.is_maximised {
        window.set_maximized(true);
    }
}

fn follow(_: NonSendMarker, window: Single<(Entity, &Window)>, mut placement: ResMut<Kept<Placement>>) {
    let (entity, window) = *window;
    WINIT_WINDOWS.with_borrow(|windows| {
        let Some(real) = windows.get_window(entity) else { return };
        if window.mode != WindowMode::Windowed || real.is_minimized() == Some(true) {
            return;
        }
        placement.value.is_maximised = real.is_maximized();
        if !placement.is_maximised {
            placement.value.size = Some(window.size().round().as_uvec2().into());
            placement.value.corner = real.outer_position().ok().map(|corner| (corner.x, corner.y));
        }
    });
}

fn keep(mut placement: ResMut<Kept<Placement>>) {
    let last = placement.value;
    placement.change(move |stored| *stored = last);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_fits_its_screen_and_stays_within_reach() {
        let (laptop, desk) = (UVec2::new(1280, 720), UVec2::new(2560, 1440));
        assert_eq!(Placement::default().size_on(desk), USUAL_SIZE);
        assert_eq!(Placement::default().size_on(laptop), UVec2::new(1240, 600));

        let home = tempfile::tempdir().unwrap();
        std::fs::write(home.path().join("window.ron"), include_str!("../../../../tests/fixtures/window-1.ron"))
            .unwrap();
        let (stored, _) = Stored::<Placement>::new(home.path()).load();
        assert_eq!(stored.size_on(desk), UVec2::new(1500, 900));
        assert_eq!(stored.size_on(laptop), UVec2::new(1240, 600));
        let (left, right) = (IRect::new(0, 0, 1920, 1080), IRect::new(1920, 0, 4480, 1440));
        assert_eq!(stored.corner_on(right), Some(IVec2::new(2000, 50)));
        assert_eq!(stored.corner_on(left), None);
    }
}
