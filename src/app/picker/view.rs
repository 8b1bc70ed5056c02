//! The picker's screen.

use std::ops::Range;
use std::path::Path;

use bevy::prelude::*;

use super::dialogs::{AskTitle, Titled};
use super::own::{Manage, NewLevel};
use super::{ChooseLevel, GoBack, Pick, Picker, Purpose, ShownPack, TILES};
use crate::app::flow::{ChooseFile, Dialog, OpenDialog};
use crate::app::game::Behind;
use crate::app::input::Hand;
use crate::app::platform::{Files, Job, Progress, Slot};
use crate::app::ui::{
    Chrome, Element, Emphasis, Interface, ScreenView, art, button, column, fit, heading, row, spacer, stars, text,
    thumbnail, type_style, wrapped,
};
use crate::level::{Pack, PackEntry};
use crate::look::{Art, palette};
use crate::words::counted;

/// Round the sidebar.
const MARGIN: f32 = 20.0;
const SIDEBAR: f32 = 170.0;
/// Between tiles.
const GAP: f32 = 10.0;
/// The height of all that is above and below the tiles.
const AROUND_TILES: f32 = 190.0;
/// What a tile has besides its picture.
const TILE_MARGINS: Vec2 = Vec2::new(20.0, 70.0);
/// How many packs, and how many page numbers, have a button at once.
const LISTED: usize = 7;

pub fn describe(
    picker: Res<Picker>,
    progress: Res<Progress>,
    files: Res<Files>,
    chrome: Chrome,
    mut behind: ResMut<Behind>,
    mut interface: ResMut<Interface>,
) {
    if let (Some(pack), Some(levels)) = (&picker.shown.pack, picker.shown.pages.get(picker.shown.page)) {
        *behind = Behind::dim(pack.entries[levels.start].scenery);
    }
    let is_own = files.is_own_pack(Path::new(&picker.shown.key));
    if chrome.room.is_small() {
        interface.screen = ScreenView { root: small_page(&picker, is_own, &progress, &chrome), ..default() };
        return;
    }
    let room = chrome.room.size - Vec2::new(3.0 * MARGIN + SIDEBAR, AROUND_TILES);
    let levels = match &picker.shown.pack {
        Some(pack) => {
            column([top(&picker.shown, pack, room.x), tiles(&picker.shown, pack, &progress, layout(room)).grow()])
        }
        None => column([reading(&picker.shown)]),
    };
    let body = row([sidebar(&picker), levels.child(bottom(&picker, is_own, &chrome)).grow()]);
    let body = body.gap(MARGIN).grow().aligned(AlignItems::Stretch);
    interface.screen = ScreenView { root: chrome.page([body, chrome.sentence(chrome.notice.remark())]), ..default() };
}

/// Up to [`LISTED`] of `count` things, around the chosen one.
fn around(chosen: usize, count: usize) -> Range<usize> {
    let start = chosen.saturating_sub(LISTED / 2).min(count.saturating_sub(LISTED));
    start..count.min(start + LISTED)
}

/// One column that scrolls, under a row that stays.
fn small_page(picker: &Picker, is_own: bool, progress: &Progress, chrome: &Chrome) -> Element {
    const LEAST_TILE: f32 = 160.0;
    let (shown, width) = (&picker.shown, chrome.room.size.x - 2.0 * chrome.room.margin());
    let across = ((width + GAP) / (LEAST_TILE + GAP)).floor().max(1.0);
    let side = ((width + GAP) / across - GAP).floor();
    let mut lines = vec![row(packs(picker)).gap(4.0).wrapping()];
    match &shown.pack {
        Some(pack) => lines.extend([
            row(page_numbers(shown)).gap(4.0),
            row([fit(title(shown, pack), type_style::SMALL_HEADING, width - 110.0), spacer()])
                .children(page_tally(shown)),
            tiles(shown, pack, progress, (across as usize, Vec2::new(side, side))),
        ]),
        None => lines.push(reading(shown)),
    }
    lines.push(bottom(picker, is_own, chrome).child(new_pack()).wrapping());
    let top = row([heading("Levels"), spacer(), button("Open…", ChooseFile::Play), button("Back", GoBack)]).rigid();
    // It reaches into the margin, where its bar goes.
    let lines =
        column(lines).scrolling().with(|node| node.margin.right = px(-10)).with(|node| node.padding.right = px(10));
    let notice = chrome.notice.remark().map(|remark| chrome.sentence(Some(remark)));
    chrome.page([top, lines.grow()]).children(notice)
}

