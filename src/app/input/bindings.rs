//! The one table from keys and gamepad controls to intents, and the player's changes to it.
//!
//! Each layer and feature adds its own rows.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Hand, Inputs, key_names};
use crate::app::flow::{Intent, KeyPage};
use crate::app::platform::{Device, Kept, Layout, Settings};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Bindings>().add_observer(reset_keys);
}

/// Where a binding applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Play,
    Watch,
    Editor,
    Picker,
    /// Any screen with a board.
    Board,
    /// Any screen, while no dialog is over it.
    Screens,
    /// Any screen or dialog.
    Window,
    /// Wherever a button has the focus.
    Buttons,
    /// The same, where no game needs the keys.
    Menu,
    /// Wherever a field has the focus.
    Typing,
    EditorFields,
    /// The file browser.
    Browser,
}

impl Context {
    /// The page that lists its commands.
    pub fn page(self) -> KeyPage {
        match self {
            Self::Play => KeyPage::Playing,
            Self::Watch => KeyPage::Watching,
            Self::Editor => KeyPage::Editor,
            _ => KeyPage::Everywhere,
        }
    }
}

/// How a press fits in with those around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Timing {
    /// It only adds to a queue, as a move or a letter does. Any number go in one frame.
    Queued,
    /// It waits for those, and takes effect at once.
    Immediate,
    /// It waits for those, and may change what the next press means, so that one waits for the next frame.
    Alone,
}

/// What a command that can be rebound is called.
#[derive(Clone, Copy, Debug)]
pub struct CommandName {
    /// In the settings file. It can never change.
    pub stored: &'static str,
    pub label: &'static str,
}

#[derive(Clone)]
pub struct Binding {
    pub context: Context,
    pub name: Option<CommandName>,
    pub intent: Intent,
    /// What it does each time a held key repeats.
    pub(super) held: Option<Intent>,
    pub(super) timing: Timing,
    /// Separated by spaces.
    keys: &'static str,
    /// Separated by commas.
    pad: &'static str,
}

impl Binding {
    pub fn new(context: Context, intent: impl Into<Intent>, keys: &'static str, pad: &'static str) -> Self {
        Self { context, name: None, intent: intent.into(), held: None, timing: Timing::Alone, keys, pad }
    }

    /// Lets the player rebind it.
    pub fn named(self, label: &'static str, stored: &'static str) -> Self {
        Self { name: Some(CommandName { stored, label }), ..self }
    }

    pub fn repeats(self) -> Self {
        let intent = self.intent.clone();
        self.repeats_as(intent)
    }

    pub fn repeats_as(self, held: impl Into<Intent>) -> Self {
        Self { held: Some(held.into()), ..self }
    }

    /// Says that it only adds to the game's queue, whatever the position.
    pub fn queued(self) -> Self {
        Self { timing: Timing::Queued, ..self }
    }

    /// Says that it takes effect at once, and never changes what a key means.
    pub fn immediate(self) -> Self {
        Self { timing: Timing::Immediate, ..self }
    }

    fn keys<'a>(&self, settings: &'a Settings) -> Vec<&'a str> {
        match self.name.and_then(|name| settings.keys.get(name.stored)) {
            Some(rebound) => rebound.iter().map(String::as_str).collect(),
            None => self.keys.split_whitespace().collect(),
        }
    }

    fn answers_to(&self, name: &str, settings: &Settings) -> bool {
        match name.strip_prefix(key_names::PAD) {
            Some(control) => self.pad.split(',').any(|known| known == control),
            None => self.keys(settings).contains(&name),
        }
    }

    /// Whether one press could be meant for either.
    fn overlaps(&self, other: &Self) -> bool {
        self.context == other.context
            || [self, other].iter().any(|binding| binding.context.page() == KeyPage::Everywhere)
    }
}

#[derive(Resource, Clone, Default)]
pub struct Bindings(Arc<Vec<Binding>>);

pub trait AddBindings {
    fn add_bindings(&mut self, bindings: impl IntoIterator<Item = Binding>) -> &mut Self;
}

impl AddBindings for App {
    fn add_bindings(&mut self, bindings: impl IntoIterator<Item = Binding>) -> &mut Self {
        Arc::make_mut(&mut self.world_mut().resource_mut::<Bindings>().0).extend(bindings);
        self
    }
}

