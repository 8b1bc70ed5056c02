//! The draft being edited, the stroke under way, and undo.

use std::sync::Arc;

use bevy::prelude::*;

use super::verdict::Verdict;
use super::{Stroke, Tool};
use crate::app::theme::Field;
use crate::level::{Cell, Direction, Draft, Error, Fault, Kind, Level, Purpose, Size, Snapshot};
use crate::store::Document;

#[derive(Resource)]
pub struct Editor {
    pub document: Document,
    /// What the draft makes now.
    pub level: Result<Arc<Level>, Vec<Fault>>,
    /// Why its file cannot be read now.
    pub broken: Option<Error>,
    pub(super) brush: Kind,
    pub(super) tool: Tool,
    pub(super) cursor: Cell,
    /// Whether the keyboard's cursor is in use.
    pub(super) shows_cursor: bool,
    /// The field being typed in with its text, which may not be a value yet.
    pub(super) typing: Option<(Field, String)>,
    /// Counts changes to the draft, and those that are finished.
    pub(super) revision: u64,
    pub(super) commits: u64,
    pub(super) verdict: Verdict,
    gesture: Option<Gesture>,
    /// Each state with its count of rows added above, and which of them is the present one.
    states: Vec<(Snapshot, isize)>,
    present: usize,
}

struct Gesture {
    /// The draft as the stroke found it.
    before: Draft,
    kind: Kind,
    /// `None` carries a piece.
    tool: Option<Tool>,
    from: Cell,
    last: Cell,
}

impl Editor {
    pub fn new(document: Document) -> Self {
        let size = document.draft.size();
        Self {
            level: document.draft.to_level().map(Arc::new),
            broken: None,
            brush: Kind::Wall,
            tool: Tool::Pencil,
            cursor: Cell::new(size.height / 2, size.width / 2),
            shows_cursor: false,
            typing: None,
            revision: 0,
            commits: 0,
            verdict: Verdict::default(),
            gesture: None,
            states: vec![(Snapshot::of(&document.draft, None), document.rows_above)],
            present: 0,
            document,
        }
    }

    pub fn draft(&self) -> &Draft {
        &self.document.draft
    }

    /// Changes the draft. It is not a step of undo until it is committed.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Draft)) {
        change(&mut self.document.draft);
        let size = self.draft().size();
        self.cursor = Cell::new(
            usize::from(self.cursor.row).min(size.height - 1),
            usize::from(self.cursor.col).min(size.width - 1),
        );
        self.level = self.draft().to_level().map(Arc::new);
        self.revision += 1;
    }

    /// Ends the stroke under way, and makes all that has changed one step of undo.
    pub(super) fn commit(&mut self) {
        self.gesture = None;
        let state = (Snapshot::of(self.draft(), Some(&self.states[self.present].0)), self.document.rows_above);
        if state != self.states[self.present] {
            self.states.truncate(self.present + 1);
            self.states.push(state);
            (self.present, self.commits) = (self.present + 1, self.commits + 1);
        }
    }

    pub(super) fn can_step(&self, step: isize) -> bool {
        self.present.checked_add_signed(step).is_some_and(|index| index < self.states.len())
    }

    /// Undoes with -1, and redoes with 1.
    pub fn step(&mut self, step: isize) {
        self.commit();
        if self.can_step(step) {
            (self.present, self.commits) = (self.present.wrapping_add_signed(step), self.commits + 1);
            let (draft, rows_above) = (self.states[self.present].0.draft(), self.states[self.present].1);
            self.document.rows_above = rows_above;
            self.change(|old| *old = draft);
        }
    }

    /// Moves one edge out by `by` cells, or in, as far as the limits allow.
    pub fn resize(&mut self, edge: Direction, by: isize) {
        self.commit();
        let old = self.draft().size();
        let side = |side: usize| side.saturating_add_signed(by).clamp(1, Purpose::Drawing.side());
        let size = if matches!(edge, Direction::Up | Direction::Down) {
            Size::new(old.width, side(old.height))
        } else {
            Size::new(side(old.width), old.height)
        };
        let rows = if edge == Direction::Up { size.height as isize - old.height as isize } else { 0 };
        let cols = if edge == Direction::Left { size.width as isize - old.width as isize } else { 0 };
        self.document.rows_above += rows;
        self.change(|draft| *draft = draft.resized(size, rows, cols));
        self.commit();
    }

    /// Whether a stroke has begun and not ended.
    pub(super) fn is_stroking(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn stroke(&mut self, stroke: Stroke) {
        match stroke {
            Stroke::Begin { cell, erase } => {
                self.commit();
                self.gesture = Some(self.grasp(cell, erase));
                self.extend(cell);
            }
            Stroke::To(cell) if self.gesture.as_ref().is_some_and(|gesture| gesture.last != cell) => self.extend(cell),
            Stroke::To(_) => {}
            Stroke::End => self.commit(),
        }
    }

    /// Pressing on a person or a ghost picks them up, and a person's brush fetches that person.
    fn grasp(&self, cell: Cell, erase: bool) -> Gesture {
        let (mut before, brush) = (self.draft().clone(), if erase { Kind::Floor } else { self.brush });
        let carried = match (before.get(cell), brush) {
            (person @ Kind::Start(..), _) if !erase => Some(person),
            (Kind::Ghost, _) if brush != Kind::Floor && self.tool == Tool::Pencil => Some(Kind::Ghost),
            (_, Kind::Start(person, _)) => {
                let kind = Kind::Start(person, before.style());
                before.find(kind).collect::<Vec<_>>().into_iter().for_each(|old| before.set(old, Kind::Floor));
                Some(kind)
            }
            _ => None,
        };
        if carried == Some(before.get(cell)) || erase && matches!(before.get(cell), Kind::Start(..)) {
            before.set(cell, Kind::Floor);
        }
        Gesture {
            kind: carried.unwrap_or(brush),
            tool: carried.is_none().then_some(if erase { Tool::Pencil } else { self.tool }),
            from: cell,
            last: cell,
            before,
        }
    }

    fn extend(&mut self, to: Cell) {
        let Some(mut gesture) = self.gesture.take_if(|gesture| gesture.before.size().contains(to)) else { return };
        let Gesture { before, kind, tool, from, last } = &mut gesture;
        self.change(|draft| match *tool {
            // One piece is not put down on another.
            None if !matches!(before.get(to), Kind::Floor | Kind::Wall) && to != *from
                || matches!(before.get(to), Kind::Start(..)) => {}
            None => {
                draft.clone_from(before);
                draft.set(to, *kind);
            }
            Some(Tool::Pencil) => {
                Tool::Pencil.apply(before, *kind, *last, to);
                draft.clone_from(before);
            }
            Some(tool) => {
                draft.clone_from(before);
                tool.apply(draft, *kind, *from, to);
            }
        });
        (gesture.last, self.cursor) = (to, to);
        self.gesture = Some(gesture);
    }

    /// Whether the stroke under way is one that a single press completes.
    pub(super) fn is_dab(&self) -> bool {
        self.gesture.as_ref().is_some_and(|gesture| match gesture.tool {
            Some(tool) => matches!(tool, Tool::Pencil | Tool::Fill),
            None => matches!(self.brush, Kind::Start(..)),
        })
    }
}
