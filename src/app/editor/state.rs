//! The draft being edited, the stroke under way, and undo.

use std::sync::Arc;

use bevy::prelude::*;

use super::fields::Property;
use super::tools::Tool;
use crate::app::game::board::Brushing;
use crate::level::{Cell, Direction, Draft, Error, Fault, Fingerprint, Kind, Level, Purpose, Scenery, Size, Snapshot};
use crate::store::Document;

#[derive(Resource)]
pub struct Editor {
    pub(super) document: Document,
    /// What the draft makes now.
    pub(super) level: Result<Arc<Level>, Vec<Fault>>,
    /// Why its file cannot be read now.
    pub(super) broken: Option<Error>,
    /// The scenery while the draft names none. It does not follow the map, or it would change with every stroke.
    any_scenery: Scenery,
    pub(super) brush: Kind,
    pub(super) tool: Tool,
    pub(super) cursor: Cell,
    /// Whether the keyboard's cursor is in use.
    pub(super) shows_cursor: bool,
    /// The field being typed in, with its text.
    pub(super) typing: Option<(Property, String)>,
    /// Counts changes to the draft, and those that are finished.
    pub(super) revision: u64,
    pub(super) commits: u64,
    gesture: Option<Gesture>,
    /// What undo and redo go through, and which of them is the present one.
    versions: Vec<Version>,
    present: usize,
}

#[derive(PartialEq)]
struct Version {
    snapshot: Snapshot,
    /// Rows added at the top since the file was opened.
    rows_above: isize,
}

struct Gesture {
    /// The draft as the stroke found it.
    before: Draft,
    kind: Kind,
    manner: Manner,
    from: Cell,
    last: Cell,
}

#[derive(Clone, Copy)]
enum Manner {
    /// It carries a person or a ghost.
    Carry,
    Paint(Tool),
}

impl Editor {
    pub fn new(document: Document) -> Self {
        let size = document.draft.size();
        let level = document.draft.to_level().map(Arc::new);
        let any_scenery =
            Scenery::choose(None, None, level.as_ref().map(|level| level.fingerprint()).unwrap_or_default());
        Self {
            level,
            any_scenery,
            broken: None,
            brush: Kind::Wall,
            tool: Tool::Pencil,
            cursor: Cell::new(size.height / 2, size.width / 2),
            shows_cursor: false,
            typing: None,
            revision: 0,
            commits: 0,
            gesture: None,
            versions: vec![Version { snapshot: Snapshot::of(&document.draft, None), rows_above: document.rows_above }],
            present: 0,
            document,
        }
    }

    pub fn draft(&self) -> &Draft {
        &self.document.draft
    }

    pub(super) fn scenery(&self) -> Scenery {
        self.draft().scenery.unwrap_or(self.any_scenery)
    }

    /// Names the scenery that is this many further on. Between the last and the first, it names none.
    pub(super) fn step_scenery(&mut self, by: isize) {
        let choices: Vec<_> = Scenery::all().map(Some).chain([None]).collect();
        let at = self.draft().scenery.map_or(choices.len() - 1, Scenery::index);
        let chosen = choices[(at as isize + by).rem_euclid(choices.len() as isize) as usize];
        self.commit();
        self.change(|draft| draft.scenery = chosen);
        self.commit();
    }

    /// Which puzzle the draft is, if it is a level.
    pub(super) fn puzzle(&self) -> Option<Fingerprint> {
        self.level.as_ref().ok().map(|level| level.fingerprint())
    }