fn packs(picker: &Picker) -> impl Iterator<Item = Element> {
    let chosen = picker.shelves.iter().position(|shelved| shelved.key == picker.shown.key);
    around(chosen.unwrap_or(0), picker.shelves.len()).map(move |index| {
        let shelved = &picker.shelves[index];
        let label = row([fit(&shelved.title, type_style::BODY.bold(), SIDEBAR - 28.0)]).height(38.0).pad(7.0, 0.0);
        label.does(Pick::Pack(shelved.key.clone())).emphasis(Emphasis::Quiet).chosen_if(chosen == Some(index))
    })
}

fn sidebar(picker: &Picker) -> Element {
    let rest = [spacer(), new_pack(), button("Open…", ChooseFile::Play), button("Back", GoBack)];
    column([row([heading("Levels")]).height(44.0)]).children(packs(picker)).children(rest).width(SIDEBAR)
}

fn reading(shown: &ShownPack) -> Element {
    let so_far = counted(shown.reading.as_ref().map_or(0, Job::parts_done), "level");
    let words = text(format!("Reading the levels: {so_far} so far…"), type_style::LARGE.muted()).one_line();
    column([words, button("Cancel", Pick::Cancel).focused_if(true)]).gap(14.0).grow().centred()
}

fn title<'a>(shown: &ShownPack, pack: &'a Pack) -> &'a str {
    let chapter = shown.pages.get(shown.page).map(|levels| pack.entries[levels.start].chapter.as_str());
    chapter.filter(|chapter| !chapter.is_empty()).unwrap_or(&pack.title)
}

fn page_numbers(shown: &ShownPack) -> impl Iterator<Item = Element> {
    let number =
        |page: usize| button((page + 1).to_string(), Pick::Page(page)).chosen_if(page == shown.page).pad(6.0, 0.0);
    around(shown.page, shown.pages.len()).filter(|_| shown.pages.len() > 1).map(number)
}

fn page_tally(shown: &ShownPack) -> Option<Element> {
    shown.tallies.get(shown.page).map(|tally| tally.badge("").pad(10.0, 0.0))
}

fn top(shown: &ShownPack, pack: &Pack, width: f32) -> Element {
    let words = row([fit(title(shown, pack), type_style::HEADING, width - 460.0)]).children(page_tally(shown));
    words.child(spacer()).children(page_numbers(shown)).gap(6.0).height(44.0)
}

fn bottom(picker: &Picker, is_own: bool, chrome: &Chrome) -> Element {
    let what = match picker.purpose {
        Purpose::Watch => "Choose a level to watch it.",
        Purpose::Arrange => "Choose a level to change it.",
        Purpose::Play if is_own => "",
        Purpose::Play if chrome.keys.hand() == Hand::Keys => "Choose a level. V watches it.",
        Purpose::Play => "Choose a level.",
    };
    let switch = |name: &str, purpose: Purpose| {
        let is_on = picker.purpose == purpose;
        button(format!("{name}: {}", if is_on { "on" } else { "off" }), Pick::Toggle(purpose)).chosen_if(is_on)
    };
    let mut buttons = vec![switch("Watch", Purpose::Watch)];
    if is_own {
        buttons.extend([switch("Arrange", Purpose::Arrange), button("New level", NewLevel)]);
    }
    buttons.push(button("This pack…", OpenDialog(Dialog::Pack)));
    buttons.extend(picker.deleted.is_some().then(|| button("Undo delete", Manage::UndoDelete).outline(palette::GOLD)));
    let has_chapters =
        picker.shown.pack.iter().any(|pack| pack.entries.iter().any(|entry| entry.chapter_number.is_some()));
    let tally = (has_chapters && !is_own).then(|| picker.shown.tally.badge("in all"));
    row(buttons).children([text(what, type_style::SMALL.muted()), spacer()]).children(tally)
}

