//! The level picker: packs, their chapters, and a tile for each level.

mod dialogs;
mod own;
mod view;

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::flow::{Depart, Dialog, Go, Mode, OpenDialog, Route, Screen, Showing, StartPlay, StartWatch};
use super::game::sim::Game;
use super::game::{Current, Library, OpenLevel, Shelved, Tally, first_unwon, key_of};
use super::input::{AddBindings, Binding, Context, Inputs};
use super::platform::{
    Files, FilesChanged, FrameSystems, Job, Jobs, OpenedPack, Pace, Progress, ReadHeadings, ReadPack, Watcher,
};
use super::ui::Focus;
use crate::level::{Pack, Source};
use crate::rules::Outcome;
use crate::store::Deleted;

/// Tiles on a page.
const TILES: usize = 10;
/// Seconds for which presses wait for a pack to be read, so that those typed ahead reach its tiles.
const PATIENCE: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    let is_showing = || in_state(Screen::Picker);
    app.add_plugins((own::plugin, dialogs::plugin))
        .init_resource::<WayBack>()
        .init_resource::<WorkedOn>()
        .add_observer(depart);
    app.add_systems(OnEnter(Screen::Picker), begin).add_systems(OnExit(Screen::Picker), end);
    app.add_observer(pick.run_if(is_showing())).add_observer(choose_level.run_if(is_showing()));
    app.add_observer(go_back.run_if(is_showing())).add_observer(reread.run_if(is_showing()));
    app.add_systems(PreUpdate, hold_input.run_if(is_showing()).in_set(FrameSystems::Receive));
    app.add_systems(Update, follow.run_if(is_showing()).in_set(FrameSystems::Follow));
    app.add_systems(Update, view::describe.run_if(is_showing()).in_set(FrameSystems::DescribeScreen));
    app.add_bindings([
        Binding::new(Context::Picker, Pick::TurnPage(-1), "PageUp", "LB"),
        Binding::new(Context::Picker, Pick::TurnPage(1), "PageDown", "RB"),
        Binding::new(Context::Picker, Pick::WatchFocused, "v", "Y"),
        Binding::new(Context::Picker, GoBack, "Escape", "B,Start"),
    ]);
}

#[derive(Event, Clone, Debug, PartialEq)]
enum Pick {
    /// The pack with this key.
    Pack(String),
    TurnPage(isize),
    Page(usize),
    /// Has a level's tile do this, or if it does already play it.
    Toggle(Purpose),
    WatchFocused,
    /// Stops reading the pack.
    Cancel,
    /// Takes the pack out of the picker. Its files and its progress stay.
    Forget,
}

/// What choosing a level does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    Play,
    Watch,
    Arrange,
}

/// The key of the pack that the editor was opened from, which the picker comes back to.
#[derive(Resource, Default)]
struct WorkedOn(Option<String>);

/// Chooses the level at this index.
#[derive(Event, Clone, Debug, PartialEq)]
struct ChooseLevel(usize);

#[derive(Event, Clone, Debug, PartialEq)]
struct GoBack;

/// Where Back leads.
#[derive(Resource, Clone, Copy, Default)]
enum WayBack {
    #[default]
    Title,
    Play,
    Watch,
    Endless,
}

#[derive(Resource)]
struct Picker {
    shelves: Vec<Shelved>,
    /// The titles that those packs give themselves.
    headings: Option<Job<HashMap<PathBuf, String>>>,
    shown: ShownPack,
    purpose: Purpose,
    /// The last thing that was deleted, which Undo brings back.
    deleted: Option<Deleted>,
}

/// The pack whose levels are shown.
#[derive(Default)]
struct ShownPack {
    key: String,
    /// It is missing until it has first been read.
    pack: Option<Arc<Pack>>,
    reading: Option<Job<OpenedPack>>,
    /// Seconds for which presses have waited for that.
    waited: f32,
    /// The levels of each page. A page never holds two chapters.
    pages: Vec<Range<usize>>,
    page: usize,
    /// The whole pack's stars, and those of each page's chapter.
    tally: Tally,
    tallies: Vec<Tally>,
    /// The level that the focus starts on, if one was asked for.
    level: Option<usize>,
}

