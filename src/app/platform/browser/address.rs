//! The page's address, its title, and the share sheet.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{DomException, Event, ShareData};

use super::{document, news, window};
use crate::app::platform::{FromPage, Page};

pub(super) fn plugin(app: &mut App) {
    news::listen(&window(), "hashchange", |_: &Event| news::tell(FromPage::Address(fragment())));
    app.add_systems(Last, (leave_link, share, name_page));
}

/// What follows the address's `#`.
pub(super) fn fragment() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').into()
}

/// The address without that.
pub(super) fn of_page() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split('#').next().unwrap_or_default().into()
}

fn leave_link(mut page: ResMut<Page>) {
    if std::mem::take(&mut page.leaves_link)
        && !fragment().is_empty()
        && let Ok(history) = window().history()
    {
        let _ = history.push_state_with_url(&JsValue::NULL, "", Some(&of_page()));
    }
}

fn share(mut page: ResMut<Page>) {
    let Some(link) = page.shares.take() else { return };
    let data = ShareData::new();
    data.set_url(&link);
    let sharing = window().navigator().share_with_data(&data);
    spawn_local(async move {
        let is_called_off =
            |error: &JsValue| error.dyn_ref().is_some_and(|it: &DomException| it.name() == "AbortError");
        if JsFuture::from(sharing).await.is_err_and(|error| !is_called_off(&error)) {
            news::report("The browser would not share the link. Copy it instead.");
        }
    });
}

fn name_page(window: Single<&Window, (With<PrimaryWindow>, Changed<Window>)>) {
    if document().title() != window.title {
        document().set_title(&window.title);
    }
}
