//! The ways into a level of a pack: from the command line, a file, a paste, Continue, the picker and Next.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Current, Library, first_unwon};
use crate::app::flow::{
    CloseDialog, Depart, Dialog, Errand, Go, Launch, Mode, NextLevel, Notice, OpenDialog, Route, Screen, Showing,
    StartPlay, StartWatch, Tone, ask,
};
use crate::app::platform::{Files, Found, Jobs, Meter, OpenedPack, Progress, ReadPack, Work};
use crate::level::{Pack, Source};
use crate::opening::Opening;
use crate::solver::Cancelled;
use crate::words::quoted;

/// A board of up to this many cells is set up within a frame.
const QUICK_AREA: usize = 256 * 256;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, launch);
    app.add_observer(depart).add_observer(take_pack).add_observer(open_level).add_observer(show_level);
    app.add_observer(next_level.run_if(in_state(Mode::Pack)));
}

/// Plays a level of a pack, or with a [`Showing`] watches it.
#[derive(Event)]
pub struct OpenLevel {
    pub pack: Arc<Pack>,
    pub index: usize,
    pub showing: Option<Showing>,
}

/// A pack has been read, to be played.
#[derive(Event)]
struct PackRead {
    opened: OpenedPack,
    start: Start,
}

#[derive(Clone, Copy)]
enum Start {
    FirstUnwon,
    Chosen(usize),
    /// Where Continue leads. If that level has gone, the campaign stands in.
    Bookmarked(usize),
}

fn launch(
    launch: Res<Launch>,
    files: Res<Files>,
    mut library: ResMut<Library>,
    mut progress: ResMut<Progress>,
    mut commands: Commands,
) {
    match &launch.0 {
        Opening::Play { pack, index } => {
            let opened = files.keep(pack.clone());
            // Keeping it may have left out broken levels before the chosen one.
            let readable_before =
                |index: usize| pack.entries[..index].iter().filter(|entry| entry.level.is_ok()).count();
            let start = match *index {
                Some(index) if opened.pack.entries.len() < pack.entries.len() => Start::Chosen(readable_before(index)),
                Some(index) => Start::Chosen(index),
                None => Start::FirstUnwon,
            };
            commands.trigger(PackRead { opened, start });
        }
        Opening::Replay { pack, index, moves, search, onwards } => {
            let pack = match pack {
                Some(pack) => library.shelve(pack.clone(), &mut progress, &files),
                None => library.campaign().clone(),
            };
            let showing = Showing { moves: moves.clone(), search: *search, onwards: *onwards, ..default() };
            commands.trigger(OpenLevel { pack, index: *index, showing: Some(showing) });
        }
        Opening::Title | Opening::Edit(_) | Opening::Link(_) => {}
    }
}

fn depart(
    event: On<Depart>,
    screen: Res<State<Screen>>,
    library: Res<Library>,
    progress: Res<Progress>,
    files: Res<Files>,
    jobs: Res<Jobs>,
    mut commands: Commands,
) {
    let read = |source: Source, start: Start| {
        let job = jobs.start_here(ReadPack { source, files: files.clone() });
        Errand::new("Reading the levels", job, move |opened| PackRead { opened, start })
    };
    match &event.0 {
        Go::Open(path) if *screen == Screen::Editor && files.look_at(path) != Found::Folder => {
            commands.trigger(Depart(Go::EditFile(path.clone())));
        }
        Go::Open(path) => commands.insert_resource(read(Source::Path(path.clone()), Start::FirstUnwon)),
        Go::Pasted(text) => commands.insert_resource(read(Source::Text(text.clone()), Start::FirstUnwon)),
        Go::Continue if progress.is_in_endless() => commands.trigger(Depart(Go::ResumeEndless)),
        Go::Continue => match progress.bookmark().map(|bookmark| (bookmark, library.find(bookmark))) {
            Some((bookmark, None)) => {
                commands
                    .insert_resource(read(Source::Path((&bookmark.pack).into()), Start::Bookmarked(bookmark.level)));
            }
            Some((_, Some((pack, index)))) if pack.level(index).is_some() => {
                commands.trigger(OpenLevel { pack: pack.clone(), index, showing: None });
            }
            _ => commands.trigger(campaign(&library, &progress)),
        },
        Go::WatchWins => {
            let showing = Some(Showing { onwards: true, ..default() });
            commands.trigger(OpenLevel { pack: Arc::new(library.wins(&progress)), index: 0, showing });
        }
        _ => {}
    }
}