impl ShownPack {
    fn fill(&mut self, pack: Arc<Pack>, progress: &Progress) {
        self.pages.clear();
        self.tallies.clear();
        self.tally = Tally::of(&pack.entries, progress);
        let mut start = 0;
        for chapter in pack.entries.chunk_by(|a, b| a.chapter == b.chapter) {
            let tally = Tally::of(chapter, progress);
            for page in chapter.chunks(TILES) {
                self.pages.push(start..start + page.len());
                self.tallies.push(tally);
                start += page.len();
            }
        }
        if self.pack.is_none() {
            let level = self.level.or_else(|| first_unwon(&pack, progress)).unwrap_or(0);
            self.level = Some(level);
            self.page = self.pages.iter().position(|page| page.contains(&level)).unwrap_or(0);
        }
        self.turn_to(self.page);
        self.pack = Some(pack);
    }

    fn turn_to(&mut self, page: usize) {
        self.page = page.min(self.pages.len().saturating_sub(1));
    }
}

/// What it takes to get a pack.
#[derive(SystemParam)]
struct Packs<'w> {
    library: Res<'w, Library>,
    progress: ResMut<'w, Progress>,
    files: Res<'w, Files>,
    jobs: Res<'w, Jobs>,
}

impl Packs<'_> {
    fn show(&self, key: &str, level: Option<usize>) -> ShownPack {
        let mut shown = ShownPack { key: key.into(), level, ..default() };
        match self.library.held(key) {
            Some(pack) => shown.fill(pack.clone(), &self.progress),
            None => shown.reading = Some(self.read(key)),
        }
        shown
    }

    fn show_campaign(&self) -> ShownPack {
        self.show(&key_of(self.library.campaign()), None)
    }

    fn read_headings(&self, shelves: &[Shelved]) -> Job<HashMap<PathBuf, String>> {
        let filed = shelves.iter().filter(|shelved| self.library.held(&shelved.key).is_none());
        self.jobs.start_here(ReadHeadings(filed.map(|shelved| shelved.key.clone().into()).collect()))
    }

    fn read(&self, key: &str) -> Job<OpenedPack> {
        self.jobs.start_here(ReadPack { source: Source::Path(key.into()), files: self.files.clone() })
    }
}

fn depart(
    event: On<Depart>,
    screen: Res<State<Screen>>,
    mode: Res<State<Mode>>,
    game: Option<Res<Game>>,
    picker: Option<Res<Picker>>,
    mut worked_on: ResMut<WorkedOn>,
    mut way_back: ResMut<WayBack>,
    mut route: Route,
) {
    match (&event.0, picker) {
        (Go::NewLevelAt(_) | Go::EditFile(_), Some(picker)) => worked_on.0 = Some(picker.shown.key.clone()),
        (Go::Levels, _) => {}
        _ => worked_on.0 = None,
    }
    if event.0 != Go::Levels {
        return;
    }
    let has_won = game.is_some_and(|game| game.outcome == Outcome::Met);
    *way_back = match (mode.get(), screen.get()) {
        (Mode::Endless, _) => WayBack::Endless,
        (Mode::Pack, Screen::Play) if !has_won => WayBack::Play,
        (Mode::Pack, Screen::Watch) if !has_won => WayBack::Watch,
        (Mode::Pack | Mode::Draft | Mode::Daily(_), _) => WayBack::Title,
    };
    route.keep_to(Mode::Pack);
    route.show(Screen::Picker);
}

/// Opens on the level that was last on screen, or that Continue leads to.
fn begin(packs: Packs, mut worked_on: ResMut<WorkedOn>, current: Option<Res<Current>>, mut commands: Commands) {
    let shelves = packs.library.shelves(&packs.progress, &packs.files);
    let is_listed = |current: &Res<Current>| shelves.iter().any(|shelved| shelved.key == key_of(&current.pack));
    let is_there = |key: &str| packs.files.lasting_path(Path::new(key)).is_some();
    let shown = match (current.filter(is_listed), packs.progress.bookmark()) {
        _ if let Some(key) = worked_on.0.take() => packs.show(&key, None),
        (Some(current), _) => {
            let mut shown = packs.show(&key_of(&current.pack), Some(current.index));
            // What was read for playing stands in while it is read again.
            if shown.pack.is_none() {
                shown.fill(current.pack.clone(), &packs.progress);
                shown.waited = PATIENCE;
            }
            shown
        }
        (None, Some(bookmark)) => match packs.library.find(bookmark) {
            Some((pack, index)) => packs.show(&key_of(pack), Some(index)),
            None if is_there(&bookmark.pack) => packs.show(&bookmark.pack, Some(bookmark.level)),
            None => packs.show_campaign(),
        },
        (None, None) => packs.show_campaign(),
    };
    let headings = Some(packs.read_headings(&shelves));
    commands.insert_resource(Picker { shelves, headings, shown, purpose: Purpose::Play, deleted: None });
}

