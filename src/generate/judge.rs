//! How far a candidate is from its goal.

use std::ops::RangeInclusive;

use super::goal::{Goal, Motif};
use crate::analysis::notes;
use crate::level::{Kind, Level, Person};
use crate::rules::{Haunting, Idea, Ideas, Position, Referee};
use crate::solver::{Cancel, Cancelled, Deadline, MOST_IDEAS_WORK, Search, Survey};

pub struct Judge<'a> {
    pub cancel: &'a Cancel,
    /// About how many cells have been looked at.
    pub work: u64,
}

/// Each test that a level passes takes it below the cost of any that fails it.
const APART: u32 = 400;
const UNHURRIED: u32 = 320;
const DOORS_UNNEEDED: u32 = 300;
const LOCKED_OUT: u32 = 200;
const UNSOLVABLE: u32 = 100;

/// A level that misses its par, its delay or its ideas costs at least this, which no lesser flaws add up to.
pub const OFF_TARGET: u32 = 8;
/// The cost of each idea that is missing.
const IDEA: u32 = 4;
/// The cost of each design note.
const NOTE: u32 = 2;

/// A tenth of what all of a level's ideas may take, so that those of a generated level are always found.
const MOST_WORK_A_BAN: u64 = MOST_IDEAS_WORK / 10;

fn shortfall(value: u32, wanted: &RangeInclusive<u32>) -> u32 {
    wanted.start().saturating_sub(value) + value.saturating_sub(*wanted.end())
}

