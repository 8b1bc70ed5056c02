//! Makes the interface's entities match a description, changing only what differs.

use std::mem::discriminant;
use std::time::Duration;

use bevy::prelude::*;
use bevy::text::{EditableText, TextCursorStyle, TextEdit};
use bevy::ui_widgets::{Button, SelectAllOnFocus, TextInput};

use super::fields::TextField;
use super::focus::Pressable;
use super::pointer::Slider;
use super::type_style::{self, TypeStyle};
use super::{Content, Element, Field, Interface, colour};
use crate::app::platform::Pace;
use crate::look::palette;

/// What an entity was last made to match, without its children.
#[derive(Component)]
struct Built(Element);

pub(super) fn patch(world: &mut World) {
    let whole = std::mem::take(&mut world.resource_mut::<Interface>().whole);
    let root = world.query_filtered::<Entity, (With<Built>, Without<ChildOf>)>().iter(world).next();
    let mut patcher = Patcher { world, has_changed: false };
    patcher.patch(root, whole);
    let has_changed = patcher.has_changed;
    world.resource_mut::<Pace>().keep_awake_if(has_changed);
}

struct Patcher<'w> {
    world: &'w mut World,
    has_changed: bool,
}

impl Patcher<'_> {
    /// Makes `old`, or a new entity in its place, match the element.
    fn patch(&mut self, old: Option<Entity>, mut element: Element) -> Entity {
        let children = std::mem::take(&mut element.children);
        let entity = match old {
            Some(old) if self.can_become(old, &element) => old,
            _ => {
                if let Some(old) = old {
                    self.world.despawn(old);
                }
                self.world.spawn_empty().id()
            }
        };
        let built = self.world.get::<Built>(entity).map(|built| &built.0);
        if built != Some(&element) {
            // What only moves or fades shows in this frame, and needs no other.
            self.has_changed |= built.is_none_or(|old| old.node != element.node || old.content != element.content);
            build(&mut self.world.entity_mut(entity), element);
        }
        self.patch_children(entity, children);
        entity
    }

    fn can_become(&self, entity: Entity, element: &Element) -> bool {
        let Some(Built(built)) = self.world.get(entity) else { return false };
        match (&built.content, &element.content) {
            (Content::Field { field: old, .. }, Content::Field { field: new, .. }) => old == new,
            (Content::Marked(old), Content::Marked(new)) => old == new,
            (old, new) => discriminant(old) == discriminant(new),
        }
    }

    fn patch_children(&mut self, parent: Entity, children: Vec<Element>) {
        let old: Vec<Entity> = self.world.get::<Children>(parent).map_or(Vec::new(), |children| children.to_vec());
        for &extra in old.iter().skip(children.len()) {
            self.world.despawn(extra);
        }
        let mut new = Vec::with_capacity(children.len());
        for (index, child) in children.into_iter().enumerate() {
            new.push(self.patch(old.get(index).copied(), child));
        }
        if new != old {
            self.has_changed = true;
            // In order, and without disturbing those that stay.
            let same = new.iter().zip(&old).take_while(|(new, old)| new == old).count();
            self.world.entity_mut(parent).detach_children(&new[same..]).add_children(&new[same..]);
        }
    }
}

fn build(entity: &mut EntityWorldMut, element: Element) {
    let before = entity.get::<Built>().map(|built| &built.0);
    let has_new_content = before.is_none_or(|old| old.content != element.content || old.opacity != element.opacity);
    if before.is_none_or(|old| old.node != element.node) {
        entity.insert(element.node.clone());
    }
    let border = BorderColor::all(element.outline);
    entity.insert((element.transform, BackgroundColor(element.fill), border));
    match &element.intent {
        Some(intent) => entity.insert((Pressable(intent.clone()), Button)),
        None => entity.remove_with_requires::<(Pressable, Button)>(),
    };
    match element.name {
        Some(name) => entity.insert(Name::new(name)),
        None => entity.remove::<Name>(),
    };
    if has_new_content {
        fill(entity, &element.content, element.opacity);
    }
    entity.insert(Built(element));
}

fn font(style: TypeStyle) -> TextFont {
    TextFont { font_size: FontSize::Px(style.size), weight: FontWeight(style.weight), ..default() }
}

fn fill(entity: &mut EntityWorldMut, content: &Content, opacity: f32) {
    match content {
        Content::Text { words, style, justify, breaks } => {
            let ink = TextColor(colour(style.colour).with_alpha(opacity.powi(2)));
            entity.insert((Text::new(words), font(*style), ink, TextLayout::new(*justify, *breaks)));
        }
        Content::Image(image) => {
            let image = ImageNode::new(image.clone()).with_color(Color::WHITE.with_alpha(opacity));
            entity.insert(image.with_mode(NodeImageMode::Stretch));
        }
        Content::Field { field, value } => fill_field(entity, *field, value),
        Content::Slider => {
            entity.insert(Slider);
        }
        Content::Marked(marker) => (marker.insert)(entity),
        Content::Nothing | Content::Art { .. } | Content::Thumbnail { .. } => {}
    }
}

fn fill_field(entity: &mut EntityWorldMut, field: Field, value: &str) {
    // What was just typed comes back as the new value, and must not move the caret.
    if entity.get::<TextField>().is_some_and(|entry| entry.agreed == value) {
        return;
    }
    entity.insert(TextField { field, agreed: value.into() });
    if let Some(mut text) = entity.get_mut::<EditableText>() {
        text.editor.set_text(value);
        text.queue_edit(TextEdit::TextEnd(false));
        return;
    }
    let caret = TextCursorStyle {
        color: colour(palette::GOLD),
        selection_color: colour(palette::OUTLINE),
        unfocused_selection_color: Color::NONE,
        ..default()
    };
    // A blinking caret would need frames while nothing happens.
    let mut text = EditableText { cursor_blink_period: Duration::from_secs(1 << 24), ..EditableText::new(value) };
    text.queue_edit(TextEdit::TextStart(false));
    let ink = TextColor(colour(palette::TEXT));
    entity.insert((text, TextInput, SelectAllOnFocus, caret, font(type_style::SMALL), ink, TextLayout::no_wrap()));
}
