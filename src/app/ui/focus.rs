//! Which button the keyboard and the gamepad are on.

use bevy::ecs::system::SystemParam;
use bevy::input_focus::directional_navigation::{AutoNavigationConfig, FocusableArea};
use bevy::input_focus::navigator::find_best_candidate;
use bevy::math::CompassOctant;
use bevy::prelude::*;

use super::{Element, Field, FieldConfirmed};
use crate::app::flow::{CloseDialog, Dialog, DialogsChanged, Intent, OpenDialog, Screen};
use crate::app::input::{AddBindings, Attention, Binding, Context};
use crate::app::platform::FrameSystems;
use crate::level::Direction;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Focus>().add_systems(Update, start_afresh.in_set(FrameSystems::Solve));
    app.add_observer(navigate).add_observer(next_button).add_observer(confirm).add_observer(back);
    app.add_observer(follow_dialogs);
    let towards = |context, way, key, pad| Binding::new(context, Navigate(way), key, pad).repeats();
    app.add_bindings([
        Binding::new(Context::Window, Back, "Escape", "Start"),
        towards(Context::Buttons, Direction::Up, "ArrowUp", "Up"),
        towards(Context::Buttons, Direction::Down, "ArrowDown", "Down"),
        towards(Context::Buttons, Direction::Left, "ArrowLeft", "Left"),
        towards(Context::Buttons, Direction::Right, "ArrowRight", "Right"),
        Binding::new(Context::Buttons, NextButton(1), "Tab", "").repeats(),
        Binding::new(Context::Buttons, NextButton(-1), "Shift+Tab", "").repeats(),
        Binding::new(Context::Buttons, Confirm, "Enter", "A"),
        Binding::new(Context::Menu, Confirm, "Space", ""),
        Binding::new(Context::Menu, Back, "", "B"),
        Binding::new(Context::Typing, Confirm, "Enter", "A"),
        Binding::new(Context::Typing, Back, "Escape", "B,Start"),
        Binding::new(Context::Typing, NextButton(1), "Tab", "Right").repeats(),
        Binding::new(Context::Typing, NextButton(-1), "Shift+Tab", "Left").repeats(),
        towards(Context::Typing, Direction::Up, "ArrowUp", "Up"),
        towards(Context::Typing, Direction::Down, "ArrowDown", "Down"),
    ]);
}

/// Moves the focus to the nearest button that way.
#[derive(Event, Clone, Debug, PartialEq)]
struct Navigate(Direction);

/// Moves the focus this many buttons on in reading order.
#[derive(Event, Clone, Debug, PartialEq)]
pub struct NextButton(pub isize);

/// Presses the focused button.
#[derive(Event, Clone, Debug, PartialEq)]
struct Confirm;

/// Closes what is open, or else opens the menu.
#[derive(Event, Clone, Debug, PartialEq)]
pub struct Back;

/// A button in the topmost layer.
#[derive(Component)]
pub struct Pressable(pub Intent);

/// Those buttons, as they are laid out.
#[derive(SystemParam)]
pub(super) struct Buttons<'w, 's> {
    nodes: Query<'w, 's, (Entity, &'static Pressable, &'static ComputedNode, &'static UiGlobalTransform)>,
    clips: Query<'w, 's, &'static CalculatedClip>,
}

impl Buttons<'_, '_> {
    fn areas(&self) -> impl Iterator<Item = (FocusableArea, &Intent)> {
        self.nodes.iter().map(|(entity, button, node, place)| {
            (FocusableArea { entity, position: place.translation, size: node.size() }, &button.0)
        })
    }

    /// Each that has not been scrolled out of view, and the part of it that shows.
    pub fn shown(&self) -> impl Iterator<Item = (Entity, Rect)> {
        self.areas().filter_map(|(area, _)| {
            let whole = Rect::from_center_size(area.position, area.size);
            let clips = self.clips.get(area.entity).map_or(Some(&[][..]), CalculatedClip::rects)?;
            let part = clips.iter().map(in_window).fold(whole, |part, clip| part.intersect(clip));
            (!part.is_empty()).then_some((area.entity, part))
        })
    }

    /// What the button at a point of the window does.
    pub fn at(&self, point: Vec2) -> Option<&Intent> {
        let (entity, _) = self.shown().find(|(_, part)| part.contains(point))?;
        self.nodes.get(entity).ok().map(|(_, button, ..)| &button.0)
    }

    pub fn place_of(&self, wanted: &Intent) -> Option<Rect> {
        let (area, _) = self.areas().find(|(_, intent)| *intent == wanted)?;
        Some(Rect::from_center_size(area.position, area.size))
    }
}

/// Buttons are known by their intents, which outlast their entities.
#[derive(Resource, Default)]
pub struct Focus {
    on: Option<Intent>,
    /// The buttons of the topmost layer, in reading order.
    order: Vec<Intent>,
    /// Where the focus was under each open dialog.
    covered: Vec<Option<Intent>>,
    /// A key has moved it, so it is to be scrolled into view.
    pub(super) has_moved: bool,
}

impl Focus {
    pub fn on(&self) -> Option<&Intent> {
        self.on.as_ref()
    }

