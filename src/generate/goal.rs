//! What a generated level must be, and how far a candidate is from it.

use std::ops::RangeInclusive;

use super::{Difficulty, Rng, pick};
use crate::analysis::{Analysis, par_without_ghosts};
use crate::level::{Kind, Level, Person, Size};
use crate::rules::{Haunting, Referee};
use crate::solver::{Cancel, Cancelled, Deadline, Search, Survey};

/// What makes a level feel unlike others of its difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motif {
    /// They start near each other, and walk far.
    SoNear,
    /// They meet farther from his start than she began.
    Retreat,
    /// He has to go towards the ghosts.
    Rescue,
    /// Ghosts come from opposite sides.
    Pincer,
    /// Par is the last turn on which they can meet.
    LastMoment,
    /// This person holds a door for the other.
    Holds(Person),
    /// Each holds a door for the other.
    Relay,
}

impl Motif {
    pub const PLAIN: [Self; 5] = [Self::SoNear, Self::Retreat, Self::Rescue, Self::Pincer, Self::LastMoment];
    pub const WITH_DOORS: [Self; 5] =
        [Self::Holds(Person::M), Self::Holds(Person::G), Self::Relay, Self::Retreat, Self::Pincer];

    pub fn adjective(self, rng: &mut Rng) -> &'static str {
        let adjectives = match self {
            Self::SoNear => ["Winding", "Crooked", "Whispering"],
            Self::Retreat => ["Receding", "Far", "Fading"],
            Self::Rescue => ["Perilous", "Darkening", "Sinking"],
            Self::Pincer => ["Narrowing", "Besieged", "Closing"],
            Self::LastMoment => ["Midnight", "Breathless", "Last"],
            Self::Holds(_) => ["Bolted", "Gated", "Patient"],
            Self::Relay => ["Twice-locked", "Trusting", "Interlocking"],
        };
        pick(rng, &adjectives)
    }
}

#[derive(Clone, Debug)]
pub struct Goal {
    pub par: RangeInclusive<u32>,
    /// How many turns the ghosts add to par.
    pub delay: RangeInclusive<u32>,
    pub most_meeting_cells: usize,
    pub motif: Motif,
}

impl Goal {
    pub fn of(difficulty: Difficulty, motif: Motif, size: Size, doors: bool) -> Self {
        // A larger board gets a longer game, so that it is not mostly scenery.
        let longer = ((size.width + size.height) as u32).saturating_sub(34) / 8;
        // With doors, the work of a search grows with about the fourth power of its length.
        let longer = if doors { longer.min(2) } else { longer };
        let (par, delay, most_meeting_cells) = match difficulty {
            Difficulty::Easy => (4..=5, 0..=0, usize::MAX),
            Difficulty::Medium => (5 + longer..=u32::MAX, 1..=2, 4),
            Difficulty::Hard => (7 + longer..=u32::MAX, 3..=u32::MAX, 2),
        };
        let is_cramped = difficulty == Difficulty::Easy && size.area() < 100;
        Self { par: if is_cramped { 3..=5 } else { par }, delay, most_meeting_cells, motif }
    }
}

pub struct Judge<'a> {
    pub cancel: &'a Cancel,
    /// About how many cells have been looked at.
    pub work: u64,
}

/// Each test that a level passes takes it below the cost of any that fails it.
const APART: u32 = 400;
const DOORS_UNNEEDED: u32 = 300;
const LOCKED_OUT: u32 = 200;
const UNSOLVABLE: u32 = 100;

/// The cost of each design note.
const NOTE: u32 = 2;

fn shortfall(value: u32, wanted: &RangeInclusive<u32>) -> u32 {
    wanted.start().saturating_sub(value) + value.saturating_sub(*wanted.end())
}

