//! What play marks on the board: the cells in reach, and the route under the pointer.

use bevy::prelude::*;

use super::click::{Click, click};
use super::hints::Hint;
use super::planning::Planning;
use super::{Session, TurnNumbers};
use crate::app::game::Solver;
use crate::app::game::board::BoardView;
use crate::app::game::sim::Live;
use crate::app::game::stage::Stage;

use crate::level::{Cell, Kind, Person};
use crate::look::{Reach, Scene, Stroke};
use crate::rules::{Move, Moves, Outcome, Position};
use crate::solver::reach_marks;

/// What is drawn now, so that it can be erased.
#[derive(Resource, Default)]
pub struct Marks {
    drawn_for: Option<Occasion>,
    reach: Vec<(Person, Cell)>,
    guide: Moves,
}

/// All that the marks depend on.
#[derive(Clone, Copy, PartialEq)]
struct Occasion {
    position: Position,
    haunting_revision: u32,
    pointed: Option<Cell>,
    active: Person,
    hinted: Option<Move>,
}

impl Marks {
    fn erase(&mut self, scene: &mut Scene) {
        for (person, cell) in self.reach.drain(..) {
            scene.edit(cell).reach[person] = Reach::No;
        }
        if let Some(old) = self.drawn_for.take() {
            scene.erase_steps(Stroke::Guide, self.guide.footprints(old.position));
        }
    }

    fn draw(&mut self, occasion: Occasion, live: &Live, scene: &mut Scene) {
        let (referee, position) = (live.game.referee(), occasion.position);
        for person in Person::BOTH {
            let marks = reach_marks(&referee, position, person);
            for (cell, is_fatal) in marks.into_iter().filter(|&(cell, _)| cell != position.cells[person.other()]) {
                scene.edit(cell).reach[person] = if is_fatal { Reach::Fatal } else { Reach::Safe };

                self.reach.push((person, cell));
            }
        }
        self.guide = match occasion.pointed.map(|cell| click(&referee, position, occasion.active, cell)) {
            Some(Click::Walk(route)) if !route.0.is_empty() => route,
            _ => Moves(Vec::from_iter(occasion.hinted)),
        };
        scene.draw_steps(Stroke::Guide, self.guide.footprints(position));
        self.drawn_for = Some(occasion);
    }
}

pub fn follow(
    live: Live,
    solver: Res<Solver>,
    planning: Res<Planning>,
    numbers: Res<TurnNumbers>,
    session: Res<Session>,
    hint: Res<Hint>,
    mut marks: ResMut<Marks>,
    mut stage: ResMut<Stage>,
    mut view: ResMut<BoardView>,
) {
    let (game, position) = (&live.game, live.position());
    let is_playing = game.outcome == Outcome::Playing;
    let active = session.active(position);
    let pointed = planning.pointed();
    stage.pointed = pointed;
    stage.rendezvous = hint.meeting(&live, &solver).map(|rest| rest.meeting);
    stage.active = is_playing.then_some(active);
    view.scene.show_turn_numbers(numbers.0);

    let hinted = hint.next_move(&live, &solver);
    let occasion = Occasion { position, haunting_revision: game.haunting_revision, pointed, active, hinted };
    if marks.drawn_for != Some(occasion) {
        marks.erase(&mut view.scene);
        marks.draw(occasion, &live, &mut view.scene);
        let in_reach = marks.reach.iter().map(|&(_, cell)| cell);
        stage.boards_in_reach = in_reach.filter(|&cell| game.level.kind_at(cell) == Kind::Creak).collect();
    }
}
