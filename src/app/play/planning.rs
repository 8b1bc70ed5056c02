//! Pointing at a cell, by mouse or by keys, says when each of the two and the ghosts would get there.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Session;
use crate::app::flow::{Remark, Screen, Tone};
use crate::app::game::board::{self, BoardView};
use crate::app::game::sim::Live;
use crate::app::input::{AddBindings, Binding, Context};
use crate::app::platform::{Job, Jobs, Meter, Work};
use crate::app::ui::{Element, Pointing, art, row, text, type_style};
use crate::level::Direction::{self, Down, Left, Right, Up};
use crate::level::{Cell, Kind, Level, Lock, Person};
use crate::look::{Art, Mood, palette};
use crate::rules::{Haunting, Outcome, Position, Referee};
use crate::solver::{Arrival, Cancelled, arrival};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(point.run_if(in_state(Screen::Play)));
    let key = |way, keys| Binding::new(Context::Play, Point(way), keys, "").repeats();
    app.add_bindings([
        key(Up, "Shift+ArrowUp").named("Point up", "Play: Point up"),
        key(Down, "Shift+ArrowDown").named("Point down", "Play: Point down"),
        key(Left, "Shift+ArrowLeft").named("Point left", "Play: Point left"),
        key(Right, "Shift+ArrowRight").named("Point right", "Play: Point right"),
    ]);
}

/// Points one cell further that way, starting from whoever is to move.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
struct Point(Direction);

#[derive(Resource, Default)]
pub struct Planning {
    /// The cell that the keys point at, for as long as the game stays at this position.
    cursor: Option<(Cell, Position)>,
    question: Option<Question>,
    answer: Option<Job<Times>>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Question {
    cell: Cell,
    position: Position,
    haunting_revision: u32,
}

/// When each would be on a cell.
#[derive(Serialize, Deserialize)]
pub struct Times {
    question: Question,
    people: [Option<Arrival>; 2],
    ghosts: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct FindTimes {
    level: Arc<Level>,
    haunting: Haunting,
    question: Question,
}

impl Work for FindTimes {
    type Answer = Times;
    const NAME: &str = "Counting the turns";

    fn run(self, meter: &Meter) -> Result<Times, Cancelled> {
        let referee = Referee { level: &self.level, haunting: &self.haunting };
        let Question { cell, position, .. } = self.question;
        let [m, g] = Person::BOTH.map(|person| arrival(&referee, position, person, cell, &meter.cancel));
        Ok(Times { question: self.question, people: [m?, g?], ghosts: referee.turn_of(position, cell) })
    }
}

impl Planning {
    pub fn pointed(&self) -> Option<Cell> {
        self.question.map(|question| question.cell)
    }

    pub fn times(&self) -> Option<&Times> {
        self.answer.as_ref()?.answer()
    }
}

fn point(
    event: On<Point>,
    live: Live,
    session: Res<Session>,
    mut planning: ResMut<Planning>,
    mut view: ResMut<BoardView>,
) {
    let position = live.position();
    let cursor = planning.cursor.filter(|&(_, at)| at == position);
    let from = cursor.map_or(position.cells[session.active(position)], |(cell, _)| cell);
    let to = Some(from.toward(view.camera.lie.on_board(event.0)))
        .filter(|&to| live.game.level.size().contains(to))
        .unwrap_or(from);
    planning.cursor = Some((to, position));
    view.camera.follow(to);
}

pub fn follow(live: Live, pointing: Pointing, view: Res<BoardView>, jobs: Res<Jobs>, mut planning: ResMut<Planning>) {
    let (game, position) = (&live.game, live.position());
    planning.cursor.take_if(|&mut (_, at)| at != position || pointing.point().is_some());
    let pointed = view.pointed_cell(&pointing).or(planning.cursor.map(|(cell, _)| cell));
    let question = pointed.filter(|_| game.outcome == Outcome::Playing).map(|cell| Question {
        cell,
        position,
        haunting_revision: game.haunting_revision,
    });
    if planning.question != question {
        planning.question = question;
        planning.answer = None;
        planning.answer = question.map(|question| {
            jobs.start(FindTimes { level: game.level.clone(), haunting: game.haunting.clone(), question })
        });
    }
}

impl Times {
    fn is_haunted(&self) -> bool {
        self.ghosts.is_some_and(|turn| turn <= self.question.position.turn)
    }

    /// In words, for the line under the board.
    pub fn meanings(&self) -> Vec<(Vec<Art>, String)> {
        let of_person = |person: Person| {
            let when = match self.people[person] {
                _ if self.question.position.cells[person] == self.question.cell => "is here".into(),
                None => "cannot get here".into(),
                Some(Arrival { turn, needs_door, creaks, otherwise }) => {
                    let way = match (needs_door, creaks) {
                        (false, false) => "",
                        (true, false) => ", by a door",
                        (false, true) => ", over a board",
                        (true, true) => ", by door and board",
                    };
                    let otherwise = otherwise.map_or(String::new(), |later| format!(", or else {later}"));
                    format!("on turn {turn}{way}{otherwise}")
                }
            };
            (vec![Art::person(person, Mood::Calm)], format!("{} {when}", person.name()))
        };
        let ghosts = match self.ghosts {
            _ if self.is_haunted() => "haunted now".into(),
            Some(turn) => format!("haunted on turn {turn}"),
            None => "no ghost is coming".into(),
        };
        vec![of_person(Person::M), of_person(Person::G), (vec![Art::GHOST], ghosts)]
    }

    /// The same as one sentence.
    pub fn sentence(&self) -> Remark {
        let meanings: Vec<_> = self.meanings().into_iter().map(|(_, words)| words).collect();
        Remark::new(Tone::Plain, meanings.join(" · "))
    }

    /// In numbers, beside the cell and away from `walker`. Only a cell that is free to step on has one.
    pub fn label(&self, view: &BoardView, walker: Cell) -> Option<Element> {
        let Question { cell, position, .. } = self.question;
        if position.cells.contains(&cell) || self.is_haunted() || view.scene.square(cell).kind == Kind::Wall {
            return None;
        }
        let entry = |picture: Art, turn: Option<u32>, colour| {
            let number = turn.map_or("–".into(), |turn| turn.to_string());
            row([art(picture, 22.0), text(number, type_style::LARGE.bold().coloured(colour)).one_line()]).gap(1.0)
        };
        let of_person = |person: Person| {
            let arrival = self.people[person];
            let door = arrival.filter(|arrival| arrival.needs_door).map(|_| Kind::Door(Lock::Circle));
            let board = arrival.filter(|arrival| arrival.creaks).map(|_| Kind::Creak);
            let signs = door.into_iter().chain(board).map(|kind| art(Art::Piece(kind), 15.0));
            entry(Art::person(person, Mood::Calm), arrival.map(|arrival| arrival.turn), palette::person(person))
                .children(signs)
        };
        let ghosts = self.ghosts.map(|turn| entry(Art::GHOST, Some(turn), palette::GHOST));
        let label = row(Person::BOTH.map(of_person)).children(ghosts).gap(7.0).pad(8.0, 0.0).height(30.0);
        let label = label.fill(palette::NIGHT).outline(palette::OUTLINE).radius(15.0);
        let height = |cell: Cell| view.camera.to_window(board::middle(cell)).y;
        Some(board::beside(view, cell, height(walker) >= height(cell), label))
    }
}
