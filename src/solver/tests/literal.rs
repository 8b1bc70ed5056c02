//! Sleepers and the bans, word for word as the manual has them. It shares no code with the rules or the solver.
//!
//! It keeps every state that each turn can start from, and passes over only exact repeats.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::level::{Draft, Level};
use crate::rules::Position;

type Spot = (i32, i32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    people: [Spot; 2],
    left: [u8; 2],
    /// How far the ghosts and each sleeper have spread. A sleeper that is asleep has no number.
    ghosts: i32,
    sleepers: [Option<i32>; 3],
    came_from: Option<Spot>,
    /// Who has stepped in this turn, in order, with runs of one person written once.
    order: [Option<usize>; 2],
}

pub struct Literal {
    map: HashMap<Spot, char>,
    ghosts: Vec<Spot>,
    sleepers: Vec<Spot>,
    steps: [u8; 2],
    spread: i32,
    start: State,
    turn: u32,
}

fn apart(a: Spot, b: Spot) -> i32 {
    (a.0 - b.0).abs() + (a.1 - b.1).abs()
}

impl Literal {
    pub fn new(level: &Level, from: Position) -> Self {
        let mut cells = Vec::new();
        for (row, letters) in (0..).zip(Draft::from(level).rows()) {
            cells.extend((0..).zip(letters.chars()).map(|(col, letter)| ((row, col), letter)));
        }
        cells.retain(|&(_, letter)| letter != 'X' && letter != '#');
        let all =
            |wanted| cells.iter().filter(|&&(_, letter)| letter == wanted).map(|&(spot, _)| spot).collect::<Vec<_>>();
        let (ghosts, spread) = (all('Z'), i32::from(level.rules.ghost_spread));
        let start = State {
            people: from.cells.map(|cell| (cell.row.into(), cell.col.into())),
            left: from.steps_left,
            ghosts: if ghosts.is_empty() { 0 } else { spread * from.turn as i32 },
            sleepers: [0, 1, 2].map(|sleeper| from.woken.of(sleeper).map(|turn| spread * (from.turn - turn) as i32)),
            came_from: None,
            order: [None; 2],
        };
        let (sleepers, steps) = (all('S'), level.rules.steps);
        Self { ghosts, sleepers, map: cells.into_iter().collect(), steps, spread, start, turn: from.turn }
    }

    /// The names of the ideas that it needs, if it can be won.
    pub fn ideas(&self) -> Option<Vec<&'static str>> {
        let (par, _) = self.meet("")?;
        let map = self.map.iter().map(|(&spot, &letter)| (spot, if letter == '~' { '.' } else { letter })).collect();
        let start = State { ghosts: 0, sleepers: [None; 3], ..self.start };
        let bare = Self { map, ghosts: Vec::new(), sleepers: Vec::new(), start, ..*self };
        let bans = ["dash", "m-detour", "g-detour", "m-holds", "g-holds", "in-passing", "m-waits", "g-waits", "wake"];
        let long_way = (bare.meet("").unwrap().0 < par).then_some("long-way");
        Some(long_way.into_iter().chain(bans.into_iter().filter(|ban| self.meet(ban).is_none())).collect())
    }

    /// Par under a ban, and the cells where they can meet then.
    pub fn meet(&self, ban: &str) -> Option<(u32, Vec<Spot>)> {
        let walks = self.start.people.map(|start| self.walking_distances(start));
        let mut seen = HashSet::new();
        let mut starts = vec![self.start];
        let mut turn = self.turn;
        while !starts.is_empty() {
            let mut open = std::mem::take(&mut starts);
            let mut meetings = Vec::new();
            while let Some(state) = open.pop() {
                if state.people.iter().any(|&spot| self.is_haunted(&state, spot)) || !seen.insert(state) {
                    continue;
                }
                if state.people[0] == state.people[1] {
                    meetings.push(state.people[0]);
                    continue;
                }
                if !(ban == "m-waits" && state.left[0] > 0 || ban == "g-waits" && state.left[1] > 0) {
                    starts.push(State { left: self.steps, order: [None; 2], ..self.spread(state) });
                }
                for who in (0..2).filter(|&who| state.left[who] > 0) {
                    let ways = self.neighbours(state.people[who]);
                    open.extend(ways.into_iter().filter_map(|to| self.step(state, who, to, ban, &walks[who])));
                }
            }
            if !meetings.is_empty() {
                meetings.sort_unstable();
                meetings.dedup();
                return Some((turn, meetings));
            }
            turn += 1;
        }
        None
    }

    fn step(&self, state: State, who: usize, to: Spot, ban: &str, walk: &HashMap<Spot, usize>) -> Option<State> {
        let (from, other) = (state.people[who], state.people[1 - who]);
        let plate = [('D', '1'), ('E', '2'), ('F', '3')].into_iter().find(|pair| pair.0 == self.map[&to]);
        let holds = |spot: Spot| plate.is_some_and(|(_, plate)| self.map[&spot] == plate);
        if plate.is_some() && !holds(from) && !holds(other) {
            return None;
        }
        let mut after = state;
        after.people[who] = to;
        after.left[who] -= 1;
        if self.map[&to] == '~' && to != other {
            let least = self.sleepers.iter().map(|&sleeper| apart(sleeper, to)).min();
            for (index, &sleeper) in self.sleepers.iter().enumerate() {
                if Some(apart(sleeper, to)) == least && after.sleepers[index].is_none() {
                    after.sleepers[index] = Some(0);
                }
            }
        }
        let is_banned = match (ban, who) {
            ("dash", _) => to != other && self.is_haunted(&self.spread(state), to),
            ("m-detour", 0) | ("g-detour", 1) => walk[&to] < walk[&from],
            ("m-holds", 1) | ("g-holds", 0) => holds(other) && !holds(from),
            ("in-passing", _) => {
                let is_new_run = state.order.iter().flatten().next_back() != Some(&who);
                if is_new_run {
                    after.order[usize::from(state.order[0].is_some())] = Some(who);
                }
                is_new_run && state.order[1].is_some()
            }
            ("m-waits", 0) | ("g-waits", 1) => {
                after.came_from = Some(from);
                state.came_from == Some(to) && self.neighbours(from).len() > 1
            }
            ("wake", _) => after.sleepers != state.sleepers,
            _ => false,
        };
        (!is_banned).then_some(after)
    }

    fn spread(&self, state: State) -> State {
        let ghosts = if self.ghosts.is_empty() { 0 } else { state.ghosts + self.spread };
        State { ghosts, sleepers: state.sleepers.map(|far| far.map(|far| far + self.spread)), ..state }
    }

    fn is_haunted(&self, state: &State, spot: Spot) -> bool {
        self.ghosts.iter().any(|&ghost| apart(ghost, spot) <= state.ghosts)
            || self.sleepers.iter().zip(state.sleepers).any(|(&sleeper, far)| apart(sleeper, spot) <= far.unwrap_or(0))
    }

    fn neighbours(&self, (row, col): Spot) -> Vec<Spot> {
        let around = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)];
        around.into_iter().filter(|spot| self.map.contains_key(spot)).collect()
    }

    fn walking_distances(&self, start: Spot) -> HashMap<Spot, usize> {
        let mut distances = HashMap::new();
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((spot, far)) = queue.pop_front() {
            if !distances.contains_key(&spot) {
                queue.extend(self.neighbours(spot).into_iter().map(|next| (next, far + 1)));
            }
            distances.entry(spot).or_insert(far);
        }
        distances
    }
}
