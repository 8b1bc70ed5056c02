//! Everything that a key, a button or a gamepad can ask for, and who carries it out.

use bevy::prelude::*;

use super::board::{BoardView, Look};
use super::editor::{self, Edit};
use super::input;
use super::navigation::{self, Dialog, Dialogs, Go};
use super::play::{self, Play};
use super::replay::{self, Transport};
use super::screens::{Browse, Pick, browse, pick};
use super::settings::{self, Amount, Switch};
use super::share::{self, Share};
use super::sim::Care;
use super::theme::{self, Field};
use crate::level::Direction;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Go(Go),
    Play(Play),
    Transport(Transport),
    Edit(Edit),
    Pick(Pick),
    Browse(Browse),
    Share(Share),
    Look(Look),
    /// Opens a dialog over what is there.
    Open(Dialog),
    /// Puts a dialog in the place of the topmost one.
    Swap(Dialog),
    Adjust(Amount, i16),
    Toggle(Switch),
    ResetKeys,
    Navigate(Direction),
    /// Moves the focus on in reading order, or back.
    Tab(isize),
    Focus(Field),
    Confirm,
    /// Closes what is open, or else opens the menu.
    Back,
    /// Closes every dialog, and then does something.
    Closing(Box<Action>),
}

macro_rules! wrap {
    ($($family:ident),*) => {$(
        impl From<$family> for Action {
            fn from(action: $family) -> Self {
                Self::$family(action)
            }
        }
    )*};
}
wrap!(Go, Play, Transport, Edit, Pick, Browse, Share, Look);

impl Action {
    pub fn closing(self) -> Self {
        Self::Closing(Box::new(self))
    }

    /// Whether a held key does it again.
    pub fn repeats(&self) -> bool {
        match self {
            Self::Play(play) => play.repeats(),
            Self::Transport(transport) => transport.repeats(),
            Self::Edit(edit) => edit.repeats(),
            Self::Look(_) | Self::Navigate(_) | Self::Tab(_) => true,
            _ => false,
        }
    }
}

pub fn perform(world: &mut World, action: Action) {
    perform_with(world, action, Care::Pressed);
}

pub fn perform_with(world: &mut World, action: Action, care: Care) {
    match action {
        Action::Go(go) => navigation::go(world, go),
        Action::Play(action) => play::act(world, action, care),
        Action::Transport(action) => replay::act(world, action),
        Action::Edit(action) => editor::act(world, action),
        Action::Pick(action) => pick(world, action),
        Action::Browse(action) => browse(world, action),
        Action::Share(action) => share::act(world, action),
        Action::Look(look) => world.resource_mut::<BoardView>().camera.look(look),
        Action::Open(dialog) => navigation::open_dialog(world, dialog),
        Action::Swap(dialog) => world.resource_mut::<Dialogs>().swap(dialog),
        Action::Adjust(amount, steps) => settings::adjust(world, amount, steps),
        Action::Toggle(switch) => settings::toggle(world, switch),
        Action::ResetKeys => input::reset_keys(world),
        Action::Navigate(way) => theme::navigate(world, way),
        Action::Tab(step) => theme::next_field(world, step),
        Action::Focus(field) => theme::focus_on(world, Some(Action::Focus(field))),
        Action::Confirm => match theme::confirm(world) {
            Some(Action::Focus(Field::FileName)) => browse(world, Browse::Accept),
            Some(Action::Focus(_)) => theme::focus_on(world, None),
            Some(action) => perform(world, action),
            None => {}
        },
        Action::Back => navigation::back(world),
        Action::Closing(action) => {
            navigation::close_dialogs(world);
            perform(world, *action);
        }
    }
}
