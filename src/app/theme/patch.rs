//! Makes the interface's entities match a description, changing only what differs.

use bevy::prelude::*;
use bevy::text::{EditableText, TextCursorStyle, TextEdit};
use bevy::ui_widgets::SelectAllOnFocus;

use super::focus::give_keys_to_field;
use super::pictures::Pictures;
use super::{Content, El, Focus, Pressable, Style, TextField, colour};
use crate::app::action::Action;
use crate::app::board::{Surface, Viewport};
use crate::app::pace::Pace;
use crate::app::replay::Timeline;
use crate::app::settings::Room;
use crate::look::palette;

/// What an entity was last made to match, without its children.
#[derive(Component)]
struct Built(El);

/// Shows a screen, perhaps under a dialog. With `needs_focus`, some button always has the focus.
pub fn present(world: &mut World, mut screen: El, dialog: Option<El>, needs_focus: bool, pointed: Option<Action>) {
    let mut dialog = dialog.inspect(|_| {
        dress(&mut screen, None, None);
        screen.visit(&mut |element| element.action = None);
    });
    let top = dialog.as_mut().unwrap_or(&mut screen);
    let (mut order, mut first) = (Vec::new(), None);
    top.visit(&mut |element| {
        order.extend(element.action.clone());
        first = first.take().or(element.action.clone().filter(|_| element.first));
    });
    let mut focus = world.resource_mut::<Focus>();
    focus.on =
        focus.on.take().filter(|on| order.contains(on)).or(first.or(order.first().cloned()).filter(|_| needs_focus));
    focus.order = order;
    dress(top, focus.on.as_ref(), pointed.as_ref());

    let mut root = El::default().cover().children([screen].into_iter().chain(dialog));
    let pixels = world.resource::<Room>().pixels;
    let waiting = world.resource_scope(|world, mut pictures: Mut<Pictures>| {
        pictures.develop(&mut root, pixels, &mut world.resource_mut())
    });
    let old = world.query_filtered::<Entity, (With<Built>, Without<ChildOf>)>().iter(world).next();
    let mut changed = false;
    patch(world, old, root, &mut changed);
    give_keys_to_field(world);
    world.resource_mut::<Pace>().keep_awake_if(changed || waiting);
}

/// Colours the buttons by their style and state.
fn dress(root: &mut El, focused: Option<&Action>, pointed: Option<&Action>) {
    root.visit(&mut |element| {
        let Some(action) = element.action.as_ref() else { return };
        let fill = match element.style {
            _ if matches!(action, Action::Focus(_)) => palette::NIGHT,
            Style::Primary => palette::TEXT,
            Style::Chosen => palette::OUTLINE,
            Style::Plain | Style::Quiet if Some(action) == pointed => palette::OUTLINE,
            Style::Plain => palette::BUTTON,
            Style::Quiet => palette::PANEL,
        };
        let outline = match element.style {
            _ if Some(action) == focused => colour(palette::GOLD),
            _ if element.outline != Color::NONE => element.outline,
            _ if matches!(action, Action::Focus(_)) => colour(palette::OUTLINE),
            Style::Chosen => colour(palette::MUTED),
            _ => colour(fill),
        };
        (element.fill, element.outline) = (colour(fill), outline);
        if Some(action) == focused && !matches!(action, Action::Focus(_)) {
            // A thicker ring, so that the focus does not rest on colour alone.
            element.children.push(El::default().outline(palette::GOLD).radius(13.0).with(|node| {
                node.position_type = PositionType::Absolute;
                (node.left, node.right, node.top, node.bottom) = (px(-5), px(-5), px(-5), px(-5));
            }));
        }
        let (is_light, opacity) = (element.style == Style::Primary, element.opacity);
        element.visit(&mut |inner| {
            inner.opacity = opacity;
            if let (Content::Text { colour, .. }, true) = (&mut inner.content, is_light) {
                *colour = if *colour == palette::TEXT { palette::NIGHT } else { palette::OUTLINE };
            }
        });
    });
}

