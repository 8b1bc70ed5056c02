//! Questions about all the ways to meet, not only the best one.

use serde::{Deserialize, Serialize};

use super::flood::{Flood, Observer};
use super::general::{Gait, General};
use super::method::Method;
use super::pairs::{Pairs, Turn};
use super::{Cancelled, Phase, Search};
use crate::level::blocks::Patch;
use crate::level::{Cell, Kind, Person};

/// The last turn on which some cell that both can reach is not haunted by the ghosts that start awake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Deadline {
    Turn(u32),
    /// Nothing spreads.
    Never,
}

impl Deadline {
    pub fn turn(self) -> Option<u32> {
        match self {
            Self::Turn(turn) => Some(turn),
            Self::Never => None,
        }
    }
}

/// What a solvable level allows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Survey {
    pub par: u32,
    /// Every cell on which they can meet at par, in reading order.
    pub meeting_cells: Vec<Cell>,
    pub deadline: Deadline,
}

/// Visits each cell when the second of the two reaches it.
struct Shared<Visit>(Visit);

impl<Visit: FnMut(Patch)> Observer for Shared<Visit> {
    const GOES_ON: bool = true;

    fn layer(&mut self, flood: &Flood, _: u32, phase: Phase) {
        if let Phase::Step { person, .. } = phase {
            flood.shared_patches(person).for_each(&mut self.0);
        }
    }
}

impl Search<'_> {
    /// Par and every cell on which they can meet then. The search must start from a game that is not over.
    pub fn meeting_cells(&self) -> Result<Option<(u32, Vec<Cell>)>, Cancelled> {
        Ok(match self.method {
            Method::Flood => {
                let Some(par) = self.par()? else { return Ok(None) };
                let grid = self.level.board.grid();
                let mut cells = Vec::new();
                Flood::new(self).run(par, &mut Shared(|patch| cells.extend(grid.cells(patch))))?;
                cells.sort_unstable();
                Some((par, cells))
            }
            Method::Pairs => Pairs::new(self, Gait::Free).meet()?.map(|meeting| (meeting.turn, meeting.cells())),
            Method::General => {
                let meetings = General::new(self, Gait::Free).earliest_meetings()?;
                meetings.map(|(first, cells)| (first.position.turn, cells))
            }
        })
    }

    pub fn survey(&self) -> Result<Option<Survey>, Cancelled> {
        let Some((par, meeting_cells)) = self.meeting_cells()? else { return Ok(None) };
        Ok(Some(Survey { par, meeting_cells, deadline: self.deadline(par)? }))
    }

    pub fn deadline(&self, par: u32) -> Result<Deadline, Cancelled> {
        Ok(if self.haunting.spreads() { Deadline::Turn(self.last_turn(par)?) } else { Deadline::Never })
    }

    fn last_turn(&self, par: u32) -> Result<u32, Cancelled> {
        let last_safe_turn = |cell: Cell| self.haunting.turn_of(cell).map_or(par, |haunted| haunted - 1);
        let mut last = par;
        match self.method {
            Method::Flood => {
                let grid = self.level.board.grid();
                let outlast = |patch: Patch| {
                    while patch.bits & !self.haunting.block(grid.corner(patch.block), last + 1) != 0 {
                        last += 1;
                    }
                };
                Flood::new(self).run(u32::MAX, &mut Shared(outlast))?;
            }
            Method::Pairs => {
                let mut pairs = Pairs::new(self, Gait::PassingThrough);
                while let Some(meeting) = pairs.meet()? {
                    last = meeting.cells().into_iter().map(last_safe_turn).fold(last, u32::max);
                }
            }
            Method::General => {
                let mut general = General::new(self, Gait::PassingThrough);
                while let Some(meeting) = general.next_meeting(u32::MAX)? {
                    last = last.max(last_safe_turn(meeting.position.cells[Person::M]));
                }
            }
        }
        Ok(last)
    }

    /// Whether some shortest route between the two, measured with doors as floor, wins when walked at full speed.
    pub fn walking_straight_wins(&self) -> Result<bool, Cancelled> {
        let bare = self.level.without(|_, kind| !matches!(kind, Kind::Plate(_)));
        let Some(shortest) = Search::new(&bare, self.cancel).fewest_steps()? else { return Ok(false) };
        let last = self.turn_of_step(shortest);
        match self.method {
            Method::Flood => Ok(self.fewest_steps()? == Some(shortest)),
            Method::Pairs => {
                let search = self.until(last);
                let mut pairs = Pairs::new(&search, Gait::FullSpeed);
                while pairs.allowance.turn < last {
                    if let Turn::Met(meeting) = pairs.next_turn()? {
                        return Ok(
                            (meeting.turn - 1) * self.level.rules.steps_a_turn() + meeting.last_steps == shortest
                        );
                    }
                }
                Ok(false)
            }
            Method::General => {
                let meeting = General::new(self, Gait::FullSpeed).next_meeting(last)?;
                Ok(meeting.is_some_and(|meeting| meeting.steps == shortest))
            }
        }
    }
}