    pub fn field(&self) -> Option<Field> {
        self.on.as_ref()?.get().copied()
    }

    pub fn set(&mut self, intent: impl Into<Intent>) {
        self.on = Some(intent.into());
    }

    /// Gives the keys back to the board, or where there is none to the first button.
    pub fn clear(&mut self) {
        self.on = None;
    }

    /// Takes in the topmost layer's buttons. If one is `needed` and the focus is on none of them, it goes to the first.
    pub(super) fn settle(&mut self, layer: &mut Element, is_needed: bool) {
        let mut first = None;
        self.order.clear();
        layer.visit(&mut |element| {
            self.order.extend(element.intent.clone());
            if element.takes_first_focus && first.is_none() {
                first.clone_from(&element.intent);
            }
        });
        if self.on.as_ref().is_none_or(|on| !self.order.contains(on)) {
            self.on = if is_needed { first.or(self.order.first().cloned()) } else { None };
        }
    }
}

fn start_afresh(mut screens: MessageReader<StateTransitionEvent<Screen>>, mut focus: ResMut<Focus>) {
    if screens.read().count() > 0 {
        focus.clear();
    }
}

fn follow_dialogs(change: On<DialogsChanged>, mut focus: ResMut<Focus>) {
    let was_on = focus.on.take();
    match *change {
        DialogsChanged::OneOpened => focus.covered.push(was_on),
        DialogsChanged::OneClosed => focus.on = focus.covered.pop().flatten(),
        DialogsChanged::AllClosed => focus.covered.clear(),
    }
}

fn navigate(event: On<Navigate>, buttons: Buttons, mut focus: ResMut<Focus>) {
    let way = event.0;
    focus.has_moved = true;
    let Some((mut origin, _)) = buttons.areas().find(|(_, intent)| Some(*intent) == focus.on()) else {
        focus.on = focus.order.first().cloned();
        return;
    };
    // Of two that are equally near, this nudge picks the left or the upper.
    let (octant, heading, nudge) = match way {
        Direction::Up => (CompassOctant::North, Vec2::NEG_Y, Vec2::NEG_X),
        Direction::Down => (CompassOctant::South, Vec2::Y, Vec2::NEG_X),
        Direction::Left => (CompassOctant::West, Vec2::NEG_X, Vec2::NEG_Y),
        Direction::Right => (CompassOctant::East, Vec2::X, Vec2::NEG_Y),
    };
    origin.position += 3.0 * nudge;
    let is_beyond = |area: &FocusableArea| {
        (area.position - origin.position).dot(heading) + 2.0 >= (area.size + origin.size).dot(heading.abs()) / 2.0
    };
    let beyond: Vec<_> = buttons.areas().map(|(area, _)| area).filter(is_beyond).collect();
    let nearest = find_best_candidate(&origin, octant, &beyond, &AutoNavigationConfig::default());
    match buttons.areas().find(|(area, _)| Some(area.entity) == nearest) {
        Some((_, intent)) => focus.on = Some(intent.clone()),
        // Past the top or the bottom it comes round.
        None if way == Direction::Up => focus.on = focus.order.last().cloned(),
        None if way == Direction::Down => focus.on = focus.order.first().cloned(),
        None => {}
    }
}

fn next_button(event: On<NextButton>, mut focus: ResMut<Focus>) {
    let to = match focus.order.iter().position(|intent| Some(intent) == focus.on()) {
        Some(from) => (from as isize + event.0).rem_euclid(focus.order.len() as isize) as usize,
        None => 0,
    };
    focus.on = focus.order.get(to).cloned();
    focus.has_moved = true;
}

fn confirm(_: On<Confirm>, focus: Res<Focus>, mut commands: Commands) {
    if let Some(field) = focus.field() {
        commands.trigger(FieldConfirmed(field));
    } else if let Some(intent) = focus.on() {
        intent.trigger(&mut commands);
    }
}

fn back(
    _: On<Back>,
    dialog: Res<State<Dialog>>,
    screen: Res<State<Screen>>,
    attention: Res<Attention>,
    mut focus: ResMut<Focus>,
    mut commands: Commands,
) {
    match *attention {
        _ if *dialog != Dialog::None => commands.trigger(CloseDialog),
        _ if !screen.has_board() => {}
        Attention::Button | Attention::Field => focus.clear(),

        Attention::Board | Attention::Card => commands.trigger(OpenDialog(Dialog::Menu)),
    }
}

/// Nothing that clips is turned or scaled. A side may be infinite, so it is moved without multiplying.
fn in_window(clip: &CalculatedClipRect) -> Rect {
    clip.rect.translate(-clip.world_to_clip_local.translation)
}
