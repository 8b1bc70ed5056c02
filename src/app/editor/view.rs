//! The editor's screen.

use std::path::Path;

use bevy::prelude::*;

use super::controls::{Edit, Test};
use super::fields::Property;
use super::files::Save;
use super::report::{badge, report};
use super::suggest::Suggestions;
use super::tools::{Mirror, Tool};
use super::{Editor, Findings};

use crate::app::flow::{ChooseFile, CloseDialog, Dialog, Go, OpenDialog, Remark, Tone};
use crate::app::game::BoardScreen;
use crate::app::game::board::{self, BoardView};
use crate::app::input::Hand;
use crate::app::ui::{
    Chrome, Element, Interface, ScreenView, Subject, button, column, dialog, field, heading, icon_button, menu_item,
    pill, row, spacer, text, type_style,
};
use crate::level::{Area, Direction, Kind, Scenery};
use crate::look::{Art, palette};
use crate::words::capitalised;

pub fn describe(
    editor: Res<Editor>,
    findings: Res<Findings>,
    suggestions: Res<Suggestions>,
    chrome: Chrome,
    board: Res<BoardView>,
    mut interface: ResMut<Interface>,
) {
    let draft = editor.draft();
    let state = findings.describe(&editor);
    let file = match &editor.document.path {
        Some(path) if editor.document.has_unsaved_work() => format!("Unsaved changes · {}", path.display()),
        Some(path) => path.display().to_string(),
        None => "Not saved to a file yet".into(),
    };
    let mut menu_items = vec![
        menu_item("New level", Go::NewLevel),
        menu_item("Open…", ChooseFile::Edit),
        menu_item("Save as…", ChooseFile::Save(None)),
    ];
    let mut screen = BoardScreen {
        header: chrome.header(&draft.about.name, &file, vec![pill(capitalised(&state))], 170.0),
        broken: editor.broken.as_ref(),
        over_board: Some(marks(&editor, &suggestions, &board)),
        sentence: chrome.notice.remark().or_else(|| Some(guidance(&editor, &chrome))),
        ..default()
    };
    if chrome.room.is_small() {
        screen.rows = vec![brushes(&editor).gap(2.0).centred(), small_bar(&editor, &chrome)];
        menu_items.splice(
            ..0,
            [
                menu_item("Save", Save(None)),
                menu_item("Redo", Edit::Redo),
                button("Arrange", OpenDialog(Dialog::Arrange)),
            ],
        );
    } else {
        screen.left = Some(brushes(&editor).gap(6.0).width(92.0).pad(0.0, 8.0));
        screen.right =
            Some(panel(&editor, report(&editor, &findings, &suggestions), &chrome).width(270.0).pad(0.0, 8.0));
        screen.rows = vec![bar(&editor, &chrome)];
    }

    let folder = editor.document.path.as_deref().and_then(Path::parent).map(Path::to_owned);
    let subject =
        Subject { name: draft.about.name.clone(), state, rules: draft.nearest_rules(), style: draft.style(), folder };
    interface.screen =
        ScreenView { root: screen.build(&chrome, &board), has_card: false, menu_items, subject: Some(subject) };
}

/// The selection's outline, and the suggestions' numbers.
fn marks(editor: &Editor, suggestions: &Suggestions, view: &BoardView) -> Element {
    let outline = || Element::default().outline(palette::GOLD).radius(4.0);
    let selection = editor.selection.and_then(|area| board::over(view, area, outline()));
    let numbers = (1..).zip(&suggestions.best).filter_map(|(number, suggestion)| {
        board::over(view, Area::between(suggestion.cell, suggestion.cell), outline().centred().child(badge(number)))
    });
    Element::default().cover().children(selection).children(numbers)
}

fn bar(editor: &Editor, chrome: &Chrome) -> Element {
    let tools = Tool::ALL.map(|tool| chrome.key_button(tool.name(), Edit::Tool(tool)).chosen_if(editor.tool == tool));
    let is_level = editor.level.is_ok();
    row(tools).gap(5.0).children([
        chrome.key_button("Arrange", OpenDialog(Dialog::Arrange)),
        spacer(),
        chrome.key_button("Test", Test).primary_if(is_level).focused_if(false).useful_if(is_level),
        chrome.key_button("Undo", Edit::Undo).useful_if(editor.can_undo()),
        chrome.key_button("Redo", Edit::Redo).useful_if(editor.can_redo()),
        chrome.key_button("Save", Save(None)),
        chrome.menu_button(),
    ])
}

