//! Keeps the editor's board, par, routes and notes up to date with its draft.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Editor;
use super::controls::Edit;
use crate::analysis::{Analysis, Note};
use crate::app::flow::{Closing, Notice};
use crate::app::game::board::{BoardView, Figure, middle};
use crate::app::game::{FindBest, OldPar, Par};
use crate::app::platform::{Job, Jobs, Meter, Work};
use crate::app::ui::{Focus, Interface, Pointing};
use crate::level::{Area, Cell, Draft, Fingerprint, Kind, Level, Person, Spot};
use crate::look::{Art, Mood, Scene, Stroke, Visit};
use crate::rules::{Moves, Position};
use crate::solver::{Cancelled, Extent, Obstacle, Search, Solution};

/// No more than this many of one person's letter, or of the cells with a fault or a note, get a figure.
const MOST_FIGURES: usize = 20;
/// The same for the meeting cells in view.
const MOST_HEARTS: usize = 200;
/// How far each gets is shown on a board of up to this many cells, which can be marked within a frame.
const LARGEST_WITH_EXTENTS: usize = 512 * 512;

#[derive(Resource, Default)]
pub struct Findings {
    /// The editor's revision that the board shows.
    shown: Option<u64>,
    puzzle: Option<Fingerprint>,
    best: Option<Job<Result<Solution, Obstacle>>>,
    analysis: Option<Job<Analysis>>,
    /// For a puzzle that cannot be won.
    extents: Option<Job<[Extent; 2]>>,
    are_extents_drawn: bool,
    /// The route on the board, and whether it is the present puzzle's.
    route: (Position, Moves),
    is_routed: bool,
    people: Vec<Figure>,
}

#[derive(Serialize, Deserialize)]
struct Analyse(Arc<Level>);

impl Work for Analyse {
    type Answer = Analysis;
    const NAME: &str = "Checking the level";

    fn run(self, meter: &Meter) -> Result<Analysis, Cancelled> {
        Analysis::of(&self.0, &meter.cancel)
    }
}

#[derive(Serialize, Deserialize)]
struct FindExtents(Arc<Level>);

impl Work for FindExtents {
    type Answer = [Extent; 2];
    const NAME: &str = "Finding how far each gets";

    fn run(self, meter: &Meter) -> Result<Self::Answer, Cancelled> {
        Search::new(&self.0, &meter.cancel).extents()
    }
}

impl Findings {
    pub fn extents(&self) -> Option<&[Extent; 2]> {
        self.extents.as_ref()?.answer()
    }

    /// Marks the cells that each can reach, or takes the marks away.
    fn show_extents(&mut self, are_shown: bool, scene: &mut Scene) {
        let Some(extents) = self.extents().filter(|_| self.are_extents_drawn != are_shown) else { return };
        for person in Person::BOTH {
            for &cell in &extents[person].cells {
                scene.edit(cell).visits[person] = if are_shown { Visit::Visited } else { Visit::No };
            }
        }
        self.are_extents_drawn = are_shown;
    }
    /// The draft's par, once that is known.
    pub fn par(&self, editor: &Editor) -> Option<Par> {
        if editor.level.is_err() {
            return Some(Par::None);
        }
        self.best().filter(|_| self.shown == Some(editor.revision)).map(Par::of)
    }

    pub fn analysis(&self) -> Option<&Analysis> {
        self.analysis.as_ref()?.answer()
    }

    /// How the draft stands, in a word or two.
    pub fn describe(&self, editor: &Editor) -> String {
        match self.par(editor) {
            _ if editor.level.is_err() => "incomplete".into(),
            Some(Par::Turn(par)) => format!("par {par}"),
            Some(Par::None) => "unsolvable".into(),
            None => "solving…".into(),
        }
    }

    fn best(&self) -> Option<&Result<Solution, Obstacle>> {
        self.best.as_ref()?.answer()
    }

    /// Replaces the route on the board, once the present puzzle's is known. Until then the old one stays.
    fn draw_route(&mut self, editor: &Editor, scene: &mut Scene) {
        let route = match (&editor.level, self.best()) {
            _ if self.is_routed => return,
            (Ok(_), None) => return,
            (Ok(level), Some(Ok(solution))) => (Position::start(level), solution.moves.clone()),
            (Err(_), _) | (_, Some(Err(_))) => default(),
        };
        let (old_start, old_moves) = &self.route;
        scene.erase_steps(Stroke::Trail, old_moves.footprints(*old_start));
        let (start, moves) = &route;
        scene.draw_steps(Stroke::Trail, moves.footprints(*start));
        self.route = route;
        self.is_routed = true;
    }
}

