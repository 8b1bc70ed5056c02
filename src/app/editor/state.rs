//! The draft being edited, the stroke under way, and undo.

use std::sync::Arc;

use bevy::prelude::*;

use super::fields::Property;
use super::gesture::Gesture;
use super::tools::{Mirror, Tool};
use crate::app::game::board::Brushing;
use crate::level::{
    Area, Cell, Direction, Draft, Error, Fault, Fingerprint, Kind, Level, Purpose, RowOrigins, Scenery, Size, Snapshot,
};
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
    pub(super) mirror: Mirror,
    pub(super) selection: Option<Area>,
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
    rows: RowOrigins,
}

impl Editor {
    /// It is drawn as `scenery` for as long as it names none.
    pub fn new(document: Document, scenery: Option<Scenery>) -> Self {
        let size = document.draft.size();
        let level = document.draft.to_level().map(Arc::new);
        let any_scenery = Scenery::choose(scenery, None, level.as_ref().map_or_default(|level| level.fingerprint()));
        Self {
            level,
            any_scenery,
            broken: None,
            brush: Kind::Wall,
            tool: Tool::Pencil,
            mirror: Mirror::Off,
            selection: None,
            cursor: Cell::new(size.height / 2, size.width / 2),
            shows_cursor: false,
            typing: None,
            revision: 0,
            commits: 0,
            gesture: None,
            versions: vec![Version { snapshot: Snapshot::of(&document.draft, None), rows: document.rows.clone() }],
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
        self.edit(|draft| draft.scenery = chosen);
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
        self.selection.take_if(|area| !size.contains(area.last()));
        self.level = self.draft().to_level().map(Arc::new);
        self.revision += 1;
    }

    /// Changes the draft, as one step of undo.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Draft)) {
        self.commit();
        self.change(change);
        self.commit();
    }

    /// Ends the stroke under way, and makes all that has changed one step of undo.
    pub(super) fn commit(&mut self) {
        self.gesture = None;
        let last = &self.versions[self.present];
        let snapshot = Snapshot::of(self.draft(), Some(&last.snapshot));
        let version = Version { snapshot, rows: self.document.rows.clone() };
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
        self.document.rows = self.versions[version].rows.clone();
        self.selection = None;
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
        self.selection = None;
        self.document.rows.insert(0, rows.max(0).unsigned_abs());
        self.document.rows.remove(0..rows.min(0).unsigned_abs());
        self.document.rows.remove(size.height..usize::MAX);
        self.change(|draft| *draft = draft.resized(size, rows, cols));
        self.commit();
    }

    pub(super) fn take_tool(&mut self, tool: Tool) {
        self.commit();
        self.tool = tool;
        self.selection = None;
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
        if self.gesture.as_ref().is_some_and(|gesture| gesture.has_one_end(self.brush)) {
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
                self.gesture = Some(match self.tool {
                    _ if erase => Gesture::erasing(self.draft(), cell, self.mirror),
                    Tool::Select => Gesture::selecting(self.draft(), cell, self.selection),
                    tool => Gesture::painting(self.draft(), cell, self.brush, tool, self.mirror),
                });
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

    fn extend(&mut self, to: Cell) {
        let Some(mut gesture) = self.gesture.take_if(|gesture| gesture.can_reach(to)) else { return };
        let mut selection = None;
        self.change(|draft| selection = gesture.extend(to, draft));
        self.selection = selection;
        self.cursor = to;
        self.gesture = Some(gesture);
    }
}
