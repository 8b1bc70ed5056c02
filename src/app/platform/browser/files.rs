//! Files that are picked, dropped or downloaded, and those that another tab changes.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::window::WindowEvent;
use gloo_timers::callback::Timeout;
use js_sys::{Array, Uint8Array};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, DragEvent, Event, File, FileList, HtmlAnchorElement, HtmlInputElement, Url};

use super::{create, element, news, window};
use crate::app::platform::{FilesChanged, FromPage, Page};
use crate::disk::{self, Named};
use crate::level::limits;

/// Milliseconds for which a download's bytes are kept, since the browser reads them when it likes.
const KEPT_FOR: u32 = 60_000;

pub(super) fn plugin(app: &mut App) {
    news::listen(&window(), "dragover", Event::prevent_default);
    news::listen(&window(), "drop", |event: &DragEvent| {
        event.prevent_default();
        take_in(event.data_transfer().and_then(|data| data.files()), |path_buf| {
            let dropped = FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf };
            news::tell(WindowEvent::from(dropped));
        });
    });
    news::listen(&picker(), "change", |_: &Event| {
        take_in(picker().files(), |path| news::tell(FromPage::Picked(path)));
        // Or the same file could not be picked twice running.
        picker().set_value("");
    });
    news::listen(&window(), "storage", |event: &Event| {
        let key = js_sys::Reflect::get(event, &"key".into()).ok().and_then(|key| key.as_string());
        let Some(changed) = key.map(PathBuf::from) else { return };
        news::queue(move |world: &mut World| {
            if world.resource::<Watcher>().followed.iter().any(|path| changed.starts_with(path)) {
                world.trigger(FilesChanged);
            }
        });
    });
    app.init_resource::<Watcher>().add_systems(Last, (pick_files, start_downloads, follow));
}

fn picker() -> HtmlInputElement {
    element("picker")
}

fn pick_files(mut page: ResMut<Page>) {
    if std::mem::take(&mut page.picks_files) {
        picker().click();
    }
}

/// Reads local files, and gives `then` their path.
fn take_in(list: Option<FileList>, then: fn(PathBuf)) {
    let files: Vec<File> = list.iter().flat_map(|list| (0..list.length()).filter_map(|at| list.get(at))).collect();
    if files.iter().map(|file| file.size()).sum::<f64>() > limits::BYTES as f64 {
        return news::report(&format!("That is over the limit of {} MiB.", limits::BYTES >> 20));
    }
    spawn_local(async move {
        let mut read = Vec::new();
        for file in files {
            let Ok(bytes) = JsFuture::from(file.array_buffer()).await else {
                return news::report(&format!("{} cannot be read. For a folder, choose the files in it.", file.name()));
            };
            read.push((file.name(), Uint8Array::new(&bytes).to_vec()));
        }
        if !read.is_empty() {
            then(disk::take_in(read));
        }
    });
}

fn start_downloads() {
    disk::take_downloads().into_iter().for_each(download);
}

pub(super) fn download((name, bytes): Named) {
    let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(&bytes[..])));
    let Ok(address) = blob.and_then(|blob| Url::create_object_url_with_blob(&blob)) else {
        return news::report(&format!("{name} could not be downloaded."));
    };
    let link: HtmlAnchorElement = create("a");
    link.set_href(&address);
    link.set_download(&name);
    link.click();
    Timeout::new(KEPT_FOR, move || _ = Url::revoke_object_url(&address)).forget();
}

/// A level that has been saved is downloaded too, since a browser may clear its storage.
pub fn hand_over(path: &Path) {
    if let (Some(name), Ok(bytes)) = (path.file_name(), disk::read(path)) {
        download((name.to_string_lossy().into(), bytes));
    }
}

pub fn user_folder() -> Option<PathBuf> {
    None
}

pub fn working_folder() -> PathBuf {
    disk::DOWNLOADS.into()
}

/// Storage is written at once, so nothing is left to write when a tab closes.
#[derive(Clone)]
pub struct Writer;

impl Writer {
    pub fn start() -> Self {
        Self
    }

    pub fn write(&self, write: impl FnOnce()) {
        write();
    }
}

/// Follows what other tabs do to the files that are open.
#[derive(Resource, Default)]
pub struct Watcher {
    wanted: Vec<PathBuf>,
    followed: Vec<PathBuf>,
}

impl Watcher {
    /// Follows the path for as long as this is called in every frame.
    pub fn follow(&mut self, path: &Path) {
        self.wanted.push(path.to_owned());
    }
}

fn follow(mut watcher: ResMut<Watcher>) {
    watcher.followed = std::mem::take(&mut watcher.wanted);
}
