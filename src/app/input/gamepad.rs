//! Names gamepad presses as the key table writes them, and repeats those that are held.

use bevy::input::gamepad::GamepadButtonStateChangedEvent;
use bevy::prelude::*;

use super::{Hand, Input, Inputs, Press, key_names};
use crate::app::platform::{Device, Pace};

/// Seconds before a held control first repeats, and between repeats.
const FIRST_REPEAT: f32 = 0.4;
const NEXT_REPEAT: f32 = 0.12;
/// A stick presses a direction when it leans this far, and keeps it until it is nearly let go.
const PRESSING: f32 = 0.6;
const KEEPING: f32 = 0.35;

/// Each stick's names for up, down, left and right.
const LEFT_STICK: [&str; 4] = ["Up", "Down", "Left", "Right"];
const RIGHT_STICK: [&str; 4] = ["RS Up", "RS Down", "RS Left", "RS Right"];

#[derive(Resource, Default)]
pub(super) struct Held {
    /// The control that is held, and the seconds until it repeats.
    control: Option<(&'static str, f32)>,
    /// The way that the left stick leans, and the right.
    sticks: [Option<&'static str>; 2],
}

impl Held {
    fn press(&mut self, control: &'static str, inputs: &mut Inputs) {
        self.control = Some((control, FIRST_REPEAT));
        queue(control, false, inputs);
    }

    fn release(&mut self, control: &str) {
        self.control.take_if(|(held, _)| *held == control);
    }
}

fn queue(control: &str, is_repeat: bool, inputs: &mut Inputs) {
    let names = vec![format!("{}{control}", key_names::PAD)];
    inputs.queue.push_back(Input::Press(Press { names, text: None, is_repeat }));
    inputs.hand = Hand::Gamepad;
}

fn name(button: GamepadButton) -> Option<&'static str> {
    Some(match button {
        GamepadButton::South => "A",
        GamepadButton::East => "B",
        GamepadButton::West => "X",
        GamepadButton::North => "Y",
        GamepadButton::LeftTrigger => "LB",
        GamepadButton::RightTrigger => "RB",
        GamepadButton::LeftTrigger2 => "LT",
        GamepadButton::RightTrigger2 => "RT",
        GamepadButton::Select => "Select",
        GamepadButton::Start => "Start",
        GamepadButton::DPadUp => "Up",
        GamepadButton::DPadDown => "Down",
        GamepadButton::DPadLeft => "Left",
        GamepadButton::DPadRight => "Right",
        _ => return None,
    })
}

/// The way a stick leans. A wobble is not a step.
fn lean(stick: Vec2, was: Option<&'static str>, [up, down, left, right]: [&'static str; 4]) -> Option<&'static str> {
    let ways = [(up, stick.y), (down, -stick.y), (left, -stick.x), (right, stick.x)];
    if ways.iter().any(|&(way, amount)| Some(way) == was && amount > KEEPING) {
        return was;
    }
    let (way, amount) = ways.into_iter().max_by(|(_, a), (_, b)| a.total_cmp(b))?;
    (amount > PRESSING).then_some(way)
}

pub(super) fn gather(
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
    pads: Query<&Gamepad>,
    window: Single<&Window>,
    device: Res<Device>,
    time: Res<Time>,
    mut held: ResMut<Held>,
    mut inputs: ResMut<Inputs>,
    mut pace: ResMut<Pace>,
) {
    // A gamepad speaks to every program at once. A browser sees to that itself.
    if !window.focused && !device.is_page {
        buttons.clear();
        *held = Held::default();
        return;
    }
    for event in buttons.read() {
        match name(event.button) {
            Some(control) if event.state.is_pressed() => held.press(control, &mut inputs),
            Some(control) => held.release(control),
            None => {}
        }
    }
    let left = pads.iter().map(Gamepad::left_stick).sum();
    let right = pads.iter().map(Gamepad::right_stick).sum();
    for (side, (stick, names)) in [(left, LEFT_STICK), (right, RIGHT_STICK)].into_iter().enumerate() {
        let was = held.sticks[side];
        let now = lean(stick, was, names);
        held.sticks[side] = now;
        if let Some(way) = was.filter(|_| was != now) {
            held.release(way);
        }
        if let Some(way) = now.filter(|_| was != now) {
            held.press(way, &mut inputs);
        }
    }
    if pads.is_empty() {
        held.control = None;
    }
    if let Some((control, wait)) = &mut held.control {
        *wait -= time.delta_secs();
        if *wait <= 0.0 {
            *wait = NEXT_REPEAT;
            queue(control, true, &mut inputs);
        }
        pace.keep_awake();
    }
}
