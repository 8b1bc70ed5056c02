//! The events by which one feature asks something of another.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use jiff::civil::Date;

use super::{Mode, Route, Screen};
use crate::app::platform::{Device, Page, Pasted};
use crate::generate::Difficulty;
use crate::level::{Draft, Level};
use crate::opening::Opening;
use crate::picture::Format;
use crate::rules::{History, Moves};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(go).add_observer(depart);
}

/// What the game was started for.
#[derive(Resource)]
pub struct Launch(pub Opening);

/// Asks to leave whatever is open. [`Depart`] follows, once no work would be lost by it.
#[derive(Event, Clone, Debug, PartialEq)]
pub enum Go {
    Title,
    Levels,
    Continue,
    /// The best games of the levels that have been won.
    WatchWins,
    /// The daily puzzle of whichever day it is by then.
    Today,
    Daily(Date),
    NewEndless {
        difficulty: Difficulty,
        doors: bool,
    },
    ResumeEndless,
    NewLevel,
    /// A new level that is to be saved at this path.
    NewLevelAt(PathBuf),
    /// Edits the level on screen: in place if it has a RON file, and otherwise as a copy.
    EditCurrent,
    EditFile(PathBuf),
    /// Edits a copy of this.
    EditLevel(Arc<Level>),
    /// A file or a folder that was opened or dropped.
    Open(PathBuf),
    /// A level or a pack as text.
    Pasted(String),
    /// What follows the `#` of a link.
    Link(String),
    Quit,
}

/// Has the editor see to its unsaved work, and then depart.
#[derive(Event)]
pub struct AskToLeave(pub Go);

/// Goes there now. Whichever feature it leads to observes it.
#[derive(Event, Clone, Debug, PartialEq)]
pub struct Depart(pub Go);

/// Goes on from a level that is won. What that means depends on the mode.
#[derive(Event)]
pub struct NextLevel;

/// The current level is now another puzzle, since its file has changed, and the screen is to start over on it.
#[derive(Event)]
pub struct Replaced;

/// Copies how that day's puzzle went.
#[derive(Event, Clone, Debug, PartialEq)]
pub struct CopyResult(pub Date);

/// Ends a test of the draft.
#[derive(Event, Clone, Debug, PartialEq)]
pub struct BackToEditor;

/// A game that waits while something is watched.
#[derive(Clone, Debug)]
pub struct SetAside {
    pub history: History,
    pub hinted: bool,
}

/// Plays the current level.
#[derive(Event, Resource, Clone)]
pub enum StartPlay {
    /// From its unfinished game, if it has one.
    Saved,
    Resume(SetAside),
    /// From its start and then through some legal moves. The game that this displaces, the given one or else the
    /// saved one, is there to be reached by undo.
    Over {
        displaced: Option<SetAside>,
        moves: Moves,
        is_hint: bool,
    },
}

/// What to watch.
#[derive(Clone, Debug, Default)]
pub struct Showing {
    /// Legal moves, or else the solution.
    pub moves: Option<Moves>,
    /// Start after this many moves, the rest of which are the solver's.
    pub from: Option<usize>,
    /// Open the search view, paused, and keep par a secret until its end.
    pub search: bool,
    /// Go on through the pack.
    pub onwards: bool,
    /// As a power of two, if it has been chosen.
    pub speed: Option<i32>,
    /// A game to go back to.
    pub game: Option<SetAside>,
}

/// Watches the current level.
#[derive(Event, Resource, Clone)]
pub struct StartWatch(pub Showing);

/// Watches these legal moves of the level on screen.
#[derive(Event, Clone, Debug, PartialEq)]
pub struct WatchMoves(pub Moves);

/// Opens the file browser.
#[derive(Event, Clone, Debug, PartialEq)]
pub enum ChooseFile {
    Play,
    Edit,
    /// With where to go once it is saved.
    Save(Option<Go>),
    Export(Format),
    /// A PNG of what is on screen.
    ExportStill,
    ExportProgress,
    ImportProgress,
}

/// Writes the player's progress to a file, or merges in what a file has.
#[derive(Event, Clone, Debug, PartialEq)]
pub enum CarryProgress {
    To(PathBuf),
    From(PathBuf),
}

/// Saves the draft, and then perhaps leaves it.
#[derive(Event, Clone, Debug, PartialEq)]
pub struct SaveTo {
    pub path: PathBuf,
    /// Whether the author has agreed to lose what is there.
    pub replace: bool,
    pub then: Option<Go>,
}

/// Asks the screen to give up what it shows. It answers with [`Sharing`].
#[derive(Event, Clone, Debug, PartialEq)]
pub enum Share {
    /// The moves in a game, and the share code in the editor.
    Copy,
    CopyCode,
    CopyMap,
    CopyLink,
    /// Passes the link to the system's share sheet.
    SendLink,
    Export(PathBuf),
    ExportStill(PathBuf),
}

#[derive(Event)]
pub struct Sharing(pub Share, pub Shown);

/// What a screen shows.
pub enum Shown {
    /// `at` is the move or the layer that it has got to.
    Game {
        level: Arc<Level>,
        moves: Moves,
        is_search: bool,
        at: usize,
    },
    Draft {
        draft: Draft,
        level: Option<Arc<Level>>,
    },
}

/// Asks for the clipboard's text, for the focused field or else the screen.
#[derive(Event, Clone, Debug, PartialEq)]
pub struct Paste;

/// That text, when no field and no dialog is in its way.
#[derive(Event)]
pub struct PastedOnScreen(pub Pasted);

fn go(to: On<Go>, mode: Res<State<Mode>>, device: Res<Device>, mut page: ResMut<Page>, mut commands: Commands) {
    if *to == Go::Quit && device.is_page {
        return;
    }
    page.leaves_link = !matches!(*to, Go::Link(_));
    match mode.get() {
        Mode::Draft => commands.trigger(AskToLeave(to.clone())),
        Mode::Pack | Mode::Endless | Mode::Daily(_) => commands.trigger(Depart(to.clone())),
    }
}

fn depart(event: On<Depart>, mut route: Route, mut exits: MessageWriter<AppExit>) {
    if matches!(event.0, Go::Title | Go::Quit) {
        route.keep_to(Mode::Pack);
        route.show(Screen::Title);
    }
    if event.0 == Go::Quit {
        exits.write(AppExit::Success);
    }
}