impl Judge<'_> {
    /// Counts the work of one search of the level.
    fn charge(&mut self, level: &Level) {
        let area = level.size().area() as u64;
        self.work += if level.board.ties_people() { area * area / 24 } else { area };
    }

    fn search<'a>(&'a mut self, level: &'a Level) -> Search<'a> {
        self.charge(level);
        Search::new(level, self.cancel)
    }

    /// 0 for a level that meets the goal. Once the cost is known to be over `bearable`, it may be too low.
    pub fn cost(&mut self, level: &Level, goal: &Goal, bearable: u32) -> Result<u32, Cancelled> {
        if let Some(cost) = self.cost_of_layout(level, goal)? {
            return Ok(cost);
        }
        let par = self.search(level).par()?;
        let least = match par.map(|par| shortfall(par, &goal.par)) {
            None => UNSOLVABLE,
            Some(0) => 0,
            Some(short) => (OFF_TARGET + 4 * short).min(UNSOLVABLE - 10),
        };
        if least > bearable {
            return Ok(least);
        }

        let Some(unhaunted) = self.search(level).par_without_ghosts()? else { return Ok(LOCKED_OUT) };
        let Some(par) = par else { return Ok(UNSOLVABLE + unhaunted.min(50)) };
        let mut cost = 4 * shortfall(par, &goal.par) + 8 * shortfall(par - unhaunted, &goal.delay);
        let most_missing = bearable.saturating_sub(OFF_TARGET + cost) / IDEA;
        cost += IDEA * self.missing_ideas(level, goal, par > unhaunted, most_missing)?;
        if cost > 0 {
            return Ok((cost + OFF_TARGET).min(UNSOLVABLE - 10));
        }
        self.cost_of_flaws(level, goal, bearable)
    }

    /// What a level with doors costs for faults that show without searching the two together.
    fn cost_of_layout(&mut self, level: &Level, goal: &Goal) -> Result<Option<u32>, Cancelled> {
        if !level.board.has_doors() {
            return Ok(None);
        }
        let bare = level.without(|_, kind| kind != Kind::Ghost);
        let Some(par) = self.search(&bare).par()? else { return Ok(Some(APART)) };
        // Doors seldom make the ghosts matter where they did not before.
        if *goal.delay.start() > 0 && !level.board.ghosts().is_empty() {
            let delay = par - self.search(&bare).par_without_ghosts()?.unwrap_or(par);
            if delay < *goal.delay.start() {
                return Ok(Some(UNHURRIED + 8 * (goal.delay.start() - delay)));
            }
        }
        let walled = level.with_doors_walled().without(|_, kind| kind != Kind::Ghost);
        Ok(self.search(&walled).par()?.map(|par| DOORS_UNNEEDED - par.min(50)))
    }

    /// How many more ideas it would have to need. It stops counting once that is over `most`.
    fn missing_ideas(&mut self, level: &Level, goal: &Goal, is_long: bool, most: u32) -> Result<u32, Cancelled> {
        let (mut wanted_missing, mut depth_in_reach) = (0, Idea::ALL.len() as u32);
        let missing = |wanted_missing: u32, depth: u32| wanted_missing.max(goal.least_depth.saturating_sub(depth));
        let others = Idea::ALL.into_iter().filter(|&idea| goal.least_depth > 0 && !goal.needs.contains(idea));
        let mut used = None;
        for idea in goal.needs.iter().chain(others) {
            if !self.needs(level, idea, is_long, &mut used)? {
                wanted_missing += u32::from(goal.needs.contains(idea));
                depth_in_reach -= 1;
            }
            if missing(wanted_missing, depth_in_reach) > most {
                break;
            }
        }
        Ok(missing(wanted_missing, depth_in_reach))
    }

    /// `used` is what the best game uses, once that has been found.
    fn needs(&mut self, level: &Level, idea: Idea, is_long: bool, used: &mut Option<Ideas>) -> Result<bool, Cancelled> {
        if idea == Idea::LongWay {
            return Ok(is_long);
        }
        if used.is_none() {
            let search = self.search(level);
            *used = search.solve()?.map(|best| search.all_uses(&best.moves));
        }
        if !used.is_some_and(|used| used.contains(idea)) {
            return Ok(false);
        }
        let mut work_left = MOST_WORK_A_BAN;
        Ok(self.search(level).wins_without(idea, &mut work_left)? == Some(false))
    }

    /// The cost of a level that has its par and its ideas.
    fn cost_of_flaws(&mut self, level: &Level, goal: &Goal, bearable: u32) -> Result<u32, Cancelled> {
        let Some(survey) = self.search(level).survey()? else { return Ok(UNSOLVABLE) };
        let mut cost = survey.meeting_cells.len().saturating_sub(goal.most_meeting_cells).min(3) as u32;
        if !matches!(goal.motif, Motif::Slumber | Motif::Tangle) {
            cost += self.slack(&survey).saturating_sub(1).min(3) + self.strays_from(goal.motif, level, &survey)?.min(4);
        }
        if cost > bearable {
            return Ok(cost);
        }
        for person in Person::BOTH {
            let mut still = level.clone();
            still.rules.steps[person] = 0;
            cost += 2 * u32::from(self.search(&still).par()? == Some(survey.par));
        }
        // Notes take a survey for each piece, so a level with any other flaw is taken to have one.
        if cost > 0 {
            return Ok(cost + NOTE);
        }
        for _ in level.specials() {
            self.charge(level);
        }
        Ok(NOTE * notes(level, Some(&survey), self.cancel)?.len() as u32)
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
                let apart =
                    ghosts.iter().flat_map(|ghost| Some(ghost.distance(ghosts.iter().next()?))).max().unwrap_or(0);
                return Ok((level.size().longest_side().min(24) as u32 * 3 / 4).saturating_sub(apart).div_ceil(2));
            }
            Motif::Holds(person) => std::slice::from_ref(person),
            Motif::Relay => &Person::BOTH,
            Motif::Slumber | Motif::Tangle => return Ok(0),
        };
        let moves = self.search(level).solve()?.map_or_default(|solution| solution.moves);
        let positions: Vec<_> = Referee { level, haunting: &haunting }.positions(&moves).collect();
        let holds = |person: Person| {
            let door = |position: &Position| level.board.door(position.cells[person.other()]);
            positions
                .iter()
                .any(|position| door(position).is_some() && door(position) == level.board.plate(position.cells[person]))
        };
        Ok(2 * holders.iter().filter(|&&person| !holds(person)).count() as u32)
    }
}
