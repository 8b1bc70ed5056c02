//! The packs that are embedded in the program.

use include_dir::{Dir, DirEntry, include_dir};

use super::folder::{chapter_title, is_optional, play_order};
use super::ron::RonText;
use super::source::number_chapters;
use super::{Entry, Form, Level, Pack, PackEntry, Purpose, is_ron_path};
use crate::disk::{Listed, is_hidden};

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

pub fn campaign() -> Pack {
    pack("Campaign", "campaign")
}

/// The campaign, and then the others.
pub fn packs() -> Vec<Pack> {
    vec![campaign(), pack("Classics", "classics"), pack("Mazes", "mazes"), pack("Showpiece", "showpiece")]
}

/// The level that plays itself on the title screen. It is in no pack, so it gives none away.
pub fn demonstration() -> Level {
    include_str!("../../assets/title.ron").parse().expect("it is a level")
}

fn pack(title: &str, folder: &str) -> Pack {
    let mut entries = Vec::new();
    if let Some(dir) = LEVELS.get_dir(folder) {
        collect(dir, folder, &mut entries);
    }
    Pack {
        title: title.into(),
        path: None,
        entries: number_chapters(entries.into_iter()).map(PackEntry::from).collect(),
    }
}

fn collect(dir: &Dir, root: &str, entries: &mut Vec<Entry>) {
    let listed = |found: &DirEntry| Listed { path: found.path().into(), is_folder: found.as_dir().is_some() };
    let mut found: Vec<_> = dir.entries().iter().collect();
    found.sort_by(|a, b| play_order(&listed(a), &listed(b)));
    for found in found {
        match found {
            // A file manager or an editor may have left files of its own.
            _ if is_hidden(found.path()) => {}
            DirEntry::Dir(chapter) => collect(chapter, root, entries),
            DirEntry::File(file) if !is_ron_path(file.path()) => {}
            DirEntry::File(file) => {
                let text = file.contents_utf8().unwrap_or_default();
                let level = RonText { text, origin: &file.path().to_string_lossy(), stem: "" }.level(Purpose::Drawing);
                let chapter = dir.path().strip_prefix(root).map_or_default(chapter_title);
                entries.push(Entry { chapter, is_optional: is_optional(file.path()), ..Entry::new(Form::Ron, level) });
            }
        }
    }
}
