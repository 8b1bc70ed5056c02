//! A pack's folder as chapters of files, whose order is in their names. No file in it is ever replaced.

use std::io;
use std::path::{Path, PathBuf};

use super::safe_stem;
use crate::disk;
use crate::level::folder::{self, TITLE_FILE};
use crate::level::{Pack, is_ron_path};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chapter {
    /// It is empty for levels that are in no chapter.
    pub title: String,
    pub files: Vec<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    pub folder: PathBuf,
    pub chapters: Vec<Chapter>,
}

/// The path, or if something is there the like with a number before its extensions.
pub fn free_path(wanted: &Path) -> PathBuf {
    let name = wanted.file_name().unwrap_or_default().to_string_lossy();
    let (stem, ending) = name.split_at(name.find('.').unwrap_or(name.len()));
    let others = (2_u32..).map(|number| wanted.with_file_name(format!("{stem} {number}{ending}")));
    [wanted.to_owned()].into_iter().chain(others).find(|path| !disk::exists(path)).unwrap_or_default()
}

/// Moves a file or a folder to about this path, and gives the path that it has.
pub fn move_near(from: &Path, wanted: &Path) -> io::Result<PathBuf> {
    let to = free_path(wanted);
    disk::make_folder(to.parent().unwrap_or(&to))?;
    disk::rename(from, &to).map(|()| to)
}

pub fn write_title(folder: &Path, title: &str) -> io::Result<()> {
    disk::make_folder(folder)?;
    disk::write_atomically(&folder.join(TITLE_FILE), |file| writeln!(file, "{title}"))
}

/// The folder for each of these chapters. Levels in no chapter need one too, unless they come first.
pub fn chapter_folders<'a>(pack: &Path, titles: impl Iterator<Item = &'a str>) -> Vec<PathBuf> {
    let mut count = 0;
    let mut folder = |(index, title): (usize, &str)| {
        if index == 0 && title.is_empty() {
            return pack.to_owned();
        }
        count += 1;
        pack.join(format!("{count} {}", safe_stem(title)))
    };
    titles.enumerate().map(&mut folder).collect()
}

/// Makes a chapter's folder, with a file for its title if its name cannot hold that.
pub fn make_chapter(folder: &Path, title: &str) -> io::Result<()> {
    disk::make_folder(folder)?;
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let given = folder::own_title(folder).unwrap_or_else(|| folder::unnumbered(&name).into());
    if given == title { Ok(()) } else { write_title(folder, title) }
}

/// The name of the file at this place in its chapter, from 0.
pub fn numbered(index: usize, name: &str) -> String {
    format!("{:02}-{name}", index + 1)
}

impl Outline {
    pub fn read(folder: &Path) -> Self {
        let mut chapters: Vec<Chapter> = Vec::new();
        for entry in Pack::open(folder).entries {
            let Some(file) = entry.file.filter(|file| is_ron_path(file)) else { continue };
            match chapters.last_mut().filter(|last| last.title == entry.chapter) {
                Some(last) => last.files.push(file),
                None => chapters.push(Chapter { title: entry.chapter, files: vec![file] }),
            }
        }
        Self { folder: folder.into(), chapters }
    }

    /// A file's chapter, and its place in that.
    pub fn find(&self, file: &Path) -> io::Result<(usize, usize)> {
        let within =
            |(number, chapter): (usize, &Chapter)| Some((number, chapter.files.iter().position(|own| own == file)?));
        self.chapters
            .iter()
            .enumerate()
            .find_map(within)
            .ok_or_else(|| io::Error::other("the level is no longer there"))
    }

    /// Renames the files so that the folder reads back as this outline.
    pub fn write(mut self) -> io::Result<()> {
        let mut left: Vec<_> = self
            .chapters
            .iter()
            .flat_map(|chapter| &chapter.files)
            .filter_map(|file| file.parent())
            .map(Path::to_owned)
            .collect();
        self.chapters.retain(|chapter| !chapter.files.is_empty());
        let folders = chapter_folders(&self.folder, self.chapters.iter().map(|chapter| chapter.title.as_str()));
        for (chapter, folder) in self.chapters.iter().zip(&folders) {
            if *folder != self.folder {
                make_chapter(folder, &chapter.title)?;
            }
            for (index, file) in chapter.files.iter().enumerate() {
                let stem = file.file_stem().unwrap_or_default().to_string_lossy();
                let wanted = folder.join(numbered(index, &format!("{}.ron", folder::unnumbered(&stem))));
                if *file != wanted {
                    move_near(file, &wanted)?;
                }
            }
        }
        left.retain(|old| old.starts_with(&self.folder) && *old != self.folder && !folders.contains(old));
        left.dedup();
        left.iter().for_each(|old| tidy(old));
        Ok(())
    }
}

/// Removes a chapter's folder if it holds nothing but its title.
fn tidy(folder: &Path) {
    let title = folder.join(TITLE_FILE);
    if disk::list(folder).is_ok_and(|held| held == [title.as_path()]) {
        let _ = disk::remove(&title);
    }
    disk::remove_if_empty(folder);
}
