//! A stroke on the map, from press to release.

use super::tools::{Mirror, Tool};
use crate::level::{Area, Cell, Draft, Kind};

pub struct Gesture {
    /// The draft as the stroke found it, without what it carries.
    before: Draft,
    manner: Manner,
    from: Cell,
    pub last: Cell,
}

enum Manner {
    /// A person or a ghost.
    Carry(Kind),
    Paint {
        tool: Tool,
        kind: Kind,
        mirror: Mirror,
    },
    Select,
    /// What was in the selection, and where that was.
    Move(Box<Draft>, Area),
}

impl Gesture {
    /// Erasing takes a person only if it begins on them.
    pub fn erasing(draft: &Draft, cell: Cell, mirror: Mirror) -> Self {
        let mut before = draft.clone();
        if matches!(before.get(cell), Kind::Start(..)) {
            before.set(cell, Kind::Floor);
        }
        Self { before, manner: Manner::Paint { tool: Tool::Pencil, kind: Kind::Floor, mirror }, from: cell, last: cell }
    }

    /// Pressing on a person or a ghost picks them up, and a person's brush fetches that person.
    pub fn painting(draft: &Draft, cell: Cell, brush: Kind, tool: Tool, mirror: Mirror) -> Self {
        let mut before = draft.clone();
        let pressed = before.get(cell);
        let lifts_ghost =
            matches!(pressed, Kind::Ghost | Kind::Sleeper) && brush != Kind::Floor && tool == Tool::Pencil;
        let manner = if lifts_ghost || matches!(pressed, Kind::Start(..)) {
            before.set(cell, Kind::Floor);
            Manner::Carry(pressed)
        } else if let Kind::Start(person, _) = brush {
            let kind = Kind::Start(person, before.style());
            for old in draft.find(kind) {
                before.set(old, Kind::Floor);
            }
            Manner::Carry(kind)
        } else {
            Manner::Paint { tool, kind: brush, mirror }
        };
        Self { before, manner, from: cell, last: cell }
    }

    /// Pressing in the selection picks that up.
    pub fn selecting(draft: &Draft, cell: Cell, selection: Option<Area>) -> Self {
        let mut before = draft.clone();
        let manner = match selection.filter(|area| area.contains(cell)) {
            Some(area) => {
                before.clear(area);
                Manner::Move(draft.part(area).into(), area)
            }
            None => Manner::Select,
        };
        Self { before, manner, from: cell, last: cell }
    }

    /// Whether a key's press is the whole of it, with this brush.
    pub fn has_one_end(&self, brush: Kind) -> bool {
        match self.manner {
            Manner::Paint { tool, .. } => matches!(tool, Tool::Pencil | Tool::Fill),
            Manner::Carry(_) => matches!(brush, Kind::Start(..)),
            Manner::Select | Manner::Move(..) => false,
        }
    }

    pub fn can_reach(&self, cell: Cell) -> bool {
        self.before.size().contains(cell)
    }

    /// Takes it on to a cell, and gives what is then selected.
    pub fn extend(&mut self, to: Cell, draft: &mut Draft) -> Option<Area> {
        let last = std::mem::replace(&mut self.last, to);
        match &self.manner {
            Manner::Carry(kind) if self.can_put_down(to) => {
                draft.clone_from(&self.before);
                draft.set(to, *kind);
            }
            Manner::Carry(_) => {}
            // A pencil's marks add up.
            &Manner::Paint { tool: Tool::Pencil, kind, mirror } => {
                Tool::Pencil.apply(&mut self.before, kind, mirror, last, to);
                draft.clone_from(&self.before);
            }
            &Manner::Paint { tool, kind, mirror } => {
                draft.clone_from(&self.before);
                tool.apply(draft, kind, mirror, self.from, to);
            }
            Manner::Select => return Some(Area::between(self.from, to)),
            Manner::Move(part, area) => {
                let moved = |own: u16, from: u16, to: u16| own as isize + to as isize - from as isize;
                let (row, col) =
                    (moved(area.corner.row, self.from.row, to.row), moved(area.corner.col, self.from.col, to.col));
                let area = area.placed(row, col, self.before.size())?;
                draft.clone_from(&self.before);
                draft.stamp(part, area.corner);
                return Some(area);
            }
        }
        None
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
