//! Keeps the editor's board, par, routes and notes up to date with its draft.

use bevy::prelude::*;

use super::Editor;
use crate::analysis::Analysis;
use crate::app::board::{BoardView, Figure, middle};
use crate::app::input::Pointer;
use crate::app::navigation::Dialogs;
use crate::app::solver::{Job, Workers};
use crate::level::{Cell, Fingerprint, Kind, Person, Spot, Style};
use crate::look::{Art, Mood, Scene, Stroke};
use crate::rules::{Moves, Position};
use crate::solver::{Obstacle, Solution};

#[derive(Default)]
pub struct Verdict {
    /// The revision that the board shows.
    pub shown: Option<u64>,
    puzzle: Option<Fingerprint>,
    best: Option<Job<Result<Solution, Obstacle>>>,
    analysis: Option<Job<Analysis>>,
    /// The route on the board, and whether it is the present puzzle's.
    route: (Position, Moves),
    is_routed: bool,
    people: Vec<(Person, Cell)>,
}

impl Editor {
    /// Par or that there is none, once that is known.
    pub fn par(&self) -> Option<Option<u32>> {
        let best =
            self.verdict.best.as_ref().filter(|_| self.verdict.shown == Some(self.revision)).and_then(Job::answer);
        if self.level.is_err() { Some(None) } else { best.map(|best| best.as_ref().ok().map(|solution| solution.par)) }
    }

    pub(super) fn analysis(&self) -> Option<&Analysis> {
        self.verdict.analysis.as_ref()?.answer()
    }

    /// The middle of the window's title.
    pub fn describe(&self) -> String {
        match self.par() {
            _ if self.level.is_err() => "incomplete".into(),
            Some(Some(par)) => format!("par {par}"),
            Some(None) => "unsolvable".into(),
            None => "solving…".into(),
        }
    }
}

pub fn solve(mut editor: ResMut<Editor>, workers: Res<Workers>, mut view: ResMut<BoardView>) {
    let Editor { verdict, document, level, revision, .. } = &mut *editor;
    let (draft, was_shown) = (&document.draft, verdict.shown.replace(*revision));
    if was_shown == Some(*revision) {
        return;
    }
    if was_shown.is_some() && view.scene.size() == draft.size() {
        view.scene.repaint(draft);
    } else {
        view.show(Scene::new(draft), false);
        (view.rulers, verdict.route.1, verdict.is_routed) = (true, Moves::default(), false);
    }
    view.scene.haunt(0);
    let kinds = Person::BOTH
        .into_iter()
        .flat_map(|person| [Style::Meeting, Style::Maze].map(|style| (person, Kind::Start(person, style))));
    verdict.people =
        kinds.flat_map(|(person, kind)| draft.find(kind).take(20).map(move |cell| (person, cell))).collect();

    let puzzle = level.as_ref().ok().map(|level| level.fingerprint());
    if std::mem::replace(&mut verdict.puzzle, puzzle) != puzzle {
        (verdict.best, verdict.analysis, verdict.is_routed) = (None, None, false);
        if let Ok(level) = level.clone() {
            verdict.best = Some(workers.solve(&level));
            verdict.analysis = Some(workers.spawn(move |cancel| Analysis::of(&level, cancel)));
        }
    }
}

pub fn draw(mut editor: ResMut<Editor>, pointer: Res<Pointer>, dialogs: Res<Dialogs>, mut view: ResMut<BoardView>) {
    let pointed = pointer
        .cell(&view, &dialogs)
        .or(editor.shows_cursor.then_some(editor.cursor))
        .filter(|&cell| view.scene.size().contains(cell));
    let lit = pointed.and_then(|cell| view.scene.square(cell).kind.lock());
    view.scene.show_locks(Default::default(), lit);

    let Editor { verdict, level, .. } = &mut *editor;
    let best = verdict.best.as_ref().and_then(Job::answer);
    let solution = best.and_then(|best| best.as_ref().ok());
    if !verdict.is_routed && (best.is_some() || level.is_err()) {
        view.scene.erase_steps(Stroke::Trail, verdict.route.1.footprints(verdict.route.0));
        verdict.route = level
            .as_ref()
            .ok()
            .zip(solution)
            .map(|(level, solution)| (Position::start(level), solution.moves.clone()))
            .unwrap_or_default();
        view.scene.draw_steps(Stroke::Trail, verdict.route.1.footprints(verdict.route.0));
        verdict.is_routed = true;
    }
    let heart = solution.map(|solution| Figure { size: 0.55, ..Figure::new(Art::Heart, middle(solution.meeting)) });
    view.figures = verdict
        .people
        .iter()
        .map(|&(person, cell)| Figure::new(Art::Person(person, Mood::Calm), middle(cell)))
        .chain(heart)
        .collect();

    let faults =
        editor.level.as_ref().err().into_iter().flatten().filter_map(|fault| {
            if let Spot::Cell { row, col } = fault.spot { Some(Cell::new(row, col)) } else { None }
        });
    let notes = editor.analysis().into_iter().flat_map(|analysis| &analysis.notes).filter_map(|note| note.cell());
    view.figures.extend(faults.chain(notes).take(20).map(|cell| Figure {
        size: 0.45,
        nudge: Vec2::new(0.7, -0.7),
        ..Figure::new(Art::Warning, middle(cell))
    }));
    view.figures.extend(pointed.map(|cell| Figure::new(Art::Pointer, middle(cell))));
}