fn campaign(library: &Library, progress: &Progress) -> OpenLevel {
    let pack = library.campaign().clone();
    OpenLevel { index: first_unwon(&pack, progress).unwrap_or(0), pack, showing: None }
}

fn take_pack(
    mut event: On<PackRead>,
    files: Res<Files>,
    mut library: ResMut<Library>,
    mut progress: ResMut<Progress>,
    mut notice: ResMut<Notice>,
    mut commands: Commands,
) {
    let pack = std::mem::take(&mut event.opened.pack);
    let index = match event.start {
        Start::Bookmarked(index) if pack.level(index).is_none() => {
            return commands.trigger(campaign(&library, &progress));
        }
        Start::Bookmarked(index) | Start::Chosen(index) => Some(index),
        Start::FirstUnwon => first_unwon(&pack, &progress),
    };
    let Some(index) = index else {
        let why = pack.first_error().map_or("It holds no levels.".into(), |error| error.explanation());
        let what = if pack.path.is_some() { format!("“{}”", pack.title) } else { "That".into() };
        return commands.trigger(ask(format!("{what} cannot be played"), why, vec![("Close", CloseDialog.into())]));
    };
    if let Some(trouble) = &event.opened.trouble {
        notice.tell(Tone::Bad, quoted(trouble));
    }
    let pack = library.shelve(pack, &mut progress, &files);
    commands.trigger(OpenLevel { pack, index, showing: None });
}

/// Makes a level ready to be shown.
struct Prepare {
    pack: Arc<Pack>,
    index: usize,
}

impl Work for Prepare {
    type Answer = Option<Current>;
    const NAME: &str = "Setting up the board";

    fn run(self, _: &Meter) -> Result<Self::Answer, Cancelled> {
        Ok(Current::new(&self.pack, self.index))
    }
}

#[derive(Event)]
struct Prepared {
    current: Option<Current>,
    showing: Option<Showing>,
}

fn open_level(event: On<OpenLevel>, jobs: Res<Jobs>, mut commands: Commands) {
    let (pack, index, showing) = (event.pack.clone(), event.index, event.showing.clone());
    match event.pack.entries.get(index).map(|entry| &entry.level) {
        Some(Ok(level)) if level.size().area() <= QUICK_AREA => {
            commands.trigger(Prepared { current: Current::new(&pack, index), showing });
        }
        Some(Ok(_)) => {
            let job = jobs.start_here(Prepare { pack, index });
            commands.insert_resource(Errand::new(Prepare::NAME, job, |current| Prepared { current, showing }));
        }
        Some(Err(error)) => {
            commands.trigger(ask("This level has a mistake", error.explanation(), vec![("Close", CloseDialog.into())]));
        }
        None => {}
    }
}

fn show_level(mut event: On<Prepared>, mut route: Route, mut commands: Commands) {
    let Some(current) = event.current.take() else { return };
    route.keep_to(Mode::Pack);
    commands.insert_resource(current);
    match event.showing.take() {
        Some(showing) => commands.trigger(StartWatch(showing)),
        None => commands.trigger(StartPlay::Saved),
    }
}

fn next_level(
    _: On<NextLevel>,
    current: Res<Current>,
    library: Res<Library>,
    mut route: Route,
    mut commands: Commands,
) {
    let (pack, is_campaign) = (&current.pack, library.is_campaign(&current.pack));
    match pack.next_on_path(current.index) {
        Some(index) if is_campaign && !pack.chapter_of(current.index).contains(&index) => {
            commands.trigger(OpenDialog(Dialog::ChapterEnd))
        }
        Some(index) => commands.trigger(OpenLevel { pack: pack.clone(), index, showing: None }),
        None if is_campaign => route.show(Screen::Ending),
        None => commands.trigger(Go::Levels),
    }
}