pub fn solve(editor: Res<Editor>, jobs: Res<Jobs>, mut findings: ResMut<Findings>, mut view: ResMut<BoardView>) {
    let draft = editor.draft();
    let was_shown = findings.shown.replace(editor.revision);
    if was_shown == findings.shown {
        return;
    }
    if was_shown.is_some() && view.scene.size() == draft.size() {
        view.scene.repaint(draft);
        view.scene.set_scenery(editor.scenery());
    } else {
        view.show(Scene::new(draft, editor.scenery()), false);
        view.has_rulers = true;
        view.is_canvas = true;
        findings.route = default();
        findings.is_routed = false;
        findings.are_extents_drawn = false;
    }
    view.scene.haunt(0, default());
    findings.people = people(draft);

    let puzzle = editor.puzzle();
    if findings.puzzle != puzzle {
        findings.puzzle = puzzle;
        findings.is_routed = false;
        findings.best = None;
        findings.analysis = None;
        findings.show_extents(false, &mut view.scene);
        findings.extents = None;
        if let Ok(level) = &editor.level {
            findings.best = Some(jobs.start(FindBest(level.clone())));
            findings.analysis = Some(jobs.start(Analyse(level.clone())));
        }
    }
}

fn people(draft: &Draft) -> Vec<Figure> {
    let mut figures = Vec::new();
    for kind in Kind::ALL {
        if let Kind::Start(person, _) = kind {
            let cells = draft.find(kind).take(MOST_FIGURES);
            figures.extend(cells.map(|cell| Figure::new(Art::person(person, Mood::Calm), middle(cell))));
        }
    }
    figures
}

pub fn draw(
    editor: Res<Editor>,
    pointing: Pointing,
    interface: Res<Interface>,
    focus: Res<Focus>,
    jobs: Res<Jobs>,
    mut findings: ResMut<Findings>,
    mut view: ResMut<BoardView>,
) {
    let cursor = editor.shows_cursor.then_some(editor.cursor);
    let button = interface.pointed.as_ref().or(focus.on());
    let noted = match button.and_then(|intent| intent.get::<Closing>()?.0.get()) {
        Some(&(Edit::Show(cell) | Edit::Set(cell, _))) => Some(cell),
        _ => None,
    };
    let pointed = view.pointed_cell(&pointing).or(noted).or(cursor).filter(|&cell| view.scene.size().contains(cell));
    let lit = pointed.and_then(|cell| view.scene.square(cell).kind.lock());
    view.scene.show_locks(default(), lit);
    view.scene.show_stakes(pointed);
    findings.draw_route(&editor, &mut view.scene);

    if let (Ok(level), Some(Err(_)), None) = (&editor.level, findings.best(), &findings.extents)
        && level.size().area() <= LARGEST_WITH_EXTENTS
    {
        findings.extents = Some(jobs.start(FindExtents(level.clone())));
    }
    findings.show_extents(true, &mut view.scene);

    let mut figures = findings.people.clone();
    let heart = |size: f32, cell: Cell| Figure { size, ..Figure::new(Art::Heart, middle(cell)) };
    if let Some(Ok(solution)) = findings.best() {
        let survey = findings.analysis().and_then(|analysis| analysis.survey.as_ref().ok());
        let [first, last] = view.camera.cells_in_view();
        let others = survey.into_iter().flat_map(|survey| &survey.meeting_cells);
        let others = others.filter(|&&cell| cell != solution.meeting && Area::between(first, last).contains(cell));
        figures.extend(others.take(MOST_HEARTS).map(|&cell| heart(0.36, cell)));
        figures.push(heart(0.55, solution.meeting));
    }
    let faults = editor.level.as_ref().err().into_iter().flatten().filter_map(|fault| match fault.spot {
        Spot::Cell { row, col } => Some(Cell::new(row, col)),
        Spot::Map | Spot::Rule(_) => None,
    });
    let notes = findings.analysis().into_iter().flat_map(|analysis| &analysis.notes).filter_map(Note::cell);
    for cell in faults.chain(notes).take(MOST_FIGURES) {
        figures.push(Figure { size: 0.45, nudge: Vec2::new(0.7, -0.7), ..Figure::new(Art::Warning, middle(cell)) });
    }
    figures.extend(pointed.map(|cell| Figure::new(Art::Pointer, middle(cell))));
    view.figures = figures;
}

pub fn announce_par(
    old: Option<Res<OldPar>>,
    editor: Res<Editor>,
    findings: Res<Findings>,
    mut notice: ResMut<Notice>,
    mut commands: Commands,
) {
    if let (Some(old), Some(new)) = (old, findings.par(&editor)) {
        old.announce(new, &mut notice, &mut commands);
    }
}
