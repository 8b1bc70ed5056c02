//! The notices that others' code and fonts ask for, a page at a time. `scripts/notices` writes them.

use std::sync::LazyLock;

use bevy::prelude::*;

use super::footer;
use crate::app::flow::{Dialog, SwapDialog};
use crate::app::ui::{Interface, Room, button, column, dialog, text, type_style};

const NOTICES: &str = include_str!("../../../NOTICES.txt");
/// Begins the line that has a notice's title.
const MARK: &str = "\n=== ";
/// A page ends with the word that takes it past this many bytes.
const PAGE_LENGTH: usize = 1500;

static PAGES: LazyLock<Vec<Page>> = LazyLock::new(|| NOTICES.split(MARK).flat_map(pages_of).collect());

struct Page {
    title: &'static str,
    is_first: bool,
    paragraphs: Vec<String>,
}

fn pages_of(notice: &'static str) -> Vec<Page> {
    let (title, body) = notice.split_once('\n').unwrap_or_default();
    let mut pages = Vec::new();
    let mut length = PAGE_LENGTH;
    for paragraph in body.split("\n\n") {
        let mut is_begun = false;
        for word in paragraph.split_whitespace() {
            if length >= PAGE_LENGTH {
                pages.push(Page { title, is_first: pages.is_empty(), paragraphs: Vec::new() });
                length = 0;
            }
            let Some(Page { paragraphs, .. }) = pages.last_mut() else { continue };
            match paragraphs.last_mut().filter(|_| is_begun) {
                Some(begun) => begun.extend([" ", word]),
                None => {
                    paragraphs.push(word.into());
                    // A paragraph's last line is half empty, on average.
                    length += 50;
                }
            }
            is_begun = true;
            length += word.len() + 1;
        }
    }
    pages
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum Turn {
    Back,
    On,
    ToNextLicence,
}

pub fn turn(event: On<Turn>, top: Res<State<Dialog>>, mut commands: Commands) {
    let Dialog::Licences(number) = *top.get() else { return };
    let count = PAGES.len();
    let next = match *event {
        Turn::Back => (number + count - 1) % count,
        Turn::On => (number + 1) % count,
        Turn::ToNextLicence => (number + 1..count).find(|&later| PAGES[later].is_first).unwrap_or(0),
    };
    commands.trigger(SwapDialog(Dialog::Licences(next)));
}

pub fn describe(top: Res<State<Dialog>>, room: Res<Room>, mut interface: ResMut<Interface>) {
    let Dialog::Licences(number) = *top.get() else { return };
    let (page, count) = (&PAGES[number], PAGES.len());
    let words = column(page.paragraphs.iter().map(|paragraph| text(paragraph, type_style::SMALL))).gap(8.0).rigid();
    let lines = [
        text(page.title, type_style::SUBHEADING),
        text(format!("Page {} of {count}", number + 1), type_style::SMALL.muted()),
        if room.is_small() { words } else { words.least_height(370.0) },
        footer([
            button("Previous", Turn::Back),
            button("Next", Turn::On).focused_if(true),
            button("Next licence", Turn::ToNextLicence),
        ]),
    ];
    interface.dialog = Some(dialog(760.0, lines));
}
