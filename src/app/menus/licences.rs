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
const PAGE_LENGTH: usize = 1100;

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

pub fn describe(top: Res<State<Dialog>>, room: Res<Room>, mut interface: ResMut<Interface>) {
    let Dialog::Licences(number) = *top.get() else { return };
    let (page, count) = (&PAGES[number], PAGES.len());
    let turn_to = |label: &str, number: usize| button(label, SwapDialog(Dialog::Licences(number % count)));
    let next_licence = (number + 1..count).find(|&later| PAGES[later].is_first).unwrap_or(0);
    let words = column(page.paragraphs.iter().map(|paragraph| text(paragraph, type_style::SMALL))).gap(8.0).rigid();
    let lines = [
        text(page.title, type_style::SUBHEADING),
        text(format!("Page {} of {count}", number + 1), type_style::SMALL.muted()),
        if room.is_small() { words } else { words.least_height(330.0) },
        footer([
            turn_to("Previous", number + count - 1),
            turn_to("Next", number + 1).focused_if(true),
            turn_to("Next licence", next_licence),
        ]),
    ];
    interface.dialog = Some(dialog(760.0, lines));
}