/// The same for a small room, where one button goes through the tools.
fn small_bar(editor: &Editor, chrome: &Chrome) -> Element {
    let next = Tool::ALL.into_iter().cycle().skip_while(|&tool| tool != editor.tool).nth(1).unwrap_or(editor.tool);
    let is_level = editor.level.is_ok();
    let buttons = [
        chrome.key_button(editor.tool.name(), Edit::Tool(next)),
        chrome.key_button("Undo", Edit::Undo).useful_if(editor.can_undo()),
        chrome.key_button("Details", OpenDialog(Dialog::Details)),
        chrome.key_button("Test", Test).primary_if(is_level).focused_if(false).useful_if(is_level),
        chrome.menu_button(),
    ];
    row(buttons).gap(4.0)
}

pub fn describe_details(
    editor: Res<Editor>,
    findings: Res<Findings>,
    suggestions: Res<Suggestions>,
    chrome: Chrome,
    mut interface: ResMut<Interface>,
) {
    let top = row([heading("Details"), spacer(), button("Back", CloseDialog).primary()]);
    interface.dialog = Some(dialog(460.0, [top, panel(&editor, report(&editor, &findings, &suggestions), &chrome)]));
}

fn brushes(editor: &Editor) -> Element {
    let kinds = Kind::ALL.into_iter().filter(|kind| kind.facts().brush.is_some());
    let buttons = kinds.map(|kind| {
        icon_button(Art::Piece(kind), Edit::Brush(kind)).named(kind.facts().name).chosen_if(editor.brush == kind)
    });
    row(buttons).wrapping()
}

fn guidance(editor: &Editor, chrome: &Chrome) -> Remark {
    let name = editor.brush.facts().name;
    let brush = match chrome.keys.label(Edit::Brush(editor.brush)) {
        key if key.is_empty() => name.into(),
        key => format!("{name} ({key})"),
    };
    let how = match editor.tool {
        Tool::Pencil => "Drag to paint",
        Tool::Line => "Drag from end to end",
        Tool::Rectangle => "Drag from corner to corner",
        Tool::Fill => "Choose an area to fill it",
        Tool::Select => {
            return Remark::new(
                Tone::Plain,
                "Drag to select cells, and drag those to move them. Arrange does the rest.",
            );
        }
    };
    let brush =
        if editor.mirror == Mirror::Off { brush } else { format!("{brush}, mirrored {}", editor.mirror.name()) };
    let more = if chrome.keys.hand() == Hand::Fingers { "pinch to zoom" } else { "right-drag to erase" };
    Remark::new(Tone::Plain, format!("{brush}. {how}, drag a person or a ghost to move them, and {more}."))
}

fn panel(editor: &Editor, report: Element, chrome: &Chrome) -> Element {
    let label = |words: &str| text(words, type_style::FINE).one_line();
    let entry = |property: Property| field(property.field(), editor.field_text(property));
    let words =
        Property::WORDS.map(|property| row([label(property.label()).width(48.0), entry(property).grow()]).gap(4.0));
    let numbers = Property::NUMBERS.map(|property| column([label(property.label()), entry(property)]).gap(2.0).grow());
    let edges =
        [(Direction::Up, "Top"), (Direction::Down, "Bottom"), (Direction::Left, "Left"), (Direction::Right, "Right")];
    let small = |sign, edit: Edit| button(sign, edit).size(28.0, 28.0).pad(0.0, 0.0).least_width(0.0);
    let named = text(editor.draft().scenery.map_or(Scenery::ANY, Scenery::name), type_style::SMALL).one_line();
    let scenery = [
        label("Scenery").width(48.0),
        small("←", Edit::Scenery(-1)),
        row([named]).centred().grow(),
        small("→", Edit::Scenery(1)),
    ];
    let edges = edges.map(|(edge, name)| {
        let nudge = |sign, by| small(sign, Edit::Resize(edge, by));
        column([label(name), row([nudge("−", -1), nudge("+", 1)]).gap(2.0)]).gap(2.0).grow()
    });
    let (edges, report) = if chrome.room.is_small() {
        let [top, bottom, left, right] = edges;
        (column([row([top, bottom]), row([left, right])]), report)
    } else {
        (row(edges).gap(4.0), report.scrolling().grow())
    };

    let rows = [row(numbers).gap(4.0), edges, row(scenery).gap(4.0), report];
    column(words).children(rows).gap(6.0)
}