impl Judge<'_> {
    /// Counts the work of one search of the level.
    fn charge(&mut self, level: &Level) {
        let area = level.size().area() as u64;
        self.work += if level.board.has_doors() { area * area / 24 } else { area };
    }

    fn search<'a>(&'a mut self, level: &'a Level) -> Search<'a> {
        self.charge(level);
        Search::new(level, self.cancel)
    }

    /// 0 for a level that meets the goal. Once the cost is known to be over `bearable`, it may be too low.
    pub fn cost(&mut self, level: &Level, goal: &Goal, bearable: u32) -> Result<u32, Cancelled> {
        if level.board.has_doors() {
            let Some(_) = self.search(&level.without(|_, kind| matches!(kind, Kind::Door(_)))).par()? else {
                return Ok(APART);
            };
            if let Some(par) = self.search(&level.with_doors_walled().without(|_, kind| kind == Kind::Ghost)).par()? {
                return Ok(DOORS_UNNEEDED - par.min(50));
            }
        }
        let par = self.search(level).par()?;
        if par.is_none() && bearable < UNSOLVABLE {
            return Ok(UNSOLVABLE);
        }
        self.charge(level);
        let Some(unhaunted) = par_without_ghosts(level, self.cancel)? else { return Ok(LOCKED_OUT) };
        let Some(par) = par else { return Ok(UNSOLVABLE + unhaunted.min(50)) };
        let mut cost = 4 * shortfall(par, &goal.par) + 8 * shortfall(par - unhaunted, &goal.delay);
        if cost > 0 {
            return Ok((cost + 8).min(UNSOLVABLE - 10));
        }
        let Some(survey) = self.search(level).survey()? else { return Ok(UNSOLVABLE) };
        cost += survey.meeting_cells.len().saturating_sub(goal.most_meeting_cells).min(3) as u32;
        cost += self.slack(&survey).saturating_sub(1).min(3) + self.strays_from(goal.motif, level, &survey)?.min(4);
        if cost > bearable {
            return Ok(cost);
        }
        for person in Person::BOTH
            .into_iter()
            .filter(|&person| level.rules.steps[person.other()] > 0 && level.rules.steps[person] > 0)
        {
            let mut still = level.clone();
            still.rules.steps[person] = 0;
            cost += 2 * u32::from(self.search(&still).par()? == Some(par));
        }
        // Notes take a survey for each piece, so a level with any other flaw is taken to have one.
        if cost > 0 {
            return Ok(cost + NOTE);
        }
        for _ in level.specials() {
            self.charge(level);
        }
        Ok(NOTE * Analysis::of(level, self.cancel)?.notes.len() as u32)
    }

    /// Turns between par and the last turn on which they can meet.
    fn slack(&self, survey: &Survey) -> u32 {
        match survey.deadline {
            Deadline::Turn(last) => last - survey.par,
            Deadline::Never => 0,
        }
    }

    fn strays_from(&mut self, motif: Motif, level: &Level, survey: &Survey) -> Result<u32, Cancelled> {
        let [m, g] = level.starts;
        let meeting = survey.meeting_cells[0];
        let haunting = Haunting::of(level);
        let holders: &[Person] = match &motif {
            Motif::SoNear => return Ok(m.distance(g).saturating_sub(6).div_ceil(2)),
            Motif::Retreat => return Ok((m.distance(g) + 3).saturating_sub(m.distance(meeting)).div_ceil(2)),
            Motif::Rescue => {
                return Ok((haunting.distances.distance(meeting) + 2)
                    .saturating_sub(haunting.distances.distance(m))
                    .div_ceil(2));
            }
            Motif::LastMoment => return Ok(2 * self.slack(survey)),
            Motif::Pincer => {
                let ghosts = level.board.ghosts();
                let apart = ghosts.iter().map(|ghost| ghost.distance(ghosts[0])).max().unwrap_or(0);
                return Ok((level.size().longest_side().min(24) as u32 * 3 / 4).saturating_sub(apart).div_ceil(2));
            }
            Motif::Holds(person) => std::slice::from_ref(person),
            Motif::Relay => &Person::BOTH,
        };
        let moves = self.search(level).solve()?.map(|solution| solution.moves).unwrap_or_default();
        let positions: Vec<_> = Referee { level, haunting: &haunting }.positions(&moves).collect();
        let holds = |person: Person| {
            let door = |position: &crate::rules::Position| level.board.door(position.cells[person.other()]);
            positions
                .iter()
                .any(|position| door(position).is_some() && door(position) == level.board.plate(position.cells[person]))
        };
        Ok(2 * holders.iter().filter(|&&person| !holds(person)).count() as u32)
    }
}
