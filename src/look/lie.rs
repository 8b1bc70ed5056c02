//! How a board lies on the screen.

use crate::level::Direction;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lie {
    #[default]
    AsWritten,
    /// A quarter turn clockwise, so that its first row is on the right.
    Turned,
}

impl Lie {
    /// Where a way on the board points on the screen.
    pub fn on_screen(self, way: Direction) -> Direction {
        match (self, way) {
            (Self::AsWritten, way) => way,
            (Self::Turned, Direction::Up) => Direction::Right,
            (Self::Turned, Direction::Right) => Direction::Down,
            (Self::Turned, Direction::Down) => Direction::Left,
            (Self::Turned, Direction::Left) => Direction::Up,
        }
    }

    /// Where a way on the screen leads on the board.
    pub fn on_board(self, way: Direction) -> Direction {
        match self {
            Self::AsWritten => way,
            Self::Turned => self.on_screen(way).opposite(),
        }
    }
}
