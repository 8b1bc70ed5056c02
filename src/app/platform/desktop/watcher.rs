//! Follows the files and folders that are open, even while they are not there.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::prelude::*;
use notify_debouncer_full::notify::{self, RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{DebounceEventResult, DebouncedEvent, Debouncer, RecommendedCache, new_debouncer};

use crate::app::platform::frame::Inbox;
use crate::app::platform::{FilesChanged, FrameSystems, Job, Jobs, Meter, Trouble, Work};
use crate::solver::Cancelled;

/// Long enough for an editor to finish a save that takes several steps.
const QUIET: Duration = Duration::from_millis(120);
/// How often to start again when folders come or go while their watches are being set.
const MOST_TRIES: usize = 10;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Watcher>().add_systems(PreUpdate, follow.in_set(FrameSystems::Receive));
}

/// It is locked only so that it can be shared.
type Watches = Mutex<Debouncer<RecommendedWatcher, RecommendedCache>>;

#[derive(Resource, Default)]
pub struct Watcher {
    /// What has been asked for since the last frame.
    wanted: Vec<PathBuf>,
    followed: Vec<PathBuf>,
    watches: Option<Watches>,
    /// The watches that are to replace those.
    setting: Option<Job<notify::Result<Watches>>>,
    has_changed: Arc<AtomicBool>,
    /// A change is announced only once the new watches are set, so that none falls between the two.
    owes_news: bool,
}

impl Watcher {
    /// Follows the path for as long as this is called in every frame.
    pub fn follow(&mut self, path: &Path) {
        self.wanted.push(path.to_owned());
    }
}

fn follow(mut watcher: ResMut<Watcher>, jobs: Res<Jobs>, inbox: Res<Inbox>, mut commands: Commands) {
    let wanted = std::mem::take(&mut watcher.wanted);
    let has_changed = watcher.has_changed.swap(false, Ordering::Relaxed);
    watcher.owes_news |= has_changed;
    if wanted.is_empty() {
        *watcher = Watcher { has_changed: watcher.has_changed.clone(), ..default() };
    } else if has_changed || wanted != watcher.followed {
        let work = SetWatches { paths: wanted.clone(), has_changed: watcher.has_changed.clone(), inbox: inbox.clone() };
        watcher.setting = Some(jobs.start_here(work));
        watcher.followed = wanted;
    }
    match Job::finish(&mut watcher.setting) {
        None => return,
        Some(Ok(watches)) => watcher.watches = Some(watches),
        Some(Err(error)) => commands.trigger(Trouble(format!("Changes to this file will not be followed: {error}"))),
    }
    if watcher.owes_news {
        watcher.owes_news = false;
        commands.trigger(FilesChanged);
    }
}

struct SetWatches {
    paths: Vec<PathBuf>,
    has_changed: Arc<AtomicBool>,
    inbox: Inbox,
}

/// What has to be watched for some paths, as the folders are now.
#[derive(PartialEq, Eq)]
struct Plan {
    /// Each path with its links followed: both the link and what it leads to.
    targets: BTreeSet<PathBuf>,
    /// The targets that are folders, with all that is in them.
    trees: BTreeSet<PathBuf>,
    /// The nearest folder above each target that exists, which sees the target replaced or made anew.
    parents: BTreeSet<PathBuf>,
}

impl Plan {
    fn for_paths(paths: &[PathBuf]) -> Self {
        let targets: BTreeSet<_> =
            paths.iter().flat_map(|path| [in_real_folder(path), path.canonicalize().ok()]).flatten().collect();
        let trees: BTreeSet<_> = targets.iter().filter(|target| target.is_dir()).cloned().collect();
        let parents = targets.iter().filter_map(|target| nearest_folder(target));
        let parents =
            parents.filter(|parent| !trees.iter().any(|tree| parent.starts_with(tree))).map(Path::to_owned).collect();
        Self { targets, trees, parents }
    }
}

fn nearest_folder(path: &Path) -> Option<&Path> {
    path.ancestors().skip(1).find(|folder| folder.is_dir())
}

/// The path with the links of its nearest folder followed. The rest of it need not exist.
fn in_real_folder(path: &Path) -> Option<PathBuf> {
    let folder = nearest_folder(path)?;
    Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?))
}

impl SetWatches {
    fn set(&self, plan: &Plan) -> notify::Result<Watches> {
        let (targets, has_changed, inbox) = (plan.targets.clone(), self.has_changed.clone(), self.inbox.clone());
        let mut watches = new_debouncer(QUIET, Some(QUIET / 2), move |events: DebounceEventResult| {
            let is_related =
                |path: &PathBuf| targets.iter().any(|target| path.starts_with(target) || target.starts_with(path));
            // Reading a file is an event too, and must not start another reading.
            let matters = |event: &DebouncedEvent| {
                event.need_rescan() || (!event.kind.is_access() && event.paths.iter().any(is_related))
            };
            if events.is_ok_and(|events| events.iter().any(matters)) {
                has_changed.store(true, Ordering::Relaxed);
                inbox.wake();
            }
        })?;
        for parent in &plan.parents {
            watches.watch(parent, RecursiveMode::NonRecursive)?;
        }
        for tree in &plan.trees {
            watches.watch(tree, RecursiveMode::Recursive)?;
        }
        Ok(Mutex::new(watches))
    }
}

impl Work for SetWatches {
    type Answer = notify::Result<Watches>;
    const NAME: &str = "Following the file";

    fn run(self, meter: &Meter) -> Result<Self::Answer, Cancelled> {
        let mut tries = 1;
        loop {
            meter.cancel.check()?;
            let plan = Plan::for_paths(&self.paths);
            let watches = self.set(&plan);
            if tries == MOST_TRIES || (watches.is_ok() && Plan::for_paths(&self.paths) == plan) {
                return Ok(watches);
            }
            tries += 1;
        }
    }
}
