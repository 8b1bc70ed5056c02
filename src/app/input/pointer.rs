//! The mouse and the trackpad: buttons, clicks and strokes on the board, the timeline, panning and zooming.

use bevy::input::mouse::MouseScrollUnit;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use crate::app::action::Action;
use crate::app::board::BoardView;
use crate::app::editor::{self, Stroke};
use crate::app::navigation::{Dialogs, Screen};
use crate::app::play::{self, Play};
use crate::app::replay::{Timeline, Transport};
use crate::app::theme::{focus_on, pressable_at};
use crate::level::Cell;

/// A press that moves less than this many interface units is a click.
const SLOP: f32 = 7.0;

/// Places are in physical pixels.
#[derive(Clone, Copy, Debug)]
pub(super) enum Gesture {
    Moved(Vec2),
    Left,
    Pressed(MouseButton),
    Released(MouseButton),
    Zoomed(f32),
    Panned(Vec2),
}

impl Gesture {
    pub fn of(event: &WindowEvent, scale: f32, command: bool) -> Option<Self> {
        Some(match event {
            WindowEvent::CursorMoved(moved) => Self::Moved(moved.position * scale),
            WindowEvent::CursorLeft(_) => Self::Left,
            WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => Self::Pressed(input.button),
            WindowEvent::MouseButtonInput(input) => Self::Released(input.button),
            WindowEvent::MouseWheel(wheel) if wheel.unit == MouseScrollUnit::Line => {
                Self::Zoomed(1.25_f32.powf(wheel.y))
            }
            WindowEvent::MouseWheel(wheel) if command => Self::Zoomed(1.005_f32.powf(wheel.y)),
            WindowEvent::MouseWheel(wheel) => Self::Panned(Vec2::new(wheel.x, wheel.y)),
            WindowEvent::PinchGesture(pinch) => Self::Zoomed(1.0 + pinch.0),
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Drag {
    /// Still a click, begun here.
    Click(Vec2),
    Pan,
    Paint,
    Seek(Rect),
}

#[derive(Resource, Default)]
pub struct Pointer {
    at: Option<Vec2>,
    drag: Option<(MouseButton, Drag)>,
    /// A key has been pressed since it last moved, so it points at nothing.
    pub(super) is_idle: bool,
}

impl Pointer {
    pub fn point(&self) -> Option<Vec2> {
        self.at.filter(|_| !self.is_idle)
    }

    pub fn cell(&self, view: &BoardView, dialogs: &Dialogs) -> Option<Cell> {
        view.camera.cell_at(self.point().filter(|_| dialogs.top().is_none())?)
    }
}

/// Follows a gesture, and gives the action that it amounts to, if any.
pub(super) fn act(world: &mut World, gesture: Gesture) -> Option<Action> {
    let on_board = world.resource::<Screen>().has_board() && world.resource::<Dialogs>().top().is_none();
    let mut pointer = world.resource_mut::<Pointer>();
    let (at, drag) = (pointer.at, pointer.drag);
    pointer.is_idle = false;
    match gesture {
        Gesture::Moved(to) => {
            pointer.at = Some(to);
            let (button, drag) = drag?;
            dragged(world, button, drag, at.unwrap_or(to), to);
        }
        Gesture::Left => pointer.at = at.filter(|_| drag.is_some()),
        Gesture::Pressed(button) if drag.is_none() => return pressed(world, button, at?, on_board),
        Gesture::Released(button) => match pointer.drag.take_if(|(held, _)| *held == button)?.1 {
            Drag::Paint => editor::stroke(world, Stroke::End),
            Drag::Click(at)
                if button == MouseButton::Left
                    && *world.resource::<Screen>() == Screen::Play
                    && !play::shows_win(world) =>
            {
                return world.resource::<BoardView>().camera.cell_at(at).map(|cell| Play::Click(cell).into());
            }
            _ => {}
        },
        Gesture::Zoomed(factor) if on_board => world.resource_mut::<BoardView>().camera.zoom_by(factor, at?),
        Gesture::Panned(by) if on_board => world.resource_mut::<BoardView>().camera.pan(by),
        _ => {}
    }
    None
}

fn pressed(world: &mut World, button: MouseButton, at: Vec2, on_board: bool) -> Option<Action> {
    let action = pressable_at(world, at).filter(|_| button == MouseButton::Left);
    // Over a board, a focused button would take the keys from the game.
    if !on_board || matches!(action, Some(Action::Focus(_))) {
        action.iter().for_each(|action| focus_on(world, Some(action.clone())));
        return action;
    }
    focus_on(world, None);
    editor::finish_typing(world);
    if action.is_some() {
        return action;
    }
    let mut timelines = world.query_filtered::<(&ComputedNode, &UiGlobalTransform), With<Timeline>>();
    let timeline = timelines
        .iter(world)
        .map(|(node, place)| Rect::from_center_size(place.translation, node.size()))
        .find(|rect| rect.inflate(6.0).contains(at));
    let drag = match (timeline, world.resource::<BoardView>().camera.cell_at(at), button) {
        (Some(rect), ..) => Drag::Seek(rect),
        (_, Some(cell), MouseButton::Left | MouseButton::Right) if *world.resource::<Screen>() == Screen::Editor => {
            editor::stroke(world, Stroke::Begin { cell, erase: button == MouseButton::Right });
            Drag::Paint
        }
        _ => Drag::Click(at),
    };
    world.resource_mut::<Pointer>().drag = Some((button, drag));
    dragged(world, button, drag, at, at);
    None
}

fn dragged(world: &mut World, button: MouseButton, drag: Drag, from: Vec2, to: Vec2) {
    let camera = &mut world.resource_mut::<BoardView>().into_inner().camera;
    match drag {
        Drag::Click(start) if start.distance(to) > SLOP * camera.unit => {
            camera.pan(to - start);
            world.resource_mut::<Pointer>().drag = Some((button, Drag::Pan));
        }
        Drag::Pan => camera.pan(to - from),
        Drag::Paint if camera.is_ready() => {
            let cell = camera.nearest_cell(to);
            editor::stroke(world, Stroke::To(cell));
        }
        Drag::Seek(rect) => crate::app::replay::act(world, Transport::Seek((to.x - rect.min.x) / rect.width())),
        Drag::Click(_) | Drag::Paint => {}
    }
}
