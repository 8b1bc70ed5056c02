//! The packs that are embedded in the program.

use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::ron::Document;
use super::source::{chapter_title, play_order};
use super::{Entry, Pack, Purpose};

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

pub fn campaign() -> Pack {
    pack("Campaign", "campaign")
}

/// The campaign, and then the others.
pub fn packs() -> Vec<Pack> {
    vec![campaign(), pack("Mazes", "mazes"), pack("Showpiece", "showpiece")]
}

fn pack(title: &str, folder: &str) -> Pack {
    let mut entries = Vec::new();
    if let Some(dir) = LEVELS.get_dir(folder) {
        collect(dir, folder, &mut entries);
    }
    Pack { title: title.into(), path: None, entries }
}

fn collect(dir: &Dir, root: &str, entries: &mut Vec<Entry<Arc<super::Level>>>) {
    let mut found: Vec<_> = dir.entries().iter().collect();
    found.sort_by(|a, b| play_order((a.as_dir().is_some(), a.path()), (b.as_dir().is_some(), b.path())));
    for found in found {
        match found {
            include_dir::DirEntry::Dir(chapter) => collect(chapter, root, entries),
            include_dir::DirEntry::File(file) => {
                let document = Document {
                    text: file.contents_utf8().unwrap_or_default(),
                    origin: &file.path().to_string_lossy(),
                    stem: "",
                };
                let chapter = dir.path().strip_prefix(root).map(chapter_title).unwrap_or_default();
                entries.push(Entry { chapter, file: None, level: document.level(Purpose::Drawing).map(Arc::new) });
            }
        }
    }
}
