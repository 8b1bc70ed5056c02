//! Who cannot get off the stripes, and which ghost has caught whom.

use bevy::prelude::*;

use super::Stage;
use crate::app::game::sim::Live;
use crate::level::Cell;
use crate::rules::Position;
use crate::solver::cornered;

/// Each pair is for M and for G.
#[derive(Default)]
pub struct Peril {
    /// The position and the revision of the haunting that it was worked out for.
    known_for: Option<(Position, u32)>,
    pub cornered: [bool; 2],
    pub culprits: [Option<Cell>; 2],
}

pub(super) fn follow(live: Live, mut stage: ResMut<Stage>) {
    let (referee, position) = (live.game.referee(), live.position());
    let known_for = Some((position, live.game.haunting_revision));
    if stage.peril.known_for != known_for {
        let culprit = |cell| referee.haunts(position, cell).then(|| referee.culprit(position, cell)).flatten();
        stage.peril =
            Peril { known_for, cornered: cornered(&referee, position), culprits: position.cells.map(culprit) };
    }
}
