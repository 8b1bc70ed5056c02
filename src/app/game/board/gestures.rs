//! What the pointer does to the board: clicks, swipes and strokes on its cells, panning and zooming.

use bevy::prelude::*;

use super::BoardView;
use crate::app::flow::{Dialog, Perform};
use crate::app::platform::{FrameSystems, Pace};
use crate::app::ui::OnBoard;
use crate::level::{Cell, Direction};

/// A press that moves less than this many interface units is a click. A finger is less steady than a mouse.
const SLOP: f32 = 7.0;
const FINGER_SLOP: f32 = 16.0;
/// A finger that stays for this many seconds only points.
const HOLDING: f32 = 0.4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Drag>().add_observer(follow).add_systems(Update, hold.in_set(FrameSystems::Animate));
}

#[derive(Event, Clone, Debug, PartialEq)]
pub struct CellClicked(pub Cell);

/// A finger has been drawn this way over a board that is all in view.
#[derive(Event, Clone, Debug, PartialEq)]
pub struct Swiped(pub Direction);

/// A stroke on a board that is being painted.
#[derive(Event, Clone, Copy, Debug)]
pub enum Brushing {
    Begin {
        cell: Cell,
        erase: bool,
    },
    To(Cell),
    End,
    /// It was the start of a pinch, and paints nothing.
    Cancel,
}

/// What a press on the board has become. Places are in physical pixels.
#[derive(Resource, Clone, Copy, Default)]
enum Drag {
    /// There is none, or it has done all that it will.
    #[default]
    None,
    /// It has hardly moved from here yet.
    Click {
        button: MouseButton,
        start: Vec2,
    },
    /// The same for a finger, with how long it has been down.
    Tap {
        start: Vec2,
        seconds: f32,
    },
    Pan {
        last: Vec2,
    },
    Paint,
}

/// The nearest of the four ways.
pub fn way_of(heading: Vec2) -> Direction {
    match (heading.x.abs() > heading.y.abs(), heading.x + heading.y < 0.0) {
        (true, true) => Direction::Left,
        (true, false) => Direction::Right,
        (false, true) => Direction::Up,
        (false, false) => Direction::Down,
    }
}

fn follow(
    event: On<OnBoard>,
    dialog: Res<State<Dialog>>,
    mut drag: ResMut<Drag>,
    mut view: ResMut<BoardView>,
    mut commands: Commands,
) {
    let is_canvas = view.is_canvas;
    let camera = &mut view.camera;
    match (*event, *drag) {
        (OnBoard::Pressed { button, at, is_finger }, _) => match (camera.cell_at(at), button) {
            (Some(cell), MouseButton::Left | MouseButton::Right) if is_canvas => {
                *drag = Drag::Paint;
                commands.trigger(Brushing::Begin { cell, erase: button == MouseButton::Right });
            }
            _ if is_finger => *drag = Drag::Tap { start: at, seconds: 0.0 },
            _ => *drag = Drag::Click { button, start: at },
        },
        (OnBoard::Dragged { to }, Drag::Click { start, .. }) if start.distance(to) <= SLOP * camera.unit => {}
        (OnBoard::Dragged { to }, Drag::Tap { start, .. }) if start.distance(to) <= FINGER_SLOP * camera.unit => {}
        (OnBoard::Dragged { to }, Drag::Tap { start, .. }) if camera.shows_all() => {
            *drag = Drag::None;
            commands.trigger(Perform(Swiped(way_of(to - start)).into()));
        }
        (
            OnBoard::Dragged { to },
            Drag::Click { start: last, .. } | Drag::Tap { start: last, .. } | Drag::Pan { last },
        ) => {
            camera.pan(to - last);
            *drag = Drag::Pan { last: to };
        }
        (OnBoard::Dragged { to }, Drag::Paint) if camera.is_ready() => {
            commands.trigger(Brushing::To(camera.nearest_cell(to)))
        }
        (OnBoard::Dragged { .. }, _) => {}
        (OnBoard::Released, Drag::Click { button: MouseButton::Left, start } | Drag::Tap { start, .. }) => {
            *drag = Drag::None;
            if let Some(cell) = camera.cell_at(start).filter(|_| *dialog == Dialog::None) {
                commands.trigger(Perform(CellClicked(cell).into()));
            }
        }
        (OnBoard::Released, Drag::Paint) => {
            *drag = Drag::None;
            commands.trigger(Brushing::End);
        }
        (OnBoard::Cancelled, Drag::Paint) => {
            *drag = Drag::None;
            commands.trigger(Brushing::Cancel);
        }
        (OnBoard::Released | OnBoard::Cancelled, _) => *drag = Drag::None,
        (OnBoard::Zoomed { factor, at }, _) => camera.zoom_by(factor, at),
        (OnBoard::Panned { by }, _) => camera.pan(by),
    }
}

fn hold(time: Res<Time>, mut drag: ResMut<Drag>, mut pace: ResMut<Pace>) {
    let Drag::Tap { start, seconds } = *drag else { return };
    let seconds = seconds + time.delta_secs();
    *drag = if seconds < HOLDING { Drag::Tap { start, seconds } } else { Drag::None };
    pace.keep_awake();
}
