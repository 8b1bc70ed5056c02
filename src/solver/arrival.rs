//! When one person could be on a cell, and whether they can still get off the stripes.

use foldhash::HashSet;

use serde::{Deserialize, Serialize};

use super::reach::{explore, way_to};
use super::{Cancel, Cancelled, reachable};
use crate::level::{Cell, Person};
use crate::rules::{Move, Outcome, Position, Referee};

/// The earliest that someone can step onto a cell alive, if no more sleepers are woken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrival {
    pub turn: u32,
    /// Whether to be that early takes a door that is shut now.
    pub needs_door: bool,
    /// Whether it takes a creaky board on the way.
    pub creaks: bool,
    /// If it takes either, the turn by a way that takes neither, if there is one.
    pub otherwise: Option<u32>,
}

/// One person's walk at full speed. The haunting only grows, so no slower walk gets anywhere that this does not.
struct Walk<'a> {
    referee: &'a Referee<'a>,
    position: Position,
    person: Person,
    target: Cell,
    cancel: &'a Cancel,
}

impl Walk<'_> {
    /// The turn on which the person takes their step with this number, from 1.
    fn turn_of_step(&self, number: u32) -> Option<u32> {
        let later = number.saturating_sub(self.position.steps_left[self.person].into());
        let a_turn = u32::from(self.referee.level.rules.steps[self.person]);
        (a_turn > 0).then(|| self.position.turn.saturating_add(later.div_ceil(a_turn)))
    }

    fn is_shut(&self, from: Cell, to: Cell) -> bool {
        let mut position = self.position;
        position.cells[self.person] = from;
        position.may_enter(&self.referee.level.board, to).is_err()
    }

    fn creaks(&self, cell: Cell) -> bool {
        cell != self.target && self.position.woken.roused_from(&self.referee.level.board, cell).next().is_some()
    }

    /// The earliest arrival, perhaps through shut doors and perhaps over creaky boards.
    fn earliest(&self, may_need_door: bool, may_creak: bool) -> Option<Arrival> {
        let start = self.position.cells[self.person];
        let mut is_found = start == self.target;
        let ways = explore(start, usize::MAX, |(from, steps), to| {
            let is_alive =
                |turn| [from, to].iter().all(|&cell| !self.referee.haunts(Position { turn, ..self.position }, cell));
            let may_step = !is_found
                && self.cancel.check().is_ok()
                && self.referee.level.board.is_open(to)
                && (may_need_door || !self.is_shut(from, to))
                && (may_creak || !self.creaks(to))
                && self.turn_of_step(steps + 1).is_some_and(is_alive);
            is_found |= may_step && to == self.target;
            may_step
        });
        let mut arrival = Arrival { turn: self.position.turn, needs_door: false, creaks: false, otherwise: None };
        let mut cell = start;
        for (way, number) in way_to(&ways, self.target)?.into_iter().zip(1..) {
            let next = cell.toward(way);
            arrival.turn = self.turn_of_step(number)?;
            arrival.needs_door |= self.is_shut(cell, next);
            arrival.creaks |= self.creaks(next);
            cell = next;
        }
        Some(arrival)
    }
}

/// When the person could be on the cell, if they ever could. Of ways that are as early, it takes the plainest.
pub fn arrival(
    referee: &Referee,
    position: Position,
    person: Person,
    target: Cell,
    cancel: &Cancel,
) -> Result<Option<Arrival>, Cancelled> {
    if !referee.level.board.is_open(target) || referee.haunts(position, target) {
        return Ok(None);
    }
    let walk = Walk { referee, position, person, target, cancel };
    let mut earliest = walk.earliest(true, true);
    if let Some(any) = earliest.filter(|any| any.needs_door || any.creaks) {
        let plain = walk.earliest(false, false);
        let half_plain =
            [(true, false), (false, true)].into_iter().filter_map(|(door, creak)| walk.earliest(door, creak));
        let plainest = plain.into_iter().chain(half_plain).find(|other| other.turn == any.turn).unwrap_or(any);
        earliest =
            Some(Arrival { otherwise: plain.map(|plain| plain.turn).filter(|&turn| turn > any.turn), ..plainest });
    }
    cancel.check()?;
    Ok(earliest)
}

/// For each person, whether the next spread catches them whatever the two do with this turn's steps. If either could be
/// saved but never both, it holds for whoever is on the stripes now.
pub fn cornered(referee: &Referee, position: Position) -> [bool; 2] {
    let doomed_at = |position: Position| position.cells.map(|cell| referee.is_doomed(position, cell));
    let mut cornered = doomed_at(position);
    if cornered == [false; 2] || referee.outcome(position) != Outcome::Playing {
        return [false; 2];
    }
    if !referee.level.board.ties_people() {
        // With up to a hundred steps each, they are followed apart.
        let [his, hers] = Person::BOTH
            .map(|person| HashSet::from_iter(reachable(referee, position, person).chain([position.cells[person]])));
        let is_stuck = |cells: &HashSet<Cell>| cells.iter().all(|&cell| referee.is_doomed(position, cell));
        return if his.is_disjoint(&hers) { [is_stuck(&his), is_stuck(&hers)] } else { [false; 2] };
    }
    let mut seen = HashSet::from_iter([position]);
    let mut waiting = vec![position];
    while let Some(before) = waiting.pop() {
        let steps = Move::all().filter(|&next| next != Move::EndTurn);
        for after in steps.filter_map(|step| before.after(&referee.level.board, step).ok()) {
            match referee.outcome(after) {
                Outcome::Met => return [false; 2],
                Outcome::Playing if doomed_at(after) == [false; 2] => return [false; 2],
                Outcome::Playing if seen.insert(after) => {
                    for person in Person::BOTH {
                        cornered[person] &= doomed_at(after)[person];
                    }
                    waiting.push(after);
                }
                Outcome::Playing | Outcome::Caught(_) => {}
            }
        }
    }
    if cornered == [false; 2] { doomed_at(position) } else { cornered }
}
