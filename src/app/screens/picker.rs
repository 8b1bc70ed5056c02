//! The level picker: packs, their chapters, and a tile for each level.

use std::ops::Range;
use std::sync::Arc;

use bevy::prelude::*;

use super::frame::{page, sentence};
use super::{Browse, Task};
use crate::app::action::Action;
use crate::app::library::{self, Current};
use crate::app::navigation::{Go, Screen, go};
use crate::app::saves::Kept;
use crate::app::settings::Room;
use crate::app::theme::{
    Content, El, Focus, Style, art, button, column, fit, focus_on, heading, row, spacer, stars, text, wrapped,
};
use crate::level::Pack;
use crate::look::{Art, palette};
use crate::store::Progress;

/// Tiles across a page, and on one.
const TILES: (usize, usize) = (4, 8);
const SIDEBAR: f32 = 170.0;
/// How many packs, and how many page numbers, have a button at once.
const LISTED: usize = 7;

#[derive(Resource)]
pub struct Picker {
    pub pack: Arc<Pack>,
    /// The levels of each page. A page never holds two chapters.
    pages: Vec<Range<usize>>,
    page: usize,
    /// The level that the focus starts on.
    current: usize,
    watches: bool,
    /// Where Back leads.
    pub came_from: Screen,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Pick {
    Pack(String),
    Page(isize),
    ToPage(usize),
    ToggleWatch,
    WatchFocused,
    /// Takes the pack out of the picker. Its files and its progress stay.
    Forget,
}

impl Picker {
    fn new(pack: Arc<Pack>, current: usize, came_from: Screen) -> Self {
        let mut picker = Self { pack: pack.clone(), pages: Vec::new(), page: 0, current, watches: false, came_from };
        picker.refill(pack);
        picker.page = picker.pages.iter().position(|page| page.contains(&current)).unwrap_or(0);
        picker
    }

