//! Gives the pointer's gestures to a button, to a slider, or to the board behind them.
//!
//! Presses are looked up here, each at its own place, and not by Bevy's picking. That samples the pointer once a
//! frame, so it would give two quick clicks to one button, and lose their order among the keys.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::focus::Buttons;
use super::scroll::Scroller;
use super::{Field, Focus, Room};
use crate::app::flow::{Dialog, Intent, Perform, Screen};
use crate::app::input::{Gesture, Pointed, Pointer};

/// A slider takes presses this many interface units outside it too.
const SLIDER_REACH: f32 = 13.0;

/// A finger that moves further than this, in interface units, scrolls instead of pressing.
const FINGER_SLOP: f32 = 12.0;
/// How far a notch of the wheel scrolls, in interface units.
const NOTCH: f32 = 60.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Grip>().add_observer(follow);
}

#[derive(Component)]
pub struct Slider;

/// The slider has been put at this share of its length.
#[derive(Event)]
pub struct Slid(pub f32);

/// What the pointer does on a screen with a board, where it is on no button. Places are in physical pixels.
#[derive(Event, Clone, Copy)]
pub enum OnBoard {
    Pressed { button: MouseButton, at: Vec2, is_finger: bool },
    Dragged { to: Vec2 },
    Released,
    Cancelled,
    Zoomed { factor: f32, at: Vec2 },
    Panned { by: Vec2 },
}

/// What a mouse button that is down has hold of.
#[derive(Resource, Clone, Default)]
enum Grip {
    #[default]
    Nothing,
    Slider(MouseButton, Rect),
    OnBoard(MouseButton),
    /// A finger presses a button only as it lifts, since it may yet scroll. A browser also allows more by then.
    Finger {
        button: Option<Intent>,
        start: Vec2,
    },
    Scrolling {
        last: Vec2,
    },
}

/// Where the pointer is, unless a dialog is in the way.
#[derive(SystemParam)]
pub struct Pointing<'w> {
    pointer: Res<'w, Pointer>,
    dialog: Res<'w, State<Dialog>>,
}

impl Pointing<'_> {
    pub fn point(&self) -> Option<Vec2> {
        self.pointer.point().filter(|_| *self.dialog == Dialog::None)
    }
}

fn follow(
    event: On<Pointed>,
    screen: Res<State<Screen>>,
    dialog: Res<State<Dialog>>,
    buttons: Buttons,
    sliders: Query<(&ComputedNode, &UiGlobalTransform), With<Slider>>,
    room: Res<Room>,
    mut scroller: Scroller,
    mut grip: ResMut<Grip>,
    mut focus: ResMut<Focus>,
    mut commands: Commands,
) {
    let at = event.at;
    let is_on_board = screen.has_board() && *dialog == Dialog::None;
    let slid = |rect: Rect| Slid((at.x - rect.min.x) / rect.width());
    let press = |intent: &Intent, focus: &mut Focus, commands: &mut Commands| {
        // Over a board, a focused button would take the keys from the game.
        if !is_on_board || intent.get::<Field>().is_some() {
            focus.set(intent.clone())
        } else {
            focus.clear()
        }
        commands.trigger(Perform(intent.clone()));
    };
    let can_scroll = scroller.place().is_some_and(|place| place.contains(at));
    match (event.gesture, grip.clone()) {
        (Gesture::Touched(_), Grip::Nothing) if can_scroll || buttons.at(at).is_some() => {
            *grip = Grip::Finger { button: buttons.at(at).cloned(), start: at };
        }
        (Gesture::Moved(to), Grip::Finger { start, .. })
            if start.distance(to) <= FINGER_SLOP * room.pixels || !can_scroll => {}
        (Gesture::Moved(to), Grip::Finger { start: last, .. } | Grip::Scrolling { last }) => {
            scroller.drag(to.y - last.y);
            *grip = Grip::Scrolling { last: to };
        }
        (Gesture::Released(_), Grip::Finger { button, .. }) => {
            *grip = Grip::Nothing;
            if let Some(intent) = button.filter(|button| buttons.at(at) == Some(button)) {
                press(&intent, &mut focus, &mut commands);
            }
        }
        (Gesture::Released(_), Grip::Scrolling { .. }) => *grip = Grip::Nothing,
        (Gesture::Wheeled(notches), _) if can_scroll => scroller.drag(notches * NOTCH * room.pixels),
        (Gesture::Panned(by), _) if can_scroll => scroller.drag(by.y),

        (gesture, Grip::Nothing) if let Some(button) = gesture.pressed() => {
            let pressed = buttons.at(at).filter(|_| button == MouseButton::Left);
            if is_on_board && pressed.is_none() {
                focus.clear();
            }

            let mut rects = sliders.iter().map(|(node, place)| Rect::from_center_size(place.translation, node.size()));
            match (pressed, rects.find(|rect| rect.inflate(SLIDER_REACH * room.pixels).contains(at))) {
                (Some(intent), _) => press(intent, &mut focus, &mut commands),
                _ if !is_on_board => {}
                (None, Some(rect)) => {
                    *grip = Grip::Slider(button, rect);
                    commands.trigger(slid(rect));
                }
                (None, None) => {
                    *grip = Grip::OnBoard(button);
                    commands.trigger(OnBoard::Pressed {
                        button,
                        at,
                        is_finger: matches!(gesture, Gesture::Touched(_)),
                    });
                }
            }
        }
        (Gesture::Released(button), Grip::Slider(held, _)) if button == held => *grip = Grip::Nothing,
        (Gesture::Released(button), Grip::OnBoard(held)) if button == held => {
            *grip = Grip::Nothing;
            commands.trigger(OnBoard::Released);
        }
        (Gesture::Cancelled, _) => {
            *grip = Grip::Nothing;
            commands.trigger(OnBoard::Cancelled);
        }
        _ if !is_on_board => {}
        (Gesture::Moved(_), Grip::Slider(_, rect)) => commands.trigger(slid(rect)),
        (Gesture::Moved(to), Grip::OnBoard(_)) => commands.trigger(OnBoard::Dragged { to }),
        (Gesture::Wheeled(notches), _) => commands.trigger(OnBoard::Zoomed { factor: 1.25_f32.powf(notches), at }),
        (Gesture::Zoomed(factor), _) => commands.trigger(OnBoard::Zoomed { factor, at }),
        (Gesture::Panned(by), _) => commands.trigger(OnBoard::Panned { by }),
        _ => {}
    }
}
