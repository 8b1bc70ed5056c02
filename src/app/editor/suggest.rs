//! Looks for single changes that would improve the draft, a few at a time, for as long as it is asked to.

use std::ops::Range;
use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Editor;
use crate::analysis::suggest::{Suggestion, changes, keep_best, try_changes};
use crate::app::flow::Screen;
use crate::app::input::{AddBindings, Binding, Context};
use crate::app::platform::{FrameSystems, Job, Jobs, Meter, Pace, Work};
use crate::level::{Cell, Fingerprint, Kind, Level};
use crate::solver::{Cancelled, IDEAS_SIDE};

const MOST_SHOWN: usize = 3;
/// A job tries as many changes as have this many cells in their maps.
const CELLS_A_JOB: usize = 5000;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(toggle.run_if(in_state(Screen::Editor)));
    app.add_systems(Update, follow.run_if(in_state(Screen::Editor)).in_set(FrameSystems::Solve));
    app.add_bindings([Binding::new(Context::Editor, ToggleSuggestions, "h", "").named("Suggest", "Editor: Suggest")]);
}

#[derive(Event, Clone, Debug, PartialEq)]
pub struct ToggleSuggestions;

#[derive(Resource, Default)]
pub struct Suggestions {
    pub are_wanted: bool,
    /// The best so far.
    pub best: Vec<Suggestion>,
    /// The puzzle that they are for, and the editor's revision at which that was last checked.
    puzzle: Option<Fingerprint>,
    revision: Option<u64>,
    untried: Range<usize>,
    job: Option<Job<Vec<Suggestion>>>,
}

#[derive(Serialize, Deserialize)]
struct TryChanges(Arc<Level>, Range<usize>);

impl Work for TryChanges {
    type Answer = Vec<Suggestion>;
    const NAME: &str = "The search for suggestions";

    fn run(self, meter: &Meter) -> Result<Self::Answer, Cancelled> {
        try_changes(&self.0, self.1, &meter.cancel)
    }
}

impl Suggestions {
    /// What a cell is suggested to be.
    pub fn at(&self, cell: Cell) -> Option<Kind> {
        self.best.iter().find(|suggestion| suggestion.cell == cell).map(|suggestion| suggestion.kind)
    }

    /// How the search stands, as a sentence.
    pub fn describe(&self) -> String {
        match (self.untried.end, &self.job) {
            (0, _) => format!("It takes a level of up to {IDEAS_SIDE} cells a side."),
            (all, Some(_)) => format!("Trying {all} changes… {}%", 100 * self.untried.start.saturating_sub(1) / all),
            (all, None) if self.best.is_empty() => format!("None of {all} single changes helps."),
            (all, None) => format!("The best of {all} single changes:"),
        }
    }
}

fn toggle(_: On<ToggleSuggestions>, mut suggestions: ResMut<Suggestions>) {
    *suggestions = Suggestions { are_wanted: !suggestions.are_wanted, ..default() };
}

fn follow(editor: Res<Editor>, jobs: Res<Jobs>, mut suggestions: ResMut<Suggestions>, mut pace: ResMut<Pace>) {
    if !suggestions.are_wanted {
        return;
    }
    let level = editor.level.as_ref().ok().filter(|level| level.size().longest_side() <= IDEAS_SIDE);
    let revision = Some(editor.revision);
    if std::mem::replace(&mut suggestions.revision, revision) != revision && suggestions.puzzle != editor.puzzle() {
        let untried = 0..level.map_or(0, |level| changes(level).len());
        *suggestions = Suggestions { are_wanted: true, puzzle: editor.puzzle(), revision, untried, ..default() };
    }
    if let Some(found) = Job::finish(&mut suggestions.job) {
        suggestions.best.extend(found);
        keep_best(&mut suggestions.best, MOST_SHOWN);
        pace.keep_awake();
    }
    if let Some(level) = level.filter(|_| suggestions.job.is_none() && !suggestions.untried.is_empty()) {
        let start = suggestions.untried.start;
        let end = (start + (CELLS_A_JOB / level.size().area()).max(1)).min(suggestions.untried.end);
        suggestions.untried.start = end;
        suggestions.job = Some(jobs.start(TryChanges(level.clone(), start..end)));
    }
}
