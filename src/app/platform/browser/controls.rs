//! The unseen elements over the canvas: a live region and buttons for screen readers, and fields for a phone's keyboard.

use bevy::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement, HtmlInputElement, KeyboardEvent};

use super::{canvas, create, document, element, news};
use crate::app::platform::{Control, Device, FromPage, Page};

pub(super) fn plugin(app: &mut App) {
    let layer: HtmlElement = element("controls");
    news::listen(&layer, "click", |event: &Event| {
        if let Some(button) = event.target().filter(|target| !target.has_type::<HtmlInputElement>()) {
            let button: HtmlElement = button.unchecked_into();
            let corner = IVec2::new(button.offset_left(), button.offset_top());
            let size = IVec2::new(button.offset_width(), button.offset_height());
            news::tell(FromPage::Pressed((corner + size / 2).as_vec2()));
        }
    });
    news::listen(&layer, "input", |event: &Event| {
        if let Some(field) = field_of(event) {
            news::tell(FromPage::Typed { label: field.name(), text: field.value() });
        }
    });
    news::listen(&layer, "keydown", |event: &KeyboardEvent| {
        if let Some(field) = field_of(event).filter(|_| event.key() == "Enter" && !event.is_composing()) {
            news::tell(FromPage::LeftField { label: field.name(), is_confirmed: true });
            let _ = canvas().focus();
        }
    });
    news::listen(&layer, "focusout", |event: &Event| {
        if let Some(field) = field_of(event) {
            news::tell(FromPage::LeftField { label: field.name(), is_confirmed: false });
        }
    });
    app.add_systems(Last, (announce, lay_controls));
}

fn field_of(event: &Event) -> Option<HtmlInputElement> {
    event.target()?.dyn_into().ok()
}

/// Whether one of the page's own fields has the keys.
pub(super) fn is_typing() -> bool {
    document().active_element().is_some_and(|active| active.has_type::<HtmlInputElement>())
}

fn announce(page: Res<Page>, mut said: Local<String>) {
    if *said != page.announcement {
        said.clone_from(&page.announcement);
        element::<HtmlElement>("live").set_text_content(Some(&said));
    }
}

/// Elements are kept for as long as they can be, since one that is replaced loses the focus.
fn lay_controls(page: Res<Page>, device: Res<Device>, mut laid: Local<Vec<Control>>) {
    // With a mouse and keys, the game's own fields serve.
    let wanted: Vec<_> = page.controls.iter().filter(|it| it.text.is_none() || device.is_handheld).cloned().collect();
    let layer: HtmlElement = element("controls");
    let mut next = layer.first_element_child();
    for (index, control) in wanted.iter().enumerate() {
        let old = next.take();
        next = old.as_ref().and_then(|old| old.next_element_sibling());
        if laid.get(index) == Some(control) {
            continue;
        }
        let is_alike = laid.get(index).is_some_and(|laid| laid.text.is_some() == control.text.is_some());
        let own: HtmlElement = match old {
            Some(old) if is_alike => old.unchecked_into(),
            _ => {
                let new: HtmlElement = create(if control.text.is_some() { "input" } else { "button" });
                new.set_tab_index(-1);
                let _ = match old {
                    Some(old) => old.replace_with_with_node_1(&new),
                    None => layer.append_with_node_1(&new),
                };
                new
            }
        };
        describe(&own, control);
    }
    while let Some(extra) = next {
        next = extra.next_element_sibling();
        extra.remove();
    }
    *laid = wanted;
}

fn describe(own: &HtmlElement, control: &Control) {
    let (corner, size) = (control.place.min, control.place.size());
    own.style().set_css_text(&format!("left:{}px;top:{}px;width:{}px;height:{}px", corner.x, corner.y, size.x, size.y));
    let _ = own.set_attribute("aria-label", &control.label);
    if let Some(text) = &control.text {
        let field: &HtmlInputElement = own.unchecked_ref();
        let is_being_typed_in =
            field.name() == control.label && document().active_element().as_ref() == Some(own.as_ref());
        field.set_name(&control.label);
        if !is_being_typed_in {
            field.set_value(text);
        }
    }
}