fn patch(world: &mut World, old: Option<Entity>, mut element: El, changed: &mut bool) -> Entity {
    let children = std::mem::take(&mut element.children);
    let fits = |entity: &Entity| match (world.get::<Built>(*entity).map(|built| &built.0.content), &element.content) {
        (Some(Content::Field(old, _)), Content::Field(new, _)) => old == new,
        (old, new) => old.map(std::mem::discriminant) == Some(std::mem::discriminant(new)),
    };
    let entity = old.filter(fits).unwrap_or_else(|| {
        old.into_iter().for_each(|old| _ = world.despawn(old));
        world.spawn_empty().id()
    });
    if world.get::<Built>(entity).is_none_or(|built| built.0 != element) {
        *changed = true;
        build(&mut world.entity_mut(entity), element);
    }
    let old: Vec<Entity> = world.get::<Children>(entity).map_or(Vec::new(), |children| children.to_vec());
    old.iter().skip(children.len()).for_each(|&extra| _ = world.despawn(extra));
    let new: Vec<_> = children
        .into_iter()
        .enumerate()
        .map(|(index, child)| patch(world, old.get(index).copied(), child, changed))
        .collect();
    if new != old {
        *changed = true;
        // In order, and without disturbing those that stay.
        let same = new.iter().zip(&old).take_while(|(new, old)| new == old).count();
        world.entity_mut(entity).detach_children(&new[same..]).add_children(&new[same..]);
    }
    entity
}

fn build(entity: &mut EntityWorldMut, element: El) {
    let before = entity.take::<Built>().map(|built| built.0);
    entity.insert((
        element.node.clone(),
        element.transform,
        BackgroundColor(element.fill),
        BorderColor::all(element.outline),
    ));
    match &element.action {
        Some(action) => entity.insert(Pressable(action.clone())),
        None => entity.remove::<Pressable>(),
    };
    if before.is_none_or(|before| (before.content, before.opacity) != (element.content.clone(), element.opacity)) {
        fill(entity, &element);
    }
    entity.insert(Built(element));
}

fn fill(entity: &mut EntityWorldMut, element: &El) {
    let font = |size: f32, bold: bool| TextFont {
        font_size: FontSize::Px(size),
        weight: FontWeight(if bold { 650 } else { 400 }),
        ..default()
    };
    match &element.content {
        Content::Text { text, size, bold, colour: ink, layout } => entity.insert((
            Text::new(text),
            font(*size, *bold),
            TextColor(colour(*ink).with_alpha(element.opacity.powi(2))),
            TextLayout::new(layout.0, layout.1),
        )),
        Content::Image(image) => entity.insert(
            ImageNode::new(image.clone())
                .with_color(Color::WHITE.with_alpha(element.opacity))
                .with_mode(NodeImageMode::Stretch),
        ),
        // What was just typed comes back as the new value, and must not move the caret.
        Content::Field(_, value) if entity.get::<TextField>().is_some_and(|field| field.1 == *value) => entity,
        Content::Field(field, value) => {
            if let Some(mut text) = entity.get_mut::<EditableText>() {
                text.editor.set_text(value);
                text.queue_edit(TextEdit::TextEnd(false));
            } else {
                let caret = TextCursorStyle {
                    color: colour(palette::GOLD),
                    selection_color: colour(palette::OUTLINE),
                    unfocused_selection_color: Color::NONE,
                    ..default()
                };
                // A blinking caret would need frames while nothing happens.
                let mut text = EditableText {
                    cursor_blink_period: std::time::Duration::from_secs(1 << 24),
                    ..EditableText::new(value)
                };
                text.queue_edit(TextEdit::TextStart(false));
                entity.insert((
                    text,
                    SelectAllOnFocus,
                    caret,
                    font(14.0, false),
                    TextColor(colour(palette::TEXT)),
                    TextLayout::no_wrap(),
                ));
            }
            entity.insert(TextField(*field, value.clone()))
        }
        Content::Viewport => entity.insert(Viewport),
        Content::Surface => entity.insert(MaterialNode(Surface::MATERIAL)),
        Content::Timeline => entity.insert(Timeline),
        Content::Nothing | Content::Art(..) | Content::Thumbnail(..) => entity,
    };
}