    pub fn refill(&mut self, pack: Arc<Pack>) {
        let lengths = pack
            .entries
            .chunk_by(|a, b| a.chapter == b.chapter)
            .flat_map(|chapter| chapter.chunks(TILES.1))
            .map(<[_]>::len);
        self.pages = lengths.scan(0, |start, length| Some(std::mem::replace(start, *start + length)..*start)).collect();
        (self.page, self.pack) = (self.page.min(self.pages.len().saturating_sub(1)), pack);
    }
}

/// Opens on the level that was last on screen, or that Continue leads to.
pub fn open_picker(world: &mut World, came_from: Screen) {
    let listed =
        |current: &&Current| library::shelves(world).iter().any(|(key, _)| *key == library::key(&current.pack));
    let (pack, index) = match world.get_resource::<Current>().filter(listed) {
        Some(current) => (library::load(world, &library::key(&current.pack)), current.index),
        None => library::last_played(world),
    };
    world.insert_resource(Picker::new(pack, index, came_from));
}

pub fn pick(world: &mut World, action: Pick) {
    let focused = world.resource::<Focus>().on.clone();
    let Some(mut picker) = world.get_resource_mut::<Picker>() else { return };
    match (action, focused) {
        (Pick::Pack(key), _) => {
            let (came_from, pack) = (picker.came_from, library::load(world, &key));
            let index = library::first_unwon(world, &pack).unwrap_or(0);
            world.insert_resource(Picker::new(pack, index, came_from));
        }
        (Pick::Page(step), _) => {
            picker.page = picker.page.saturating_add_signed(step).min(picker.pages.len().saturating_sub(1))
        }
        (Pick::ToPage(page), _) => picker.page = page,
        (Pick::ToggleWatch, _) => picker.watches ^= true,
        (Pick::WatchFocused, Some(Action::Go(Go::Level { index, .. }))) => go(world, Go::Level { index, watch: true }),
        (Pick::WatchFocused, _) => {}
        (Pick::Forget, _) => {
            let path = picker.pack.path.clone();
            world
                .resource_mut::<Kept<Progress>>()
                .change(move |progress| progress.packs.retain(|kept| Some(kept) != path.as_ref()));
            pick(world, Pick::Pack(library::key(&library::campaign(world))));
            focus_on(world, None);
        }
    }
}

/// Up to [`LISTED`] of `count` things, around the chosen one.
fn window(chosen: usize, count: usize) -> Range<usize> {
    let start = chosen.saturating_sub(LISTED / 2).min(count.saturating_sub(LISTED));
    start..count.min(start + LISTED)
}

pub fn view(world: &World) -> El {
    let (picker, room) = (world.resource::<Picker>(), world.resource::<Room>().size);
    let levels = picker.pages.get(picker.page).cloned().unwrap_or_default();
    let width = room.x - 40.0 - SIDEBAR - 20.0;
    let tile_width = ((width - 10.0 * (TILES.0 - 1) as f32) / TILES.0 as f32).floor() - 1.0;
    let size = Vec2::new(tile_width, ((room.y - 200.0) / 2.0).min(tile_width + 30.0));
    let first = if levels.contains(&picker.current) { picker.current } else { levels.start };
    let tiles = row(levels.clone().map(|index| tile(world, picker, index, size).first(index == first)))
        .gap(10.0)
        .wrapping()
        .grow();

    let chapter =
        picker.pack.entries.get(levels.start).map(|entry| entry.chapter.as_str()).filter(|chapter| !chapter.is_empty());
    let number = |page: usize| {
        button((page + 1).to_string(), Pick::ToPage(page)).styled(Style::Chosen, page == picker.page).pad(6.0, 0.0)
    };
    let numbers = window(picker.page, picker.pages.len()).filter(|_| picker.pages.len() > 1).map(number);
    let top = row([fit(chapter.unwrap_or(&picker.pack.title), 24.0, palette::TEXT, true, width - 360.0), spacer()]
        .into_iter()
        .chain(numbers))
    .gap(6.0)
    .height(44.0);

    let mode = button(if picker.watches { "Watch: on" } else { "Watch: off" }, Pick::ToggleWatch)
        .styled(Style::Chosen, picker.watches);
    let what = if picker.watches {
        "Choose a level to watch its solution."
    } else {
        "Choose a level to play it. V watches it."
    };
    let is_kept = picker.pack.path.as_ref().is_some_and(|path| world.resource::<Kept<Progress>>().packs.contains(path));
    let bottom = row([mode, text(what, 14.0, palette::MUTED), spacer()]
        .into_iter()
        .chain(is_kept.then(|| button("Forget this pack", Pick::Forget))))
    .gap(12.0);
    let body = row([sidebar(world, picker), column([top, tiles, bottom]).grow()])
        .gap(20.0)
        .grow()
        .with(|node| node.align_items = AlignItems::Stretch);
    page([body, sentence(world, None)])
}

fn sidebar(world: &World, picker: &Picker) -> El {
    let (shelves, key) = (library::shelves(world), library::key(&picker.pack));
    let chosen = shelves.iter().position(|(known, _)| *known == key).unwrap_or(0);
    let packs = shelves[window(chosen, shelves.len())].iter().map(|(known, title)| {
        let label = fit(title, 15.0, palette::TEXT, true, SIDEBAR - 28.0);
        row([label])
            .does(Pick::Pack(known.clone()))
            .styled(if *known == key { Style::Chosen } else { Style::Quiet }, true)
            .height(38.0)
            .pad(10.0, 0.0)
    });
    let rest = [spacer(), button("Open…", Browse::Begin(Task::Play)), button("Back", Action::Back)];
    column([row([heading("Levels")]).height(44.0)].into_iter().chain(packs).chain(rest)).width(SIDEBAR)
}

fn tile(world: &World, picker: &Picker, index: usize, size: Vec2) -> El {
    let (entry, inner) = (&picker.pack.entries[index], size - Vec2::new(20.0, 70.0));
    let (picture, name, medal) = match &entry.level {
        Ok(level) => {
            let medal = world.resource::<Kept<Progress>>().medal(level.fingerprint());
            (El::new(Content::Thumbnail(level.clone(), inner)), level.about.name.clone(), stars(medal, 16.0))
        }
        Err(error) => {
            let file = std::path::Path::new(&error.origin).file_name().unwrap_or_default().to_string_lossy().into();
            (wrapped(&error.summary(), 12.0, palette::DANGER, inner.x, 6), file, art(Art::Warning, 16.0))
        }
    };
    let lines = [
        row([picture]).centred().grow(),
        fit(&format!("{}. {name}", index + 1), if inner.x < 160.0 { 12.5 } else { 14.0 }, palette::TEXT, true, inner.x),
        medal,
    ];
    column(lines)
        .gap(5.0)
        .does(Go::Level { index, watch: picker.watches })
        .styled(Style::Quiet, true)
        .size(size.x, size.y)
        .pad(8.0, 8.0)
}
