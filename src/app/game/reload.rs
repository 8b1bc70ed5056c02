//! Takes in what changes in the file or the folder of the level that is played or watched.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::board::BoardView;
use super::sim::Game;
use super::{Current, Par, Solver};
use crate::app::flow::{Mode, Notice, Replaced, Screen, Tone};
use crate::app::platform::{Files, FilesChanged, FrameSystems, Job, Jobs, OpenedPack, ReadPack, Watcher};
use crate::level::{Error, Pack, PackEntry, Problem, Source};

pub(super) fn plugin(app: &mut App) {
    let is_open = || in_state(Screen::Play).or_else(in_state(Screen::Watch)).and_then(in_state(Mode::Pack));
    app.init_resource::<Rereading>().add_observer(reread.run_if(is_open()));
    app.add_systems(PreUpdate, take_in.run_if(is_open()).in_set(FrameSystems::Receive));
    app.add_systems(Update, follow_files.run_if(is_open()).in_set(FrameSystems::Follow));
    let has_reloaded = resource_exists::<OldPar>.and_then(resource_exists::<Game>);
    app.add_systems(Update, announce_par.run_if(has_reloaded).in_set(FrameSystems::Follow));
    app.add_systems(OnEnter(Screen::Title), forget).add_systems(OnEnter(Screen::Picker), forget);
}

#[derive(Resource, Default)]
struct Rereading {
    path: Option<PathBuf>,
    job: Option<Job<OpenedPack>>,
}

/// Par before a reload, kept until the new one is known.
#[derive(Resource)]
pub struct OldPar(pub Par);

impl OldPar {
    pub fn announce(&self, new: Par, notice: &mut Notice, commands: &mut Commands) {
        notice.tell(Tone::Good, format!("Reloaded: par {} → {new}", self.0));
        commands.remove_resource::<Self>();
    }
}

fn forget(mut rereading: ResMut<Rereading>, mut commands: Commands) {
    rereading.job = None;
    commands.remove_resource::<OldPar>();
}

/// Within a pack the level's own file is followed too, since it may be a link to somewhere else.
fn follow_files(current: Res<Current>, mut watcher: ResMut<Watcher>) {
    for path in [&current.pack.path, &current.pack.entries[current.index].file].into_iter().flatten() {
        watcher.follow(path);
    }
}

fn reread(
    _: On<FilesChanged>,
    current: Res<Current>,
    files: Res<Files>,
    jobs: Res<Jobs>,
    mut rereading: ResMut<Rereading>,
) {
    if let Some(path) = current.pack.path.clone() {
        rereading.path = Some(path.clone());
        rereading.job = Some(jobs.start_here(ReadPack { source: Source::Path(path), files: files.clone() }));
    }
}

fn take_in(
    mut rereading: ResMut<Rereading>,
    mut current: ResMut<Current>,
    mut game: ResMut<Game>,
    solver: Res<Solver>,
    mut view: ResMut<BoardView>,
    mut commands: Commands,
) {
    let Some(OpenedPack { pack, .. }) = Job::finish(&mut rereading.job) else { return };
    // Another pack may have been opened meanwhile.
    if rereading.path != current.pack.path {
        return;
    }

    let pack = Arc::new(pack);
    let Some(index) = find_again(&current, &pack) else {
        let origin =
            current.pack.entries[current.index].file.as_ref().or(pack.path.as_ref()).cloned().unwrap_or_default();
        let problem = Problem::new("this level has been removed", "put it back, or choose another");
        current.broken = Some(Error::new(&origin.to_string_lossy(), problem));
        return;
    };
    let Some(fresh) = Current::new(&pack, index) else {
        current.broken = pack.entries[index].level.clone().err();
        return;
    };
    if fresh.fingerprint == current.fingerprint {
        game.level = fresh.level.clone();
        view.scene.set_scenery(fresh.scene.scenery());
    } else {
        if let Some(par) = solver.par(&game) {
            commands.insert_resource(OldPar(par));
        }
        commands.trigger(Replaced);
    }
    *current = fresh;
}

/// Where the current level is in its pack as that is now.
fn find_again(current: &Current, pack: &Pack) -> Option<usize> {
    let Some(file) = &current.pack.entries[current.index].file else {
        return pack.entries.len().checked_sub(1).map(|last| current.index.min(last));
    };
    // A file that was renamed, to reorder the pack, is still the same level.
    let is_same_puzzle = |entry: &PackEntry| entry.fingerprint == Some(current.fingerprint);
    let entries = || pack.entries.iter();
    entries().position(|entry| entry.file.as_ref() == Some(file)).or_else(|| entries().position(is_same_puzzle))
}

fn announce_par(
    old: Res<OldPar>,
    game: Res<Game>,
    solver: Res<Solver>,
    mut notice: ResMut<Notice>,
    mut commands: Commands,
) {
    if let Some(new) = solver.par(&game) {
        old.announce(new, &mut notice, &mut commands);
    }
}
