//! What is particular to a web page. `web/index.html` is that page, and loads this program.

mod address;
mod clipboard;
mod controls;
mod files;
mod gamepads;
mod keys;
mod layout;
mod news;
mod speaker;
mod window;
mod worker;
mod workers;

use bevy::prelude::*;
use bevy::render::settings::RenderCreation;
use bevy::winit::UpdateMode;
use jiff::civil::Date;
use wasm_bindgen::JsCast;
use web_sys::{Document, HtmlElement};

pub use clipboard::Clipboard;
pub use files::{Watcher, Writer, hand_over, user_folder, working_folder};
pub use speaker::Speaker;
pub use window::run;
pub use worker::pass_on_progress;
pub use workers::Runner;

use super::Device;

pub fn plugin(app: &mut App) {
    app.add_plugins((news::plugin, address::plugin, clipboard::plugin, controls::plugin));
    app.add_plugins((files::plugin, gamepads::plugin, keys::plugin, layout::plugin));
}

fn window() -> web_sys::Window {
    web_sys::window().expect("only the page asks for its window")
}

fn document() -> Document {
    window().document().expect("a window has a document")
}

/// An element of `web/index.html`.
fn element<T: JsCast>(id: &str) -> T {
    document().get_element_by_id(id).expect("the page has the element").unchecked_into()
}

fn create<T: JsCast>(tag: &str) -> T {
    document().create_element(tag).expect("it is a tag").unchecked_into()
}

fn canvas() -> HtmlElement {
    element("game")
}

/// Whether this browser's `navigator` has such a member.
fn offers(name: &str) -> bool {
    js_sys::Reflect::has(&window().navigator(), &name.into()).unwrap_or(false)
}

pub fn device() -> Device {
    let is_coarse = window().match_media("(pointer: coarse)").ok().flatten().is_some_and(|query| query.matches());
    let system = window().navigator().platform().unwrap_or_default();
    Device {
        is_page: true,
        is_handheld: is_coarse,
        uses_cmd: ["Mac", "iPhone", "iPad"].iter().any(|apple| system.starts_with(apple)),
        site: Some(address::of_page()),
        has_share_sheet: offers("share"),
    }
}

pub fn today() -> Date {
    let now = js_sys::Date::new_0();
    Date::new(now.get_full_year() as i16, now.get_month() as i8 + 1, now.get_date() as i8).unwrap_or_default()
}

/// The standard library's has no entropy here.
pub fn fresh_seed() -> u64 {
    (js_sys::Math::random() * crate::generate::SEEDS as f64) as u64
}

pub fn graphics(_: &App) -> RenderCreation {
    RenderCreation::default()
}

/// The browser gives a frame for each of the display's, and none to a hidden page.
pub fn busy_mode() -> UpdateMode {
    UpdateMode::Continuous
}
