//! The one table from keys and gamepad controls to actions, and the player's changes to it.

use bevy::prelude::*;

use super::{Inputs, keyboard};
use crate::app::action::Action;
use crate::app::board::Look;
use crate::app::editor::{Edit, Tool};
use crate::app::navigation::{Dialog, Go};
use crate::app::play::Play;
use crate::app::replay::Transport;
use crate::app::saves::Kept;
use crate::app::screens::{Browse, Pick, Task};
use crate::app::settings::{Settings, Switch};
use crate::app::share::Share;
use crate::level::Direction::{Down, Left, Right, Up};
use crate::level::Person::{G, M};
use crate::level::{Kind, Lock, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Play,
    Watch,
    Editor,
    /// Any screen with a board.
    Board,
    Everywhere,
    Picker,
    /// Wherever buttons have the focus.
    Card,
    /// The same, where no game needs the keys.
    Menu,
    Typing,
}

pub struct Binding {
    pub context: Context,
    /// With its context, this is also its name in the settings file. One with no name cannot be rebound.
    pub name: &'static str,
    pub action: Action,
    /// Separated by spaces.
    keys: &'static str,
    /// Separated by commas.
    pad: &'static str,
}

const fn on(context: Context, name: &'static str, action: Action, keys: &'static str, pad: &'static str) -> Binding {
    Binding { context, name, action, keys, pad }
}

const fn play(name: &'static str, action: Play, keys: &'static str, pad: &'static str) -> Binding {
    on(Context::Play, name, Action::Play(action), keys, pad)
}

const fn watch(name: &'static str, action: Transport, keys: &'static str, pad: &'static str) -> Binding {
    on(Context::Watch, name, Action::Transport(action), keys, pad)
}

const fn edit(name: &'static str, action: Edit, keys: &'static str, pad: &'static str) -> Binding {
    on(Context::Editor, name, Action::Edit(action), keys, pad)
}

