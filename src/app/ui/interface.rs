//! Puts the screen's and the dialog's descriptions together, with the focus, the pointer and the pictures.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::focus::Buttons;
use super::pictures::{self, Pictures};
use super::scroll::Scroller;
use super::{
    Content, Element, Emphasis, Field, Focus, Room, TARGET, button, colour, fields, patch, row, text, type_style,
};
use crate::app::flow::{Activity, Intent, Screen};
use crate::app::input::{Attention, Hand, Keys, Pointer};
use crate::app::platform::FrameSystems;
use crate::level::{Rules, Style, printable};
use crate::look::palette;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Interface>().init_resource::<Pictures>();
    let show = (assemble, pictures::draw, patch::patch, fields::give_keys_to_field).chain();
    app.add_systems(Update, (show, name_window).in_set(FrameSystems::Show));
}

/// What is to be shown. The screen and any dialog describe themselves anew in every frame.
#[derive(Resource, Default)]
pub struct Interface {
    pub backdrop: Element,
    pub screen: ScreenView,
    pub dialog: Option<Element>,
    /// What the button under the pointer does.
    pub pointed: Option<Intent>,
    /// All of them, on their way to the entities.
    pub(super) whole: Element,
}

#[derive(Default)]
pub struct ScreenView {
    pub root: Element,
    /// Whether a card over the board has the focus.
    pub has_card: bool,
    /// The screen's own buttons in the menu.
    pub menu_items: Vec<Element>,
    pub subject: Option<Subject>,
}

/// The level or the draft that a screen is about.
#[derive(Clone)]
pub struct Subject {
    pub name: String,
    /// How it stands, for the window's title.
    pub state: String,
    pub rules: Rules,
    pub style: Style,
    /// The folder of the draft's file.
    pub folder: Option<PathBuf>,
}

fn assemble(
    mut interface: ResMut<Interface>,
    mut focus: ResMut<Focus>,
    mut attention: ResMut<Attention>,
    screen: Res<State<Screen>>,
    activity: Res<Activity>,
    pointer: Res<Pointer>,
    room: Res<Room>,
    keys: Keys,
    scroller: Scroller,
    buttons: Buttons,
) {
    let mut root = std::mem::take(&mut interface.screen.root).children(activity.0.as_ref().map(activity_strip));
    let mut dialog = interface.dialog.take();
    if room.is_small() {
        for layer in dialog.iter_mut().chain([&mut root]) {
            layer.visit(&mut fit_fingers);
        }
    }
    let has_card = interface.screen.has_card;
    let needs_focus = dialog.is_some() || has_card || !screen.has_board();
    if dialog.is_some() {
        colour_buttons(&mut root, None, None);
        root.visit(&mut disable);
    }
    let top = dialog.as_mut().unwrap_or(&mut root);
    focus.settle(top, needs_focus);
    let pointed = pointer.point().and_then(|point| buttons.at(point));
    colour_buttons(top, focus.on().filter(|_| keys.hand() != Hand::Fingers), pointed);
    interface.pointed = pointed.cloned();
    *attention = match focus.on() {
        _ if focus.field().is_some() => Attention::Field,
        _ if has_card => Attention::Card,
        Some(_) => Attention::Button,
        None => Attention::Board,
    };
    let backdrop = std::mem::take(&mut interface.backdrop);
    interface.whole =
        Element::default().cover().children([backdrop, root]).children(dialog).children(scroller.thumb(*room));
}

/// Makes a part of a covered screen take no presses, and not scroll.
fn disable(element: &mut Element) {
    element.intent = None;
    if element.node.overflow.y == OverflowAxis::Scroll {
        element.node.overflow.y = OverflowAxis::Clip;
    }
}

fn fit_fingers(element: &mut Element) {
    if element.intent.is_some() {
        for least in [&mut element.node.min_width, &mut element.node.min_height] {
            if !matches!(*least, Val::Px(already) if already > TARGET) {
                *least = px(TARGET);
            }
        }
    }
}

fn activity_strip((words, cancel): &(String, Intent)) -> Element {
    let strip =
        row([text(words, type_style::BODY).one_line(), button("Cancel", cancel.clone()).height(32.0)]).gap(12.0);
    let strip = strip.pad(12.0, 6.0).fill(palette::PANEL).outline(palette::OUTLINE).radius(12.0);
    strip.pinned(UiRect { left: px(20), bottom: px(150), ..UiRect::AUTO })
}

/// Colours the buttons by their emphasis and state.
fn colour_buttons(root: &mut Element, focused: Option<&Intent>, pointed: Option<&Intent>) {
    root.visit(&mut |element| {
        if let Some(intent) = element.intent.clone() {
            colour_button(element, intent.get::<Field>().is_some(), Some(&intent) == focused, Some(&intent) == pointed);
        }
    });
}

fn colour_button(button: &mut Element, is_field: bool, is_focused: bool, is_pointed: bool) {
    let fill = match button.emphasis {
        _ if is_field => palette::NIGHT,
        Emphasis::Primary => palette::TEXT,
        Emphasis::Chosen => palette::OUTLINE,
        Emphasis::Plain | Emphasis::Quiet if is_pointed => palette::OUTLINE,
        Emphasis::Plain => palette::BUTTON,
        Emphasis::Quiet => palette::PANEL,
    };
    button.fill = colour(fill);
    button.outline = match button.emphasis {
        _ if is_focused => colour(palette::GOLD),
        _ if button.outline != Color::NONE => button.outline,
        _ if is_field => colour(palette::OUTLINE),
        Emphasis::Chosen => colour(palette::MUTED),
        _ => colour(fill),
    };
    if is_focused && !is_field {
        // A thicker ring, so that the focus does not rest on colour alone.
        let radius = if let Val::Px(radius) = button.node.border_radius.top_left.x { radius } else { 0.0 };
        button
            .children
            .push(Element::default().outline(palette::GOLD).radius(radius + 3.0).pinned(UiRect::all(px(-5))));
    }
    let (is_light, opacity) = (button.emphasis == Emphasis::Primary, button.opacity);
    button.visit(&mut |inner| {
        inner.opacity = opacity;
        if is_light && let Content::Text { style, .. } = &mut inner.content {
            style.colour = if style.colour == palette::TEXT { palette::NIGHT } else { palette::OUTLINE };
        }
    });
}

fn name_window(interface: Res<Interface>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let title = match &interface.screen.subject {
        Some(Subject { name, state, .. }) => {
            format!("{} · {state} · Nightmaze", printable(&name[..name.floor_char_boundary(400)]))
        }
        None => "Nightmaze".into(),
    };
    if window.title != title {
        window.title = title;
    }
}