fn new_pack() -> Element {
    button("New pack…", AskTitle { of: Titled::NewPack, words: String::new() })
}

fn tiles(shown: &ShownPack, pack: &Pack, progress: &Progress, (across, size): (usize, Vec2)) -> Element {
    let levels = shown.pages.get(shown.page).cloned().unwrap_or_default();
    if levels.is_empty() {
        return row([text("This pack has no levels yet.", type_style::LARGE.muted())]).centred().least_height(80.0);
    }
    let focused = shown.level.filter(|level| levels.contains(level)).unwrap_or(levels.start);

    let tile = |index: usize| tile(&pack.entries[index], index, progress, size).focused_if(index == focused);
    let lines =
        levels.clone().step_by(across).map(|first| row((first..levels.end.min(first + across)).map(tile)).gap(GAP));
    column(lines).gap(GAP)
}

/// How many tiles go across, and their size: whichever shows a usual board largest.
fn layout(room: Vec2) -> (usize, Vec2) {
    const USUAL_BOARD: Vec2 = Vec2::new(1.5, 1.0);
    let size_with = |across: usize| {
        let counts = Vec2::new(across as f32, TILES.div_ceil(across) as f32);
        let most = (room - GAP * (counts - 1.0)) / counts;
        let width = most.x.floor() - 1.0;
        Vec2::new(width, most.y.min(width + 30.0))
    };
    let scale = |size: Vec2| ((size - TILE_MARGINS) / USUAL_BOARD).min_element();
    let layouts = [2, 3, 4, 5, TILES].map(|across| (across, size_with(across)));
    layouts.into_iter().max_by(|(_, a), (_, b)| scale(*a).total_cmp(&scale(*b))).unwrap_or(layouts[0])
}

fn tile(entry: &PackEntry, index: usize, progress: &Progress, size: Vec2) -> Element {
    let inner = size - TILE_MARGINS;
    let (picture, name, medal) = match (&entry.level, entry.fingerprint) {
        (Ok(level), Some(fingerprint)) => {
            let medal = stars(progress.medal(Slot::Level(fingerprint)), 16.0);
            (thumbnail(level, fingerprint, entry.scenery, inner), level.about.name.clone(), medal)
        }
        (level, _) => {
            let (origin, why) = level.as_ref().err().map_or_default(|error| (error.origin.as_str(), error.summary()));
            let file = Path::new(origin).file_name().unwrap_or_default().to_string_lossy().into();
            (wrapped(&why, type_style::FINE.coloured(palette::DANGER), inner.x, 6), file, art(Art::Warning, 16.0))
        }
    };
    let style = if inner.x < 160.0 { type_style::NARROW_NAME } else { type_style::SMALL.bold() };
    let mark = entry.is_optional.then(|| text("optional", type_style::FINE.coloured(palette::GHOST)).one_line());
    let medal = row([medal, spacer()]).children(mark).gap(0.0);
    let lines =
        column([row([picture]).centred().grow(), fit(&format!("{}. {name}", index + 1), style, inner.x), medal]);
    let tile = lines
        .gap(5.0)
        .does(ChooseLevel(index))
        .radius(14.0)
        .emphasis(Emphasis::Quiet)
        .size(size.x, size.y)
        .pad(8.0, 8.0);
    if entry.is_optional { tile.outline(palette::OUTLINE) } else { tile }
}