pub static BINDINGS: &[Binding] = &[
    play("M up", Play::Step(M, Up), "ArrowUp", ""),
    play("M down", Play::Step(M, Down), "ArrowDown", ""),
    play("M left", Play::Step(M, Left), "ArrowLeft", ""),
    play("M right", Play::Step(M, Right), "ArrowRight", ""),
    play("G up", Play::Step(G, Up), "@KeyW", "RS Up"),
    play("G down", Play::Step(G, Down), "@KeyS", "RS Down"),
    play("G left", Play::Step(G, Left), "@KeyA", "RS Left"),
    play("G right", Play::Step(G, Right), "@KeyD", "RS Right"),
    play("", Play::StepActive(Up), "", "Up"),
    play("", Play::StepActive(Down), "", "Down"),
    play("", Play::StepActive(Left), "", "Left"),
    play("", Play::StepActive(Right), "", "Right"),
    play("End the turn", Play::EndTurn, "Space", "A"),
    play("Undo a move", Play::Undo, "u Backspace Ctrl+z", "B"),
    play("Undo a turn", Play::UndoTurn, "Shift+u", "LB"),
    play("Redo", Play::Redo, "y Ctrl+y Ctrl+Shift+z", "RB"),
    play("Restart", Play::Restart, "r", "Select"),
    play("Hint", Play::Hint, "h", "Y"),
    play("Watch the solution", Play::Watch, "v", ""),
    play("Switch person", Play::Switch, "Tab", "X"),
    play("Turn numbers", Play::Numbers, "n", ""),
    on(Context::Play, "Next level", Action::Go(Go::Next), "Enter", ""),
    on(Context::Play, "Back to the editor", Action::Edit(Edit::Return), "t F5", ""),
    watch("Pause, play", Transport::Toggle, "Space", "A"),
    watch("Move back", Transport::Back, "ArrowLeft", "Left"),
    watch("Move on", Transport::On, "ArrowRight", "Right"),
    watch("Turn back", Transport::TurnBack, "Shift+ArrowLeft", "LB"),
    watch("Turn on", Transport::TurnOn, "Shift+ArrowRight", "RB"),
    watch("Start", Transport::Seek(0.0), "Home", "RS Up"),
    watch("End", Transport::Seek(1.0), "End", "RS Down"),
    watch("Slower", Transport::Speed(-1), "ArrowDown", "Down"),
    watch("Faster", Transport::Speed(1), "ArrowUp", "Up"),
    watch("Search view", Transport::Search, "Tab", "X"),
    watch("Take over", Transport::TakeOver, "Enter", "Y"),
    watch("Previous board", Transport::Board { forwards: false }, "PageUp", "RS Left"),
    watch("Next board", Transport::Board { forwards: true }, "PageDown", "RS Right"),
    watch("Back to the game", Transport::Return, "v", "B"),
    edit("Wall", Edit::Brush(Kind::Wall), "x", ""),
    edit("Floor", Edit::Brush(Kind::Floor), ".", ""),
    edit("Ghost", Edit::Brush(Kind::Ghost), "z", ""),
    edit("M", Edit::Brush(Kind::Start(M, Style::Meeting)), "m", ""),
    edit("G", Edit::Brush(Kind::Start(G, Style::Meeting)), "g", ""),
    edit("Plate 1", Edit::Brush(Kind::Plate(Lock::Circle)), "1", ""),
    edit("Plate 2", Edit::Brush(Kind::Plate(Lock::Triangle)), "2", ""),
    edit("Plate 3", Edit::Brush(Kind::Plate(Lock::Square)), "3", ""),
    edit("Door D", Edit::Brush(Kind::Door(Lock::Circle)), "d", ""),
    edit("Door E", Edit::Brush(Kind::Door(Lock::Triangle)), "e", ""),
    edit("Door F", Edit::Brush(Kind::Door(Lock::Square)), "f", ""),
    edit("Pencil", Edit::Tool(Tool::Pencil), "p", ""),
    edit("Line", Edit::Tool(Tool::Line), "l", ""),
    edit("Rectangle", Edit::Tool(Tool::Rectangle), "r", ""),
    edit("Fill", Edit::Tool(Tool::Fill), "b", ""),
    edit("", Edit::Cursor(Up), "ArrowUp", "Up"),
    edit("", Edit::Cursor(Down), "ArrowDown", "Down"),
    edit("", Edit::Cursor(Left), "ArrowLeft", "Left"),
    edit("", Edit::Cursor(Right), "ArrowRight", "Right"),
    edit("Paint at the cursor", Edit::Paint { erase: false }, "Space", "A"),
    edit("Erase at the cursor", Edit::Paint { erase: true }, "Delete", "X"),
    edit("Undo", Edit::Undo, "u Backspace Ctrl+z", "B"),
    edit("Redo", Edit::Redo, "y Ctrl+y Ctrl+Shift+z", "RB"),
    edit("Test play", Edit::Test, "t F5", "Y"),
    edit("Save", Edit::Save(None), "Ctrl+s", ""),
    on(Context::Editor, "Save as", Action::Browse(Browse::Begin(Task::SaveAs(None))), "Ctrl+Shift+s", ""),
    on(Context::Editor, "Open", Action::Browse(Browse::Begin(Task::Edit)), "Ctrl+o", ""),
    on(Context::Editor, "New level", Action::Go(Go::NewLevel), "Ctrl+n", ""),
    on(Context::Editor, "Go to the buttons", Action::Tab(1), "Tab", "Select"),
    on(Context::Board, "Zoom in", Action::Look(Look::ZoomIn), "+ =", "RT"),
    on(Context::Board, "Zoom out", Action::Look(Look::ZoomOut), "-", "LT"),
    on(Context::Board, "Fit", Action::Look(Look::Fit), "0", ""),
    on(Context::Board, "Pan up", Action::Look(Look::Pan(Up)), "Ctrl+ArrowUp", ""),
    on(Context::Board, "Pan down", Action::Look(Look::Pan(Down)), "Ctrl+ArrowDown", ""),
    on(Context::Board, "Pan left", Action::Look(Look::Pan(Left)), "Ctrl+ArrowLeft", ""),
    on(Context::Board, "Pan right", Action::Look(Look::Pan(Right)), "Ctrl+ArrowRight", ""),
    on(Context::Board, "Copy", Action::Share(Share::Copy), "Ctrl+c", ""),
    on(Context::Board, "Copy the map", Action::Share(Share::CopyMap), "Ctrl+Shift+c", ""),
    on(Context::Everywhere, "Paste", Action::Share(Share::Paste), "Ctrl+v", ""),
    on(Context::Everywhere, "Full screen", Action::Toggle(Switch::FullScreen), "F11", ""),
    on(Context::Everywhere, "Rules", Action::Open(Dialog::Rules), "F1", ""),
    on(Context::Everywhere, "", Action::Back, "Escape", "Start"),
    on(Context::Picker, "", Action::Pick(Pick::Page(-1)), "PageUp", "LB"),
    on(Context::Picker, "", Action::Pick(Pick::Page(1)), "PageDown", "RB"),
    on(Context::Picker, "", Action::Pick(Pick::WatchFocused), "v", "Y"),
    on(Context::Card, "", Action::Navigate(Up), "ArrowUp", "Up"),
    on(Context::Card, "", Action::Navigate(Down), "ArrowDown", "Down"),
    on(Context::Card, "", Action::Navigate(Left), "ArrowLeft", "Left"),
    on(Context::Card, "", Action::Navigate(Right), "ArrowRight", "Right"),
    on(Context::Card, "", Action::Tab(1), "Tab", ""),
    on(Context::Card, "", Action::Tab(-1), "Shift+Tab", ""),
    on(Context::Card, "", Action::Confirm, "Enter", "A"),
    on(Context::Menu, "", Action::Confirm, "Space", ""),
    on(Context::Menu, "", Action::Back, "", "B"),
    on(Context::Typing, "", Action::Confirm, "Enter", "A"),
    on(Context::Typing, "", Action::Back, "Escape", "B,Start"),
    on(Context::Typing, "", Action::Tab(1), "Tab", "Right"),
    on(Context::Typing, "", Action::Tab(-1), "Shift+Tab", "Left"),
    on(Context::Typing, "", Action::Navigate(Up), "ArrowUp", "Up"),
    on(Context::Typing, "", Action::Navigate(Down), "ArrowDown", "Down"),
    on(Context::Typing, "", Action::Edit(Edit::Save(None)), "Ctrl+s", ""),
];

