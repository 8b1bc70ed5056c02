//! Gives each press its meaning, once all that came before it has taken effect.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::bindings::{Bindings, Timing};
use super::{Context, Gesture, Input, Inputs, Pointer, Press};
use crate::app::flow::{CloseDialog, Dialog, Errand, Perform, Screen, Transitions};
use crate::app::platform::{Ambient, Clipboard, Kept, Pace, Settings};

/// What on the screen has the keys.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Attention {
    #[default]
    Board,
    Button,
    /// The buttons of a card over the board, with the board's own keys behind them.
    Card,
    Field,
}

/// A key or a button has gone down, whatever else that does.
#[derive(Event)]
pub struct AnyPress;

/// A press that no command has claimed.
#[derive(Event)]
pub struct Typed {
    /// The key's plainest name, such as `Ctrl+a`.
    pub name: String,
    pub has_shift: bool,
    pub text: Option<String>,
}

/// All that decides what a press means.
#[derive(SystemParam)]
pub(super) struct Situation<'w> {
    screen: Res<'w, State<Screen>>,
    dialog: Res<'w, State<Dialog>>,
    attention: Res<'w, Attention>,
    transitions: Transitions<'w>,
    errand: Option<Res<'w, Errand>>,
}

impl Situation<'_> {
    /// Which parts of the key table apply, the first that matches winning. Under a dialog, no screen's part does.
    fn contexts(&self) -> &'static [Context] {
        use Context::{
            Board, Browser, Buttons, Editor, EditorFields, Menu, Picker, Play, Screens, Typing, Watch, Window,
        };
        match (self.dialog.get(), self.screen.get(), *self.attention) {
            (Dialog::Browser, _, Attention::Field) => &[Typing, Browser],
            (Dialog::Browser, ..) => &[Buttons, Menu, Browser, Window],
            (Dialog::None | Dialog::Details, _, Attention::Field) => &[Typing, EditorFields],
            (_, _, Attention::Field) => &[Typing],
            (Dialog::None, Screen::Picker, _) => &[Buttons, Picker, Menu, Screens, Window],
            (Dialog::None, Screen::Play, Attention::Card) => &[Buttons, Play, Board, Screens, Window],
            (Dialog::None, Screen::Title | Screen::Ending, _) | (Dialog::None, _, Attention::Button) => {
                &[Buttons, Menu, Screens, Window]
            }
            (Dialog::None, Screen::Play, _) => &[Play, Board, Screens, Window],
            (Dialog::None, Screen::Watch, _) => &[Watch, Board, Screens, Window],
            (Dialog::None, Screen::Editor, _) => &[Editor, Board, Screens, Window],
            _ => &[Buttons, Menu, Window],
        }
    }

    fn is_changing(&self) -> bool {
        self.transitions.are_pending() || self.errand.as_ref().is_some_and(|errand| errand.holds_input())
    }
}

/// Passes on as many presses as can be told the meaning of in this frame.
pub(super) fn dispatch(
    mut inputs: ResMut<Inputs>,
    mut pointer: ResMut<Pointer>,
    mut settings: ResMut<Kept<Settings>>,
    mut ambient: ResMut<Ambient>,
    bindings: Res<Bindings>,
    situation: Situation,
    mut screens: MessageReader<StateTransitionEvent<Screen>>,
    mut others: ParamSet<(Clipboard, ResMut<Pace>)>,
    mut commands: Commands,
) {
    // A key that is still held when the screen changes does nothing on the new one.
    if screens.read().count() > 0 {
        inputs.last = None;
    }
    let must_wait = std::mem::take(&mut inputs.is_waiting) || situation.is_changing() || others.p0().is_reading();
    let mut has_queued = false;
    while !must_wait && let Some(input) = inputs.queue.front() {
        let binding = match input {
            Input::Press(press) => bindings.resolve(situation.contexts(), &press.names, &settings),
            Input::Pointer(_) | Input::Intent(_) => None,
        };
        let timing = match (input, situation.dialog.get()) {
            (Input::Press(_), Dialog::Rebind(_)) => Timing::Alone,
            (Input::Press(_), _) => binding.map_or(Timing::Queued, |binding| binding.timing),
            (
                Input::Pointer(Gesture::Pressed(_) | Gesture::Touched(_) | Gesture::Released(_)) | Input::Intent(_),
                _,
            ) => Timing::Alone,
            (Input::Pointer(_), _) => Timing::Immediate,
        };
        if has_queued && timing != Timing::Queued {
            break;
        }
        ambient.stir();
        if matches!(
            input,
            Input::Press(Press { is_repeat: false, .. }) | Input::Pointer(Gesture::Pressed(_) | Gesture::Touched(_))
        ) {
            commands.trigger(AnyPress);
        }
        match (inputs.queue.pop_front(), situation.dialog.get()) {
            (Some(Input::Press(press)), Dialog::Rebind(command)) if !press.is_repeat => {
                bindings.rebind(command, &press.names, &mut settings);
                commands.trigger(CloseDialog);
            }
            (Some(Input::Press(press)), _) => {
                pointer.is_idle = true;
                let pressed = binding.map(|binding| binding.intent.clone());
                let intent = match binding {
                    None => {
                        commands.trigger(Typed::of(&press));
                        None
                    }
                    Some(binding) if press.is_repeat => binding.held.clone().filter(|_| inputs.last == pressed),
                    Some(_) => pressed.clone(),
                };
                if !press.is_repeat {
                    inputs.last = pressed;
                }
                if let Some(intent) = intent {
                    commands.trigger(Perform(intent));
                }
            }
            (Some(Input::Pointer(gesture)), _) => {
                if gesture.pressed().is_some() {
                    inputs.last = None;
                }
                commands.trigger(pointer.follow(gesture));
            }
            (Some(Input::Intent(intent)), _) => commands.trigger(Perform(intent)),
            (None, _) => {}
        }
        // What it has done may show only in the next frame, as typing does.
        others.p1().keep_awake_if(timing != Timing::Immediate);
        match timing {
            Timing::Queued => has_queued = true,
            Timing::Immediate => {}
            Timing::Alone => break,
        }
    }
    others.p1().keep_awake_if(!inputs.queue.is_empty());
}

impl Typed {
    fn of(press: &Press) -> Self {
        Self {
            name: press.names.last().cloned().unwrap_or_default(),
            has_shift: press.names.iter().any(|name| name.contains("Shift+")),
            text: press.text.clone(),
        }
    }
}
