//! Names gamepad presses as the key table writes them, and repeats those that are held.

use bevy::input::gamepad::GamepadButtonStateChangedEvent;
use bevy::prelude::*;

use super::{Input, Inputs};
use crate::app::pace::Pace;
use crate::app::sim::Care;

/// Seconds before a held control first repeats, and between repeats.
const REPEAT: (f32, f32) = (0.4, 0.12);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Held>();
    #[cfg(has_gamepads)]
    if app.is_plugin_added::<bevy::gilrs::GilrsPlugin>() {
        // Gamepads do not wake a sleeping window, so a second listener waits for them.
        let waker = app.world().resource::<crate::app::pace::Waker>().clone();
        std::thread::spawn(move || {
            let Ok(mut pads) = gilrs::GilrsBuilder::new().with_force_feedback(false).build() else { return };
            loop {
                if pads.next_event_blocking(None).is_some() {
                    // Bevy's own listener needs a moment to have the event too.
                    std::thread::sleep(std::time::Duration::from_millis(1));
                    waker.wake();
                }
            }
        });
    }
}

#[derive(Resource, Default)]
pub(super) struct Held {
    /// The control that is held, and the seconds until it repeats.
    control: Option<(&'static str, f32)>,
    /// The way that the left stick leans, and the right.
    sticks: [Option<&'static str>; 2],
}

fn name(button: GamepadButton) -> Option<&'static str> {
    use GamepadButton as B;
    let names = [
        (B::South, "A"),
        (B::East, "B"),
        (B::West, "X"),
        (B::North, "Y"),
        (B::LeftTrigger, "LB"),
        (B::RightTrigger, "RB"),
        (B::LeftTrigger2, "LT"),
        (B::RightTrigger2, "RT"),
        (B::Select, "Select"),
        (B::Start, "Start"),
        (B::DPadUp, "Up"),
        (B::DPadDown, "Down"),
        (B::DPadLeft, "Left"),
        (B::DPadRight, "Right"),
    ];
    names.into_iter().find(|&(known, _)| known == button).map(|(_, name)| name)
}

/// The way a stick leans. It keeps a direction until it is nearly let go, so a wobble is not a step.
fn lean(stick: Vec2, was: Option<&'static str>, [up, down, left, right]: [&'static str; 4]) -> Option<&'static str> {
    let ways = [(up, stick.y), (down, -stick.y), (left, -stick.x), (right, stick.x)];
    let kept = ways.iter().find(|&&(way, amount)| Some(way) == was && amount > 0.35);
    kept.or(ways.iter().filter(|(_, amount)| *amount > 0.6).max_by(|a, b| a.1.total_cmp(&b.1))).map(|&(way, _)| way)
}

pub(super) fn gather(
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
    pads: Query<&Gamepad>,
    time: Res<Time>,
    mut held: ResMut<Held>,
    mut inputs: ResMut<Inputs>,
    mut pace: ResMut<Pace>,
) {
    let mut changes: Vec<_> =
        buttons.read().filter_map(|event| Some((name(event.button)?, event.state.is_pressed()))).collect();
    let sticks = [pads.iter().map(Gamepad::left_stick).sum(), pads.iter().map(Gamepad::right_stick).sum()];
    let names = [["Up", "Down", "Left", "Right"], ["RS Up", "RS Down", "RS Left", "RS Right"]];
    for side in 0..2 {
        let (was, now) = (held.sticks[side], lean(sticks[side], held.sticks[side], names[side]));
        if was != now {
            changes.extend(was.map(|way| (way, false)).into_iter().chain(now.map(|way| (way, true))));
            held.sticks[side] = now;
        }
    }
    let mut press = |name: &str, care| {
        inputs.queue.push_back(Input::Press { names: vec![format!("Pad:{name}")], text: None, care });
        inputs.from_gamepad = true;
    };
    for (name, is_down) in changes {
        if is_down {
            press(name, Care::Pressed);
            held.control = Some((name, REPEAT.0));
        } else {
            held.control.take_if(|(control, _)| *control == name);
        }
    }
    held.control.take_if(|_| pads.is_empty());
    if let Some((name, wait)) = &mut held.control {
        *wait -= time.delta_secs();
        if *wait <= 0.0 {
            *wait = REPEAT.1;
            press(name, Care::Held);
        }
    }
    pace.keep_awake_if(held.control.is_some());
}
