//! Which screen is showing, the dialogs over it, and the ways between them.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::action::Action;
use super::editor::{self, Editor};
use super::input::Context;
use super::library::{self, Current};
use super::notice::{Tone, tell};
use super::reload::OldPar;
use super::replay::{self, Showing};
use super::saves::Kept;
use super::screens::{self, Browser, Picker};
use super::settings::Settings;
use super::sim::{self, Game};
use super::stage::Stage;
use super::theme::{Focus, focus_on};
use super::{endless, play};
use crate::generate::Difficulty;
use crate::level::{Pack, Source};
use crate::opening::Opening;
use crate::rules::Outcome;
use crate::store::{Document, Progress};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Screen>().init_resource::<Dialogs>();
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Screen {
    #[default]
    Title,
    Picker,
    Play,
    Watch,
    Editor,
}

impl Screen {
    pub fn has_board(self) -> bool {
        !matches!(self, Self::Title | Self::Picker)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Menu,
    Share,
    Settings,
    Rules,
    Keys(Context),
    /// Waits for the new key of this entry of the key table.
    Rebind(usize),
    Endless,
    /// The end of the campaign.
    Ending,
    Browser(Browser),
    Question(Question),
}

/// The first answer is the suggested one, and Esc gives none.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub title: String,
    pub text: String,
    pub answers: Vec<(&'static str, Action)>,
}

impl Dialog {
    pub fn rebinding(&self) -> Option<usize> {
        if let Self::Rebind(binding) = *self { Some(binding) } else { None }
    }
}

/// Each open dialog, with the button that had the focus under it.
#[derive(Resource, Default)]
pub struct Dialogs(Vec<(Dialog, Option<Action>)>);

impl Dialogs {
    pub fn top(&self) -> Option<&Dialog> {
        self.0.last().map(|(dialog, _)| dialog)
    }

    pub fn swap(&mut self, dialog: Dialog) {
        if let Some((top, _)) = self.0.last_mut() {
            *top = dialog;
        }
    }

