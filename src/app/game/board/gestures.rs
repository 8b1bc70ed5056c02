//! What the pointer does to the board: clicks and strokes on its cells, panning and zooming.

use bevy::prelude::*;

use super::BoardView;
use crate::app::flow::{Dialog, Perform};
use crate::app::ui::OnBoard;
use crate::level::Cell;

/// A press that moves less than this many interface units is a click.
const SLOP: f32 = 7.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Drag>().add_observer(follow);
}

#[derive(Event, Clone, Debug, PartialEq)]
pub struct CellClicked(pub Cell);

/// A stroke on a board that is being painted.
#[derive(Event, Clone, Copy, Debug)]
pub enum Brushing {
    Begin { cell: Cell, erase: bool },
    To(Cell),
    End,
}

/// What a press on the board has become. Places are in physical pixels.
#[derive(Resource, Clone, Copy, Default)]
enum Drag {
    #[default]
    None,
    /// It has hardly moved from here yet.
    Click {
        button: MouseButton,
        start: Vec2,
    },
    Pan {
        last: Vec2,
    },
    Paint,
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
        (OnBoard::Pressed { button, at }, _) => match (camera.cell_at(at), button) {
            (Some(cell), MouseButton::Left | MouseButton::Right) if is_canvas => {
                *drag = Drag::Paint;
                commands.trigger(Brushing::Begin { cell, erase: button == MouseButton::Right });
            }
            _ => *drag = Drag::Click { button, start: at },
        },
        (OnBoard::Dragged { to }, Drag::Click { start, .. }) if start.distance(to) <= SLOP * camera.unit => {}
        (OnBoard::Dragged { to }, Drag::Click { start: last, .. } | Drag::Pan { last }) => {
            camera.pan(to - last);
            *drag = Drag::Pan { last: to };
        }
        (OnBoard::Dragged { to }, Drag::Paint) if camera.is_ready() => {
            commands.trigger(Brushing::To(camera.nearest_cell(to)))
        }
        (OnBoard::Dragged { .. }, _) => {}
        (OnBoard::Released, ended) => {
            *drag = Drag::None;
            match ended {
                Drag::Paint => commands.trigger(Brushing::End),
                Drag::Click { button: MouseButton::Left, start } if *dialog == Dialog::None => {
                    if let Some(cell) = camera.cell_at(start) {
                        commands.trigger(Perform(CellClicked(cell).into()));
                    }
                }
                _ => {}
            }
        }
        (OnBoard::Zoomed { factor, at }, _) => camera.zoom_by(factor, at),
        (OnBoard::Panned { by }, _) => camera.pan(by),
    }
}
