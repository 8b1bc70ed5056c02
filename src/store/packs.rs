//! Making and changing the author's own packs.

use std::io;
use std::path::{Path, PathBuf};

use super::outline::{self, Chapter, Outline, free_path, move_near};
use super::{Home, safe_stem};
use crate::disk;
use crate::level::folder::TITLE_FILE;
use crate::level::{Draft, Pack, Source, ron};

/// What is done to one level of a pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LevelChange {
    Duplicate,
    /// One place, or from the end of its chapter into the next.
    Earlier,
    Later,
    /// A chapter with this title starts at it. If one does already, that is renamed.
    StartChapter(String),
    /// Its chapter becomes part of the one before, or no chapter.
    EndChapter,
    /// To the end of the pack in this folder.
    MoveTo(PathBuf),
    Delete,
}

/// A level or a pack that has been deleted. It is only put aside, so it can come back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deleted {
    pub was: PathBuf,
    is: PathBuf,
}

impl Deleted {
    pub fn delete(path: &Path, home: &Home) -> io::Result<Self> {
        Ok(Self { was: path.into(), is: move_near(path, &home.deleted().join(path.file_name().unwrap_or_default()))? })
    }

    pub fn restore(&self) -> io::Result<PathBuf> {
        move_near(&self.is, &self.was)
    }
}

/// A folder for a new pack of the author's.
pub fn new_pack_folder(title: &str, home: &Home) -> PathBuf {
    free_path(&home.packs().join(safe_stem(title)))
}

/// Writes a pack's readable levels as RON files, and its chapters as subfolders. If any is there already, it writes none.
pub fn write_pack(pack: &Pack, folder: &Path) -> io::Result<()> {
    let readable: Vec<_> = pack.entries.iter().filter_map(|entry| Some((entry, entry.level.as_ref().ok()?))).collect();
    let chapters: Vec<_> = readable.chunk_by(|(one, _), (next, _)| one.chapter == next.chapter).collect();
    let folders = outline::chapter_folders(folder, chapters.iter().map(|levels| levels[0].0.chapter.as_str()));
    let mut files = Vec::new();
    for (levels, folder) in chapters.iter().zip(&folders) {
        for (index, (entry, level)) in levels.iter().enumerate() {
            let mark = if entry.is_optional { ".optional" } else { "" };
            let name = format!("{}{mark}.ron", safe_stem(&level.about.name));
            files.push((folder.join(outline::numbered(index, &name)), level));
        }
    }
    let titles = folders.iter().map(PathBuf::as_path).chain([folder]).map(|folder| folder.join(TITLE_FILE));
    if let Some(taken) = files.iter().map(|(path, _)| path.clone()).chain(titles).find(|path| disk::exists(path)) {
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, format!("`{}` is there already", taken.display())));
    }
    disk::make_folder(folder)?;
    if files.is_empty() || Source::Path(folder.into()).title() != pack.title {
        outline::write_title(folder, &pack.title)?;
    }
    for (levels, own) in chapters.iter().zip(&folders).filter(|(_, own)| *own != folder) {
        outline::make_chapter(own, &levels[0].0.chapter)?;
    }
    for (path, level) in files {
        disk::write_atomically(&path, |file| file.write_all(ron::write(&Draft::from(&***level)).as_bytes()))?;
    }
    Ok(())
}

/// Where a new level goes that is to follow this file, which is its chapter's last, or to be its pack's first.
pub fn path_after(last: Option<&Path>, pack: &Path) -> PathBuf {
    let name = last.and_then(Path::file_name).unwrap_or_default().to_string_lossy();
    let digits: String = name.chars().take_while(char::is_ascii_digit).collect();
    let folder = last.and_then(Path::parent).unwrap_or(pack);
    free_path(&folder.join(outline::numbered(digits.parse::<u16>().map_or(0, usize::from), "level.ron")))
}

impl LevelChange {
    pub fn apply(self, file: &Path, pack: &Path, home: &Home) -> io::Result<Option<Deleted>> {
        let mut outline = Outline::read(pack);
        let (chapter, index) = outline.find(file)?;
        let chapters = &mut outline.chapters;
        match self {
            Self::Delete => return Deleted::delete(file, home).map(Some),
            Self::Duplicate => {
                let (copy, bytes) = (free_path(file), disk::read(file)?);
                disk::write_atomically(&copy, |file| file.write_all(&bytes))?;
                chapters[chapter].files.insert(index + 1, copy);
            }
            Self::Earlier if index > 0 => chapters[chapter].files.swap(index, index - 1),
            Self::Earlier if chapter > 0 => {
                let file = chapters[chapter].files.remove(index);
                chapters[chapter - 1].files.push(file);
            }
            Self::Later if index + 1 < chapters[chapter].files.len() => chapters[chapter].files.swap(index, index + 1),
            Self::Later if chapter + 1 < chapters.len() => {
                let file = chapters[chapter].files.remove(index);
                chapters[chapter + 1].files.insert(0, file);
            }
            Self::Earlier | Self::Later => return Ok(None),
            Self::StartChapter(title) => {
                let files = chapters[chapter].files.split_off(index);
                chapters.insert(chapter + 1, Chapter { title, files });
            }
            Self::EndChapter if chapter == 0 => chapters[0].title.clear(),
            Self::EndChapter => {
                let ended = chapters.remove(chapter);
                chapters[chapter - 1].files.extend(ended.files);
            }
            Self::MoveTo(other) => {
                outline = Outline::read(&other);
                match outline.chapters.last_mut() {
                    Some(last) => last.files.push(file.into()),
                    None => outline.chapters.push(Chapter { title: String::new(), files: vec![file.into()] }),
                }
            }
        }
        outline.write().map(|()| None)
    }
}