impl Bindings {
    /// The binding that a press with these names means.
    pub(super) fn resolve(&self, contexts: &[Context], names: &[String], settings: &Settings) -> Option<&Binding> {
        let in_context =
            || contexts.iter().flat_map(|&context| self.0.iter().filter(move |binding| binding.context == context));
        // The player's choice wins over a key that a later version has given to a new command beside it.
        let is_chosen = |binding: &&Binding| binding.name.is_some_and(|name| settings.keys.contains_key(name.stored));
        names.iter().find_map(|name| {
            let answering = || in_context().filter(|binding| binding.answers_to(name, settings));
            let first = answering().next()?;
            answering().filter(|binding| binding.context == first.context).find(is_chosen).or(Some(first))
        })
    }

    fn named(&self, stored: &str) -> Option<&Binding> {
        self.0.iter().find(|binding| binding.name.is_some_and(|name| name.stored == stored))
    }

    /// Gives the pressed key to a command. Esc and a gamepad only cancel.
    pub(super) fn rebind(&self, command: &'static str, names: &[String], settings: &mut Kept<Settings>) {
        let is_place = |name: &String| name.starts_with(key_names::PLACE);
        let Some(key) = names.iter().find(|name| !is_place(name)).or(names.first()).cloned() else { return };
        if key == "Escape" || key.starts_with(key_names::PAD) {
            return;
        }
        // Shift+U leaves plain U with its owner, but a key's place would hide any letter on it.
        let taken: Vec<_> = names.iter().filter(|name| **name == key || is_place(name)).cloned().collect();
        let table = self.clone();
        settings.change(move |settings| table.give_key(command, &key, &taken, settings));
    }

    /// Takes the key's names from any other command, which gets the old keys in exchange if it would have none.
    fn give_key(&self, command: &str, key: &str, taken: &[String], settings: &mut Settings) {
        let Some(chosen) = self.named(command) else { return };
        let untaken = |keys: &[&str]| -> Vec<String> {
            keys.iter().map(ToString::to_string).filter(|key| !taken.contains(key)).collect()
        };
        let old = untaken(&chosen.keys(settings));
        for other in self.0.iter().filter(|other| other.overlaps(chosen)) {
            let keys = other.keys(settings);
            let left = untaken(&keys);
            if let Some(name) = other.name.filter(|_| left.len() < keys.len()) {
                settings.keys.insert(name.stored.into(), if left.is_empty() { old.clone() } else { left });
            }
        }
        settings.keys.insert(command.into(), vec![key.into()]);
    }
}

/// Names keys for the player.
#[derive(SystemParam)]
pub struct Keys<'w> {
    bindings: Res<'w, Bindings>,
    settings: Res<'w, Kept<Settings>>,
    inputs: Res<'w, Inputs>,
    device: Res<'w, Device>,
    layout: Res<'w, Layout>,
}

impl Keys<'_> {
    pub fn hand(&self) -> Hand {
        self.inputs.hand
    }

    pub fn all(&self) -> &[Binding] {
        &self.bindings.0
    }

    /// The command with this stored name.
    pub fn command(&self, stored: &str) -> Option<&Binding> {
        self.bindings.named(stored)
    }

    pub fn labels(&self, binding: &Binding) -> Vec<String> {
        binding
            .keys(&self.settings)
            .into_iter()
            .map(|key| key_names::label(key, self.device.uses_cmd, &self.layout))
            .collect()
    }

    /// The key that does this, or the gamepad's control if that is in use. It is empty if there is none.
    pub fn label(&self, intent: impl Into<Intent>) -> String {
        match (self.binding_of(&intent.into()), self.hand()) {
            (None, _) | (_, Hand::Fingers) => String::new(),
            (Some(binding), Hand::Gamepad) => binding.pad.into(),
            (Some(binding), Hand::Keys) => self.labels(binding).into_iter().next().unwrap_or_default(),
        }
    }

    /// For a sentence: the key, or else the label of its button.
    pub fn in_sentence(&self, intent: impl Into<Intent>, button: &str) -> String {
        Some(self.label(intent)).filter(|key| !key.is_empty()).unwrap_or_else(|| format!("“{button}”"))
    }

    fn binding_of(&self, intent: &Intent) -> Option<&Binding> {
        self.all().iter().find(|binding| binding.intent == *intent)
    }
}

#[derive(Event, Clone, Debug, PartialEq)]
pub struct ResetKeys;

fn reset_keys(_: On<ResetKeys>, mut settings: ResMut<Kept<Settings>>) {
    settings.change(|settings| settings.keys.clear());
}
