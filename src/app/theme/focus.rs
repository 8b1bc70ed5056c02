//! Which button the keyboard, the gamepad and the pointer are on.

use bevy::input_focus::directional_navigation::{AutoNavigationConfig, FocusableArea};
use bevy::input_focus::navigator::find_best_candidate;
use bevy::input_focus::{FocusCause, InputFocus};
use bevy::math::CompassOctant;
use bevy::prelude::*;
use bevy::text::{EditableText, TextEdit};

use crate::app::action::Action;
use crate::level::{Direction, Rule};

/// A place to type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Name,
    Author,
    Intro,
    Rule(Rule),
    Width,
    Height,
    FileName,
}

/// A field's entity, with the text that it and the rest of the game last agreed on.
#[derive(Component)]
pub struct TextField(pub Field, pub String);

/// A button in the topmost layer.
#[derive(Component)]
pub struct Pressable(pub Action);

/// Buttons are known by their actions, which outlast their entities.
#[derive(Resource, Default)]
pub struct Focus {
    pub on: Option<Action>,
    /// The buttons of the topmost layer, in reading order.
    pub(super) order: Vec<Action>,
}

impl Focus {
    pub fn field(&self) -> Option<Field> {
        match self.on {
            Some(Action::Focus(field)) => Some(field),
            _ => None,
        }
    }
}

fn areas(world: &mut World) -> Vec<(FocusableArea, Action)> {
    let mut buttons = world.query::<(Entity, &Pressable, &ComputedNode, &UiGlobalTransform)>();
    let area = |(entity, button, node, place): (Entity, &Pressable, &ComputedNode, &UiGlobalTransform)| {
        (FocusableArea { entity, position: place.translation, size: node.size() }, button.0.clone())
    };
    buttons.iter(world).map(area).collect()
}

/// The action of the button at a point of the window.
pub fn pressable_at(world: &mut World, point: Vec2) -> Option<Action> {
    areas(world)
        .into_iter()
        .find(|(area, _)| Rect::from_center_size(area.position, area.size).contains(point))
        .map(|(_, action)| action)
}

pub fn focus_on(world: &mut World, action: Option<Action>) {
    world.resource_mut::<Focus>().on = action;
    give_keys_to_field(world);
}

/// Sends typing to the focused field, and to nothing if none is.
pub(super) fn give_keys_to_field(world: &mut World) {
    let wanted = world.resource::<Focus>().field();
    let entity = world
        .query::<(Entity, &TextField)>()
        .iter(world)
        .find(|(_, field)| Some(field.0) == wanted)
        .map(|(entity, _)| entity);
    let mut input = world.resource_mut::<InputFocus>();
    match entity {
        _ if input.get() == entity => {}
        Some(entity) => {
            input.set(entity, FocusCause::Navigated);
            world.get_mut::<EditableText>(entity).into_iter().for_each(|mut text| text.queue_edit(TextEdit::SelectAll));
        }
        None => input.clear(),
    }
}

pub fn navigate(world: &mut World, way: Direction) {
    let (areas, actions): (Vec<_>, Vec<_>) = areas(world).into_iter().unzip();
    let focus = world.resource::<Focus>();
    let Some(from) = actions.iter().position(|action| Some(action) == focus.on.as_ref()) else {
        return focus_on(world, focus.order.first().cloned());
    };
    let octant = [CompassOctant::North, CompassOctant::South, CompassOctant::West, CompassOctant::East][way as usize];
    // Of two that are equally near, this picks the left or the upper.
    let origin = FocusableArea {
        position: areas[from].position - 3.0 * if way.offset().0 == 0 { Vec2::Y } else { Vec2::X },
        ..areas[from]
    };
    let heading = Vec2::new(way.offset().1.into(), way.offset().0.into());
    let is_beyond = |area: &&FocusableArea| {
        (area.position - origin.position).dot(heading) + 2.0 >= (area.size + origin.size).dot(heading.abs()) / 2.0
    };
    let beyond: Vec<_> = areas.iter().filter(is_beyond).copied().collect();
    let nearest = find_best_candidate(&origin, octant, &beyond, &AutoNavigationConfig::default());
    match areas.iter().position(|area| Some(area.entity) == nearest) {
        Some(to) => focus_on(world, Some(actions[to].clone())),
        // Past the top or the bottom it comes round.
        None if way == Direction::Up => focus_on(world, focus.order.last().cloned()),
        None if way == Direction::Down => focus_on(world, focus.order.first().cloned()),
        None => {}
    }
}

/// Moves the focus on in reading order, or back.
pub fn next_field(world: &mut World, step: isize) {
    let Focus { on, order } = world.resource::<Focus>();
    let from = order.iter().position(|action| Some(action) == on.as_ref());
    let to = from.map_or(0, |from| (from as isize + step).rem_euclid(order.len() as isize) as usize);
    focus_on(world, order.get(to).cloned());
}

/// The focused button's action.
pub fn confirm(world: &World) -> Option<Action> {
    world.resource::<Focus>().on.clone()
}
