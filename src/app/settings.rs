//! The player's settings, and their effect on the window.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowMode};
use serde::{Deserialize, Serialize};

use super::FrameSystems;
use super::saves::{Kept, Saves};
use crate::store::Versioned;

/// The interface is laid out for this much room, and holds with no less than the second.
const USUAL_ROOM: Vec2 = Vec2::new(1280.0, 720.0);
const LEAST_ROOM: Vec2 = Vec2::new(900.0, 590.0);

pub(super) fn plugin(app: &mut App) {
    let folder = app.world().resource::<Saves>().home.config.clone();
    Kept::<Settings>::load(app.world_mut(), &folder);
    app.insert_resource(Room { size: USUAL_ROOM, pixels: 1.0 })
        .add_systems(Update, fit_window.in_set(FrameSystems::Receive));
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// These three are percentages.
    volume: u16,
    animation_speed: u16,
    interface_scale: u16,
    pub reduced_motion: bool,
    pub full_screen: bool,
    /// Say unasked, in every level, when the game can no longer be won.
    pub always_warn: bool,
    /// The keys of each command that has been rebound.
    pub keys: BTreeMap<String, Vec<String>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 60,
            animation_speed: 100,
            interface_scale: 100,
            reduced_motion: false,
            full_screen: false,
            always_warn: false,
            keys: BTreeMap::new(),
        }
    }
}

impl Versioned for Settings {
    const NAME: &str = "settings";
    const VERSION: u32 = 1;
}

/// A setting that is a percentage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    Volume,
    AnimationSpeed,
    InterfaceScale,
}

/// A setting that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    ReducedMotion,
    FullScreen,
    AlwaysWarn,
}

impl Amount {
    /// Its least value, its greatest, and its step.
    fn range(self) -> (u16, u16, i16) {
        [(0, 100, 10), (50, 300, 25), (70, 120, 10)][self as usize]
    }
}

impl Settings {
    pub fn percent(&self, amount: Amount) -> u16 {
        let (least, most, _) = amount.range();
        [self.volume, self.animation_speed, self.interface_scale][amount as usize].clamp(least, most)
    }

    /// The percentage that some steps up or down would give.
    pub fn stepped(&self, amount: Amount, steps: i16) -> u16 {
        let (least, most, step) = amount.range();
        self.percent(amount).saturating_add_signed(steps * step).clamp(least, most)
    }

    pub fn factor(&self, amount: Amount) -> f32 {
        f32::from(self.percent(amount)) / 100.0
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        [self.reduced_motion, self.full_screen, self.always_warn][switch as usize]
    }
}

pub fn adjust(world: &mut World, amount: Amount, steps: i16) {
    let mut settings = world.resource_mut::<Kept<Settings>>();
    let value = settings.stepped(amount, steps);
    settings.change(move |all| {
        *[&mut all.volume, &mut all.animation_speed, &mut all.interface_scale][amount as usize] = value
    });
}

pub fn toggle(world: &mut World, switch: Switch) {
    let mut settings = world.resource_mut::<Kept<Settings>>();
    let value = !settings.is_on(switch);
    settings.change(move |all| {
        *[&mut all.reduced_motion, &mut all.full_screen, &mut all.always_warn][switch as usize] = value
    });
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
    mut window: Single<&mut Window, With<PrimaryWindow>>,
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
    if settings.is_changed() && settings.full_screen == (window.mode == WindowMode::Windowed) {
        window.mode = if settings.full_screen {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        };
    }
}
