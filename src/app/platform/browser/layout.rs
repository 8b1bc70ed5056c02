//! Asks the browser what is printed on the keys in the places of W, A, S and D. Not every browser says.

use bevy::prelude::*;
use js_sys::{Map, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::news;
use crate::app::platform::Layout;

const PLACES: [(KeyCode, &str); 4] =
    [(KeyCode::KeyW, "KeyW"), (KeyCode::KeyA, "KeyA"), (KeyCode::KeyS, "KeyS"), (KeyCode::KeyD, "KeyD")];

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "keyboard"], js_name = getLayoutMap)]
    fn get_layout_map() -> Result<Promise, JsValue>;
}

pub(super) fn plugin(_: &mut App) {
    spawn_local(async {
        let Ok(asked) = get_layout_map() else { return };
        let Ok(letters) = JsFuture::from(asked).await else { return };
        let letters: Map = letters.unchecked_into();
        for (place, name) in PLACES {
            if let Some(letter) = letters.get(&JsValue::from(name)).as_string().and_then(|text| text.parse().ok()) {
                news::queue(move |world: &mut World| world.resource_mut::<Layout>().learn(place, letter));
            }
        }
    });
}