fn end(mut commands: Commands) {
    commands.remove_resource::<Picker>();
}

fn hold_input(time: Res<Time>, mut picker: ResMut<Picker>, mut inputs: ResMut<Inputs>, mut pace: ResMut<Pace>) {
    let shown = &mut picker.shown;
    if shown.reading.is_some() && shown.waited < PATIENCE {
        shown.waited += time.delta_secs();
        inputs.wait();
        pace.keep_awake();
    }
}

fn follow(
    progress: Res<Progress>,
    library: Res<Library>,
    files: Res<Files>,
    mut picker: ResMut<Picker>,
    mut watcher: ResMut<Watcher>,
    mut focus: ResMut<Focus>,
) {
    let picker = &mut *picker;
    if let Some(mut headings) = Job::finish(&mut picker.headings) {
        for shelved in &mut picker.shelves {
            if let Some(heading) = headings.remove(Path::new(&shelved.key)) {
                shelved.title = heading;
            }
        }
    }
    let shown = &mut picker.shown;
    if let Some(mut opened) = Job::finish(&mut shown.reading) {
        // That a pack of the author's has no levels yet is no mistake.
        if files.is_own_pack(Path::new(&shown.key)) {
            opened.pack.entries.retain(|entry| entry.file.is_some());
        }
        if focus.on().is_some_and(|on| on.get() == Some(&Pick::Cancel)) {
            focus.clear();
        }
        shown.fill(Arc::new(opened.pack), &progress);
    }
    if library.held(&shown.key).is_none() {
        watcher.follow(Path::new(&shown.key));
    }
}

fn reread(_: On<FilesChanged>, packs: Packs, mut picker: ResMut<Picker>) {
    if packs.library.held(&picker.shown.key).is_none() {
        picker.shown.reading = Some(packs.read(&picker.shown.key));
    }
}

fn pick(
    event: On<Pick>,
    mut packs: Packs,
    mut picker: ResMut<Picker>,
    mut focus: ResMut<Focus>,
    mut commands: Commands,
) {
    let page = picker.shown.page;
    match &*event {
        Pick::Pack(key) => {
            picker.shown = packs.show(key, None);
            if picker.purpose == Purpose::Arrange {
                picker.purpose = Purpose::Play;
            }
        }
        Pick::TurnPage(by) => picker.shown.turn_to(page.saturating_add_signed(*by)),
        Pick::Page(page) => picker.shown.turn_to(*page),
        Pick::Toggle(purpose) => picker.purpose = if picker.purpose == *purpose { Purpose::Play } else { *purpose },
        Pick::WatchFocused => {
            if let (Some(&ChooseLevel(index)), Some(pack)) =
                (focus.on().and_then(|on| on.get()), picker.shown.pack.clone())
            {
                commands.trigger(OpenLevel { pack, index, showing: Some(Showing::default()) });
            }
        }
        Pick::Cancel => picker.shown = packs.show_campaign(),
        Pick::Forget => {
            let key = std::mem::take(&mut picker.shown.key);
            packs.progress.forget_pack(Path::new(&key));
            picker.shelves.retain(|shelved| shelved.key != key);
            picker.shown = packs.show_campaign();
            focus.clear();
        }
    }
}

fn choose_level(event: On<ChooseLevel>, mut picker: ResMut<Picker>, mut commands: Commands) {
    let Some(pack) = picker.shown.pack.clone() else { return };
    if picker.purpose == Purpose::Arrange {
        picker.shown.level = Some(event.0);
        return commands.trigger(OpenDialog(Dialog::PackLevel));
    }
    commands.trigger(OpenLevel {
        pack,
        index: event.0,
        showing: (picker.purpose == Purpose::Watch).then(Showing::default),
    });
}

fn go_back(_: On<GoBack>, way_back: Res<WayBack>, mut commands: Commands) {
    match *way_back {
        WayBack::Title => commands.trigger(Go::Title),
        WayBack::Play => commands.trigger(StartPlay::Saved),
        WayBack::Watch => commands.trigger(StartWatch(Showing::default())),
        WayBack::Endless => commands.trigger(Go::ResumeEndless),
    }
}