impl Binding {
    pub fn of(action: &Action) -> Option<&'static Self> {
        BINDINGS.iter().find(|binding| binding.action == *action)
    }

    fn id(&self) -> String {
        format!("{:?}: {}", self.context, self.name)
    }

    fn keys<'a>(&self, settings: &'a Settings) -> Vec<&'a str> {
        let changed =
            (!settings.keys.is_empty() && !self.name.is_empty()).then(|| settings.keys.get(&self.id())).flatten();
        changed.map_or_else(|| self.keys.split_whitespace().collect(), |keys| keys.iter().map(String::as_str).collect())
    }

    /// Whether one press could be meant for either.
    fn overlaps(&self, other: &Self) -> bool {
        let is_general = |context| matches!(context, Context::Board | Context::Everywhere);
        self.context == other.context || is_general(self.context) || is_general(other.context)
    }
}

pub(super) fn resolve(world: &World, contexts: &[Context], names: &[String]) -> Option<Action> {
    let settings = world.resource::<Kept<Settings>>();
    let answers_to = |binding: &Binding, name: &str| match name.strip_prefix("Pad:") {
        Some(control) => binding.pad.split(',').any(|known| known == control),
        None => binding.keys(settings).contains(&name),
    };
    let in_context =
        || contexts.iter().flat_map(|context| BINDINGS.iter().filter(move |binding| binding.context == *context));
    names
        .iter()
        .find_map(|name| in_context().find(|binding| answers_to(binding, name)))
        .map(|binding| binding.action.clone())
}

/// The name of the key that does this, or of the gamepad's control if that is in use.
pub fn key_for(world: &World, action: &Action) -> String {
    let Some(binding) = Binding::of(action) else { return String::new() };
    if world.resource::<Inputs>().from_gamepad {
        return binding.pad.into();
    }
    keys_of(world, binding).into_iter().next().unwrap_or_default()
}

/// For a sentence: the key, or the command's own name if it has none.
pub fn key_or_name(world: &World, action: &Action) -> String {
    let name = || Some(format!("“{}”", Binding::of(action)?.name));
    Some(key_for(world, action)).filter(|key| !key.is_empty()).or_else(name).unwrap_or_default()
}

pub fn keys_of(world: &World, binding: &Binding) -> Vec<String> {
    binding.keys(world.resource::<Kept<Settings>>()).into_iter().map(keyboard::label).collect()
}

/// Gives the pressed key to a binding and takes it from any other, which gets the old keys in
/// exchange if it would have none. Esc and a gamepad only cancel.
pub(super) fn rebind(world: &mut World, index: usize, names: &[String]) -> Action {
    let chosen = &BINDINGS[index];
    let key = names
        .iter()
        .find(|name| !name.starts_with('@'))
        .or(names.first())
        .filter(|key| *key != "Escape" && !key.starts_with("Pad:"));
    if let Some(key) = key.cloned() {
        // Shift+U leaves plain U with its owner, but a key's place would hide any letter on it.
        let taken: Vec<_> = names.iter().filter(|name| **name == key || name.starts_with('@')).cloned().collect();
        world.resource_mut::<Kept<Settings>>().change(move |settings| {
            let old: Vec<_> =
                chosen.keys(settings).into_iter().map(String::from).filter(|old| !taken.contains(old)).collect();
            for other in BINDINGS.iter().filter(|other| !other.name.is_empty() && other.overlaps(chosen)) {
                let keys = other.keys(settings);
                let left: Vec<_> = keys.iter().map(|key| key.to_string()).filter(|key| !taken.contains(key)).collect();
                if left.len() < keys.len() {
                    settings.keys.insert(other.id(), if left.is_empty() { old.clone() } else { left });
                }
            }
            settings.keys.insert(chosen.id(), vec![key.clone()]);
        });
    }
    Action::Back
}

pub fn reset_keys(world: &mut World) {
    world.resource_mut::<Kept<Settings>>().change(|settings| settings.keys.clear());
}
