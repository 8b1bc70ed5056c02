//! The dialog that is over the screen, and those under it.

use std::hash::{Hash, Hasher};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Intent;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Dialog>().init_resource::<Covered>();
    app.add_observer(open).add_observer(swap).add_observer(close).add_observer(close_all);
}

/// The topmost dialog.
#[derive(States, Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Dialog {
    #[default]
    None,
    Menu,
    Share,
    Settings,
    Rules,
    /// This page of them, from 0.
    Licences(usize),
    Keys(KeyPage),
    /// Waits for the new key of the command with this stored name.
    Rebind(&'static str),
    Endless,
    /// The calendar of daily puzzles.
    Daily,
    ChapterStart,
    ChapterEnd,
    /// A draft's words, rules and findings, where there is no room for them beside its map.
    Details,
    /// What can be done to a draft's map, or to the selected part of it.
    Arrange,
    /// What can be done with the pack in the picker, and with one of its levels.
    Pack,
    PackLevel,
    /// Asks for the title of a pack or a chapter.
    Title,
    /// The file browser.
    Browser,
    Question(Question),
    /// Shows how far an [`Errand`](super::Errand) has got. Closing it cancels that.
    Errand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KeyPage {
    Playing,
    Watching,
    Editor,
    Everywhere,
}

/// The first answer is the suggested one, and Esc gives none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub title: String,
    pub text: String,
    pub answers: Vec<(&'static str, Intent)>,
}

impl Hash for Question {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.title.hash(state);
    }
}

/// Opens a dialog over what is there.
#[derive(Event, Clone, Debug, PartialEq)]
pub struct OpenDialog(pub Dialog);

/// Puts a dialog in the place of the topmost one.
#[derive(Event, Clone, Debug, PartialEq)]
pub struct SwapDialog(pub Dialog);

/// Closes the topmost dialog.
#[derive(Event, Clone, Debug, PartialEq)]
pub struct CloseDialog;

/// Closes every dialog, and then does something.
#[derive(Event, Clone, Debug, PartialEq)]
pub struct Closing(pub Intent);

impl Closing {
    pub fn then(intent: impl Into<Intent>) -> Intent {
        Self(intent.into()).into()
    }
}

/// Says what has become of the dialogs.
#[derive(Event, Clone, Copy)]
pub enum DialogsChanged {
    OneOpened,
    OneClosed,
    AllClosed,
}

/// The event that asks a question.
pub fn ask(title: impl Into<String>, text: impl Into<String>, answers: Vec<(&'static str, Intent)>) -> OpenDialog {
    OpenDialog(Dialog::Question(Question { title: title.into(), text: text.into(), answers }))
}

/// What each open dialog covers, from the bottom up. The first is [`Dialog::None`].
#[derive(Resource, Default)]
struct Covered(Vec<Dialog>);

#[derive(SystemParam)]
struct Stack<'w> {
    shown: Res<'w, State<Dialog>>,
    next: ResMut<'w, NextState<Dialog>>,
    covered: ResMut<'w, Covered>,
}

impl Stack<'_> {
    /// The topmost dialog, with what has been asked for in this frame.
    fn top(&self) -> &Dialog {
        match &*self.next {
            NextState::Pending(dialog) | NextState::PendingIfDifferent(dialog) => dialog,
            NextState::Unchanged => self.shown.get(),
        }
    }
}

fn open(event: On<OpenDialog>, mut stack: Stack, mut commands: Commands) {
    let top = stack.top().clone();
    if top != event.0 {
        stack.covered.0.push(top);
        stack.next.set(event.0.clone());
        commands.trigger(DialogsChanged::OneOpened);
    }
}

fn swap(event: On<SwapDialog>, mut stack: Stack) {
    stack.next.set(event.0.clone());
}

fn close(_: On<CloseDialog>, mut stack: Stack, mut commands: Commands) {
    if let Some(uncovered) = stack.covered.0.pop() {
        stack.next.set(uncovered);
        commands.trigger(DialogsChanged::OneClosed);
    }
}

fn close_all(event: On<Closing>, mut stack: Stack, mut commands: Commands) {
    stack.covered.0.clear();
    stack.next.set(Dialog::None);
    commands.trigger(DialogsChanged::AllClosed);
    event.0.trigger(&mut commands);
}
