//! The one place that chooses how a level is searched.

use crate::level::{Kind, Level};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Each person by themselves: the flood, and on a large board the sweep before it.
    Flood,
    /// The two together, as pairs of cells.
    Pairs,
    /// Every position, by the rules alone. It is far slower, and right for anything.
    General,
}

impl Method {
    /// The fastest that is right for every kind of cell in the level.
    pub fn for_level(level: &Level) -> Self {
        let fast_paths = [Self::Flood, Self::Pairs];
        let is_right = |method: &Self| level.piece_kinds().all(|kind| method.handles(kind));
        fast_paths.into_iter().find(is_right).unwrap_or(Self::General)
    }

    fn handles(self, kind: Kind) -> bool {
        match kind {
            // A plate does nothing without a door.
            Kind::Floor | Kind::Wall | Kind::Ghost | Kind::Start(..) | Kind::Plate(_) => true,
            Kind::Door(_) | Kind::Sleeper | Kind::Creak => self != Self::Flood,
        }
    }
}
