//! Locks between tabs. A browser answers questions about them only later, so it is asked once, as the page starts.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use js_sys::{Array, Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

// A page that is not served securely has no `navigator.locks`, and then each of these throws.
#[wasm_bindgen(js_namespace = ["navigator", "locks"])]
extern "C" {
    #[wasm_bindgen(catch)]
    fn query() -> Result<Promise, JsValue>;
    #[wasm_bindgen(catch)]
    fn request(name: &str, when_granted: &JsValue) -> Result<Promise, JsValue>;
}

#[wasm_bindgen]
extern "C" {
    type Snapshot;
    #[wasm_bindgen(method, getter)]
    fn held(this: &Snapshot) -> Array;
    type Held;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Held) -> String;
}

thread_local! {
    static OF_OTHER_TABS: RefCell<Vec<String>> = RefCell::default();
    /// What lets go of each lock that this tab has.
    static RELEASES: RefCell<BTreeMap<String, Function>> = RefCell::default();
}

#[derive(Debug)]
pub struct Lock {
    name: Option<String>,
}

impl Lock {
    /// Finds out which locks other tabs hold.
    pub async fn survey() {
        let Ok(asked) = query() else { return };
        let Ok(snapshot) = JsFuture::from(asked).await else { return };
        let held = snapshot.unchecked_into::<Snapshot>().held();
        OF_OTHER_TABS.set(held.iter().map(|lock| lock.unchecked_into::<Held>().name()).collect());
    }

    /// A page cannot wait. It reads, changes and writes a value within one task, and only one tab has the player.
    pub fn wait_for(_: &Path) -> io::Result<Self> {
        Ok(Self { name: None })
    }

    pub fn claim(path: &Path) -> io::Result<Option<Self>> {
        let name = path.to_string_lossy().into_owned();
        let is_held = OF_OTHER_TABS.with_borrow(|names| names.contains(&name))
            || RELEASES.with_borrow(|releases| releases.contains_key(&name));
        if is_held {
            return Ok(None);
        }
        let until_dropped = Promise::new(&mut |release, _| {
            RELEASES.with_borrow_mut(|releases| releases.insert(name.clone(), release));
        });
        let _ = request(&name, &Closure::once_into_js(move || until_dropped));
        Ok(Some(Self { name: Some(name) }))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some(release) = RELEASES.with_borrow_mut(|releases| releases.remove(self.name.as_ref()?)) {
            let _ = release.call0(&JsValue::NULL);
        }
    }
}
