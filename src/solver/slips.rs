//! Where a game went wrong.

use serde::{Deserialize, Serialize};

use super::{Cancel, Cancelled, Search};
use crate::level::Level;
use crate::rules::{Haunting, Position};

/// Each is a move's number from 1, or 0 if it was so from the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slips {
    /// The move after which the game could still be won, but no longer at par.
    pub par_lost: Option<usize>,
    /// The move after which it could not be won at all.
    pub game_lost: Option<usize>,
}

/// `positions` are a game's start and what each move led to. The best turn to meet never falls from one to the next,
/// so both slips are found by halving.
pub fn slips(level: &Level, haunting: &Haunting, positions: &[Position], cancel: &Cancel) -> Result<Slips, Cancelled> {
    let best =
        |position: &Position| Search::among(level, haunting.clone(), cancel).starting_at(*position).par().ok()?;
    let par = positions.first().and_then(best);
    let winnable = positions.partition_point(|position| best(position).is_some());
    let at_par = positions[..winnable].partition_point(|position| best(position) == par);
    cancel.check()?;
    Ok(Slips {
        par_lost: (at_par < winnable).then_some(at_par),
        game_lost: (winnable < positions.len()).then_some(winnable),
    })
}
