//! Scales the interface to the window.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use crate::app::platform::{Amount, FrameSystems, Kept, Settings};

/// The interface is laid out for this much room, and holds with no less than the second.
const USUAL_ROOM: Vec2 = Vec2::new(1280.0, 720.0);
const LEAST_ROOM: Vec2 = Vec2::new(900.0, 590.0);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Room { size: USUAL_ROOM, pixels: 1.0 });
    app.add_systems(Update, fit_window.in_set(FrameSystems::Solve));
}

/// The window in the units that the interface is laid out in.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Room {
    pub size: Vec2,
    /// Physical pixels a unit.
    pub pixels: f32,
}

impl Room {
    /// Whether the interface is as large as the window can hold.
    pub fn is_least(self) -> bool {
        (self.size - LEAST_ROOM).min_element() < 1.0
    }
}

fn fit_window(
    settings: Res<Kept<Settings>>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut scale: ResMut<UiScale>,
    mut room: ResMut<Room>,
) {
    let size = window.size().max(Vec2::splat(200.0));
    let wanted = (size / USUAL_ROOM).min_element().max(0.9) * settings.factor(Amount::InterfaceScale);
    let fitted = wanted.min((size / LEAST_ROOM).min_element());
    if scale.0 != fitted {
        scale.0 = fitted;
    }
    room.set_if_neq(Room { size: size / fitted, pixels: fitted * window.scale_factor() });
}