    pub fn browser(&mut self) -> Option<&mut Browser> {
        match self.0.last_mut() {
            Some((Dialog::Browser(browser), _)) => Some(browser),
            _ => None,
        }
    }
}

pub fn open_dialog(world: &mut World, dialog: Dialog) {
    if world.resource::<Dialogs>().top() != Some(&dialog) {
        let focus = world.resource::<Focus>().on.clone();
        world.resource_mut::<Dialogs>().0.push((dialog, focus));
        focus_on(world, None);
    }
}

pub fn ask(world: &mut World, title: impl Into<String>, text: impl Into<String>, answers: Vec<(&'static str, Action)>) {
    open_dialog(world, Dialog::Question(Question { title: title.into(), text: text.into(), answers }));
}

pub fn close_dialogs(world: &mut World) {
    world.resource_mut::<Dialogs>().0.clear();
    focus_on(world, None);
}

pub fn back(world: &mut World) {
    if let Some((_, focus)) = world.resource_mut::<Dialogs>().0.pop() {
        return focus_on(world, focus);
    }
    match *world.resource::<Screen>() {
        Screen::Title => {}
        Screen::Picker => match world.resource::<Picker>().came_from {
            Screen::Play => play::begin(world),
            Screen::Watch => replay::begin(world, Showing::default()),
            _ => go(world, Go::Title),
        },
        _ if world.resource::<Focus>().on.is_some() && !play::shows_win(world) => focus_on(world, None),
        _ => open_dialog(world, Dialog::Menu),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Go {
    Title,
    Picker,
    Continue,
    /// A level of the picker's pack.
    Level {
        index: usize,
        watch: bool,
    },
    /// On from a level that is won.
    Next,
    WatchCampaign,
    Endless(Difficulty, bool),
    NewLevel,
    EditCopy,
    EditFile(PathBuf),
    /// A file or a folder that was opened or dropped.
    Path(PathBuf),
    Pasted(String),
    Quit,
}

/// Puts away the screen that is showing, and names the next. An editor stays open under its test play.
pub fn enter(world: &mut World, screen: Screen) {
    sim::unload(world);
    world.remove_resource::<Stage>();
    world.remove_resource::<play::Session>();
    world.remove_resource::<replay::Replay>();
    world.remove_resource::<Picker>();
    world.insert_resource(screen);
    focus_on(world, None);
}

pub fn open(world: &mut World, opening: Opening) {
    match opening {
        Opening::Title => editor::offer_recovery(world),
        Opening::Play { pack, index } => play_pack(world, pack, index),
        Opening::Replay { pack, index, moves, search, onwards } => {
            let pack = library::shelve(world, pack);
            world.insert_resource(Current::new(pack, index));
            replay::begin(world, Showing { moves, search, onwards, ..default() });
        }
        Opening::Edit(document) => {
            editor::begin(world, *document);
            editor::offer_recovery(world);
        }
    }
}

/// Plays a level of a pack: the given one, or else the first that has not been won.
fn play_pack(world: &mut World, pack: Pack, index: Option<usize>) {
    let Some(index) = index.or_else(|| library::first_unwon(world, &pack)) else {
        let why = pack
            .entries
            .first()
            .and_then(|entry| entry.level.as_ref().err())
            .map_or("it holds no levels".into(), |error| error.summary());
        return tell(world, Tone::Bad, format!("“{}” cannot be played: {why}", pack.title));
    };
    let pack = library::shelve(world, pack);
    start(world, pack, index, false);
}

fn start(world: &mut World, pack: Arc<Pack>, index: usize, watch: bool) {
    if let Some(Err(error)) = pack.entries.get(index).map(|entry| &entry.level) {
        return ask(
            world,
            "This level has a mistake",
            error.summary() + ". Help: " + &error.problems[0].help,
            vec![("Close", Action::Back)],
        );
    }
    leave(world);
    world.insert_resource(Current::new(pack, index));
    if watch { replay::begin(world, Showing::default()) } else { play::begin(world) }
}

/// Ends editing, endless play, and all that waits on the level that is open.
fn leave(world: &mut World) {
    editor::close(world);
    endless::stop(world);
    world.remove_resource::<OldPar>();
}

pub fn go(world: &mut World, to: Go) {
    let is_testing = world.contains_resource::<Editor>() && *world.resource::<Screen>() != Screen::Editor;
    let has_won = world.get_resource::<Game>().is_some_and(|game| game.outcome == Outcome::Met);
    match to {
        Go::Next if !has_won => {}
        Go::Next | Go::EditCopy if is_testing => editor::resume(world),
        _ if editor::asks_to_save(world, &to) => {}
        Go::Title => {
            leave(world);
            enter(world, Screen::Title);
        }
        Go::Picker => {
            let came_from = if is_testing || has_won { Screen::Title } else { *world.resource::<Screen>() };
            leave(world);
            enter(world, Screen::Picker);
            screens::open_picker(world, came_from);
        }
        Go::Continue => {
            let (pack, index) = library::last_played(world);
            start(world, pack, index, false);
        }
        Go::Level { index, watch } => {
            if let Some(pack) = world.get_resource::<Picker>().map(|picker| picker.pack.clone()) {
                start(world, pack, index, watch);
            }
        }
        Go::Next => next(world),
        Go::WatchCampaign => {
            leave(world);
            world.insert_resource(Current::new(library::campaign(world), 0));
            replay::begin(world, Showing { onwards: true, ..default() });
        }
        Go::Endless(difficulty, doors) => endless::begin(world, difficulty, doors),
        Go::NewLevel => edit(world, Document::blank(None)),
        Go::EditCopy => {
            if let Some(copy) = world.get_resource::<Game>().map(|game| Document::copy_of(&game.level)) {
                edit(world, copy);
            }
        }
        Go::Path(path) if *world.resource::<Screen>() != Screen::Editor || path.is_dir() => {
            play_pack(world, Pack::read(&Source::Path(path)), None)
        }
        Go::Path(path) | Go::EditFile(path) => match Document::open(&path) {
            Ok(document) => edit(world, document),
            Err(error) => tell(world, Tone::Bad, format!("That cannot be edited: {}", error.summary())),
        },
        Go::Pasted(text) => play_pack(world, Pack { title: "Pasted".into(), ..Pack::read(&Source::Text(text)) }, None),
        Go::Quit => {
            leave(world);
            enter(world, Screen::Title);
            world.resource::<Kept<Progress>>().write();
            world.resource::<Kept<Settings>>().write();
            world.write_message(AppExit::Success);
        }
    }
}

fn edit(world: &mut World, document: Document) {
    leave(world);
    editor::begin(world, document);
}

fn next(world: &mut World) {
    if endless::advance(world) {
        return;
    }
    let current = world.resource::<Current>();
    match current.pack.after(current.index) {
        Some(index) => start(world, current.pack.clone(), index, false),
        None if Arc::ptr_eq(&current.pack, &library::campaign(world)) => open_dialog(world, Dialog::Ending),
        None => go(world, Go::Picker),
    }
}
