//! The player's settings.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowMode};
use serde::{Deserialize, Serialize};

use super::{FrameSystems, Kept, Storage};
use crate::store::{Stored, Versioned};

pub(super) fn plugin(app: &mut App) {
    let storage = app.world().resource::<Storage>();
    let settings = Kept::<Settings>::load(Stored::new(&storage.home.config), storage);
    app.insert_resource(settings);
    app.add_systems(Update, follow_full_screen.run_if(resource_changed::<Kept<Settings>>).in_set(FrameSystems::Follow));
    app.add_systems(Last, write_what_failed.run_if(on_message::<AppExit>));
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// These four are percentages.
    volume: u16,
    /// Until either volume is set it is the same as the other, so that a game that was muted stays silent.
    ambience: Option<u16>,
    animation_speed: u16,
    interface_scale: u16,
    pub reduced_motion: bool,
    pub full_screen: bool,
    /// Say unasked, in every level, when the game can no longer be won.
    pub always_warn: bool,
    /// The keys of each command that has been rebound, by the command's stored name.
    pub keys: BTreeMap<String, Vec<String>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 60,
            ambience: None,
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
    const VERSION: u32 = 2;
}

/// A setting that is a percentage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    Volume,
    Ambience,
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
    fn range(self) -> RangeInclusive<u16> {
        match self {
            Self::Volume | Self::Ambience => 0..=100,
            Self::AnimationSpeed => 50..=300,
            Self::InterfaceScale => 70..=120,
        }
    }

    fn step(self) -> i16 {
        match self {
            Self::Volume | Self::Ambience | Self::InterfaceScale => 10,
            Self::AnimationSpeed => 25,
        }
    }

    fn clamp(self, percent: u16) -> u16 {
        percent.clamp(*self.range().start(), *self.range().end())
    }
}

impl Settings {
    /// More seconds than any animation lasts.
    pub const AT_ONCE: f32 = 100.0;

    pub fn percent(&self, amount: Amount) -> u16 {
        amount.clamp(match amount {
            Amount::Volume => self.volume,
            Amount::Ambience => self.ambience.unwrap_or(self.volume),
            Amount::AnimationSpeed => self.animation_speed,
            Amount::InterfaceScale => self.interface_scale,
        })
    }

    pub fn set_percent(&mut self, amount: Amount, percent: u16) {
        match amount {
            Amount::Volume => {
                self.ambience.get_or_insert(self.volume);
                self.volume = percent;
            }
            Amount::Ambience => self.ambience = Some(percent),
            Amount::AnimationSpeed => self.animation_speed = percent,
            Amount::InterfaceScale => self.interface_scale = percent,
        }
    }

    /// The percentage that some steps up or down would give.
    pub fn stepped(&self, amount: Amount, steps: i16) -> u16 {
        amount.clamp(self.percent(amount).saturating_add_signed(steps * amount.step()))
    }

    pub fn factor(&self, amount: Amount) -> f32 {
        f32::from(self.percent(amount)) / 100.0
    }

    /// How far this frame takes an animation. With reduced motion, all is over in one.
    pub fn seconds_shown(&self, time: &Time) -> f32 {
        if self.reduced_motion { Self::AT_ONCE } else { time.delta_secs() * self.factor(Amount::AnimationSpeed) }
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        match switch {
            Switch::ReducedMotion => self.reduced_motion,
            Switch::FullScreen => self.full_screen,
            Switch::AlwaysWarn => self.always_warn,
        }
    }

    pub fn turn(&mut self, switch: Switch, is_on: bool) {
        match switch {
            Switch::ReducedMotion => self.reduced_motion = is_on,
            Switch::FullScreen => self.full_screen = is_on,
            Switch::AlwaysWarn => self.always_warn = is_on,
        }
    }
}

fn follow_full_screen(settings: Res<Kept<Settings>>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    match (settings.full_screen, window.mode) {
        (true, WindowMode::Windowed) => window.mode = WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        (false, WindowMode::BorderlessFullscreen(_)) => window.mode = WindowMode::Windowed,
        _ => {}
    }
}

fn write_what_failed(settings: Res<Kept<Settings>>) {
    settings.outbox.write();
}
