//! Scales the interface to the window, and says which of its three layouts fits.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use crate::app::platform::{Amount, Device, FrameSystems, Kept, Settings};

/// The wide layout is for this much room, and holds with no less than the second.
const USUAL_ROOM: Vec2 = Vec2::new(1280.0, 720.0);
const LEAST_ROOM: Vec2 = Vec2::new(900.0, 590.0);
/// A window that is smaller than this, in logical pixels, is laid out as a phone is.
const LEAST_WIDE_WINDOW: Vec2 = Vec2::new(640.0, 480.0);
/// The least room of the other two layouts: its short side and its long one.
const LEAST_PHONE: [f32; 2] = [360.0, 560.0];
/// The same, above which they grow with the window, as on a tablet.
const ROOMY_PHONE: [f32; 2] = [600.0, 800.0];
/// A browser's bars leave a phone on its side no more height than this.
const LEAST_LOW_HEIGHT: f32 = 280.0;
/// The width of what stands beside the board in a low room.
pub const SIDE_PANEL: f32 = 332.0;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Room { size: USUAL_ROOM, pixels: 1.0, shape: Shape::Wide });
    app.add_systems(Update, fit_window.in_set(FrameSystems::Solve));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A desktop's window.
    Wide,
    /// A phone.
    Upright,
    /// A phone on its side.
    Low,
}

/// The window in the units that the interface is laid out in.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Room {
    pub size: Vec2,
    /// Physical pixels a unit.
    pub pixels: f32,
    pub shape: Shape,
}

impl Shape {
    /// Of a short side and a long one, the width and the height.
    fn orient(self, [short, long]: [f32; 2]) -> Vec2 {
        if self == Self::Upright { Vec2::new(short, long) } else { Vec2::new(long, short) }
    }

    fn least_room(self) -> Vec2 {
        match self {
            Self::Wide => LEAST_ROOM,
            // Under a phone's keyboard it keeps its scale, and scrolls.
            Self::Upright => Vec2::splat(LEAST_PHONE[0]),
            Self::Low => self.orient([LEAST_LOW_HEIGHT, LEAST_PHONE[1]]),
        }
    }
}

impl Room {
    /// Whether the interface is as large as the window can hold.
    pub fn is_least(self) -> bool {
        (self.size - self.shape.least_room()).min_element() < 1.0
    }

    /// Whether it is laid out for fingers, in one narrow column.
    pub fn is_small(self) -> bool {
        self.shape != Shape::Wide
    }

    /// What a page leaves clear at each side.
    pub fn margin(self) -> f32 {
        if self.is_small() { 12.0 } else { 20.0 }
    }

    /// The width of the words and buttons that go with a board.
    pub fn line(self) -> f32 {
        if self.shape == Shape::Low { SIDE_PANEL } else { self.size.x - 2.0 * self.margin() }
    }
}

fn fit_window(
    settings: Res<Kept<Settings>>,
    device: Res<Device>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut scale: ResMut<UiScale>,
    mut room: ResMut<Room>,
) {
    let size = window.size().max(Vec2::splat(200.0));
    let shape = if !device.is_handheld && size.cmpge(LEAST_WIDE_WINDOW).all() {
        Shape::Wide
    } else if size.x > size.y && size.x >= LEAST_PHONE[1] {
        Shape::Low
    } else {
        Shape::Upright
    };
    let chosen = settings.factor(Amount::InterfaceScale);
    let wanted = match shape {
        Shape::Wide => (size / USUAL_ROOM).min_element().max(0.9) * chosen,
        Shape::Upright | Shape::Low => (size / shape.orient(ROOMY_PHONE)).min_element().max(1.0) * chosen,
    };
    let fitted = wanted.min((size / shape.least_room()).min_element());
    if scale.0 != fitted {
        scale.0 = fitted;
    }
    room.set_if_neq(Room { size: size / fitted, pixels: fitted * window.scale_factor(), shape });
}