    /// Changes the draft. It is not a step of undo until it is committed.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Draft)) {
        change(&mut self.document.draft);
        let size = self.draft().size();
        self.cursor.row = self.cursor.row.min(size.height as u16 - 1);
        self.cursor.col = self.cursor.col.min(size.width as u16 - 1);
        self.level = self.draft().to_level().map(Arc::new);
        self.revision += 1;
    }

    /// Ends the stroke under way, and makes all that has changed one step of undo.
    pub(super) fn commit(&mut self) {
        self.gesture = None;
        let last = &self.versions[self.present];
        let snapshot = Snapshot::of(self.draft(), Some(&last.snapshot));
        let version = Version { snapshot, rows_above: self.document.rows_above };
        if version != *last {
            self.versions.truncate(self.present + 1);
            self.versions.push(version);
            self.present += 1;
            self.commits += 1;
        }
    }

    /// Puts its file's new content in the draft's place, as one step of undo.
    pub(super) fn take_document(&mut self, document: Document) {
        self.commit();
        self.document = document;
        self.typing = None;
        self.change(|_| {});
        self.commit();
    }

    pub(super) fn can_undo(&self) -> bool {
        self.present > 0
    }

    pub(super) fn can_redo(&self) -> bool {
        self.present + 1 < self.versions.len()
    }

    pub(super) fn undo(&mut self) {
        self.commit();
        if self.can_undo() {
            self.go_to(self.present - 1);
        }
    }

    pub(super) fn redo(&mut self) {
        self.commit();
        if self.can_redo() {
            self.go_to(self.present + 1);
        }
    }

    fn go_to(&mut self, version: usize) {
        self.present = version;
        self.commits += 1;
        self.document.rows_above = self.versions[version].rows_above;
        let restored = self.versions[version].snapshot.draft();
        self.change(|draft| *draft = restored);
    }

    /// Moves one edge out by `by` cells, or in, as far as the limits allow.
    pub(super) fn resize(&mut self, edge: Direction, by: isize) {
        self.commit();
        let old = self.draft().size();
        let moved = |side: usize| side.saturating_add_signed(by).clamp(1, Purpose::Drawing.side());
        let size = match edge {
            Direction::Up | Direction::Down => Size::new(old.width, moved(old.height)),
            Direction::Left | Direction::Right => Size::new(moved(old.width), old.height),
        };
        let rows = if edge == Direction::Up { size.height as isize - old.height as isize } else { 0 };
        let cols = if edge == Direction::Left { size.width as isize - old.width as isize } else { 0 };
        self.document.rows_above += rows;
        self.change(|draft| *draft = draft.resized(size, rows, cols));
        self.commit();
    }

    pub(super) fn move_cursor(&mut self, way: Direction) {
        if self.draft().size().contains(self.cursor.toward(way)) {
            self.cursor = self.cursor.toward(way);
        }
        self.shows_cursor = true;
        self.stroke(Brushing::To(self.cursor));
    }

    /// Ends the stroke under way, or else begins one. That is over at once unless it has two ends.
    pub(super) fn paint_at_cursor(&mut self, erase: bool) {
        if self.is_stroking() {
            return self.commit();
        }
        self.shows_cursor = true;
        self.stroke(Brushing::Begin { cell: self.cursor, erase });
        let is_over = self.gesture.as_ref().is_some_and(|gesture| match gesture.manner {
            Manner::Paint(tool) => matches!(tool, Tool::Pencil | Tool::Fill),
            Manner::Carry => matches!(self.brush, Kind::Start(..)),
        });
        if is_over {
            self.commit();
        }
    }

    /// Whether a stroke has begun and not ended.
    pub(super) fn is_stroking(&self) -> bool {
        self.gesture.is_some()
    }

    pub(super) fn stroke(&mut self, stroke: Brushing) {
        match stroke {
            Brushing::Begin { cell, erase } => {
                self.commit();
                self.gesture = Some(if erase { self.begin_erasing(cell) } else { self.begin_painting(cell) });
                self.extend(cell);
            }
            Brushing::To(cell) if self.gesture.as_ref().is_some_and(|gesture| gesture.last != cell) => {
                self.extend(cell)
            }
            Brushing::To(_) => {}
            Brushing::End => self.commit(),
            Brushing::Cancel => {
                if self.gesture.take().is_some() {
                    self.go_to(self.present);
                }
            }
        }
    }

    /// Erasing takes a person only if it begins on them.
    fn begin_erasing(&self, cell: Cell) -> Gesture {
        let mut before = self.draft().clone();
        if matches!(before.get(cell), Kind::Start(..)) {
            before.set(cell, Kind::Floor);
        }
        Gesture { before, kind: Kind::Floor, manner: Manner::Paint(Tool::Pencil), from: cell, last: cell }
    }

    /// Pressing on a person or a ghost picks them up, and a person's brush fetches that person.
    fn begin_painting(&self, cell: Cell) -> Gesture {
        let mut before = self.draft().clone();
        let pressed = before.get(cell);
        let lifts_ghost =
            matches!(pressed, Kind::Ghost | Kind::Sleeper) && self.brush != Kind::Floor && self.tool == Tool::Pencil;
        let (kind, manner) = if lifts_ghost || matches!(pressed, Kind::Start(..)) {
            before.set(cell, Kind::Floor);
            (pressed, Manner::Carry)
        } else if let Kind::Start(person, _) = self.brush {
            let kind = Kind::Start(person, before.style());
            for old in self.draft().find(kind) {
                before.set(old, Kind::Floor);
            }
            (kind, Manner::Carry)
        } else {
            (self.brush, Manner::Paint(self.tool))
        };
        Gesture { before, kind, manner, from: cell, last: cell }
    }

    fn extend(&mut self, to: Cell) {
        let Some(mut gesture) = self.gesture.take_if(|gesture| gesture.before.size().contains(to)) else { return };
        self.change(|draft| gesture.extend(to, draft));
        self.cursor = to;
        self.gesture = Some(gesture);
    }
}

impl Gesture {
    fn extend(&mut self, to: Cell, draft: &mut Draft) {
        match self.manner {
            Manner::Carry if self.can_put_down(to) => {
                draft.clone_from(&self.before);
                draft.set(to, self.kind);
            }
            Manner::Carry => {}
            // A pencil's marks add up.
            Manner::Paint(Tool::Pencil) => {
                Tool::Pencil.apply(&mut self.before, self.kind, self.last, to);
                draft.clone_from(&self.before);
            }
            Manner::Paint(tool) => {
                draft.clone_from(&self.before);
                tool.apply(draft, self.kind, self.from, to);
            }
        }
        self.last = to;
    }

    /// One piece is not put down on another, except where the stroke began, and never on a person.
    fn can_put_down(&self, cell: Cell) -> bool {
        match self.before.get(cell) {
            Kind::Floor | Kind::Wall => true,
            Kind::Start(..) => false,
            _ => cell == self.from,
        }
    }
}
