//! The editor's screen.

use std::path::Path;

use bevy::prelude::*;

use super::controls::{Edit, Test};
use super::fields::Property;
use super::files::Save;
use super::tools::Tool;
use super::{Editor, Findings};
use crate::analysis::Analysis;
use crate::app::flow::{ChooseFile, CloseDialog, Dialog, Go, OpenDialog, Remark, Tone};
use crate::app::game::BoardScreen;
use crate::app::game::board::BoardView;
use crate::app::input::Hand;
use crate::app::ui::{
    Chrome, Element, Interface, ScreenView, Subject, button, column, dialog, field, heading, icon_button, menu_item,
    pill, row, spacer, text, type_style,
};
use crate::level::{Direction, Kind, Rule, Scenery};
use crate::look::{Art, palette};
use crate::words::{capitalised, quoted};

pub fn describe(
    editor: Res<Editor>,
    findings: Res<Findings>,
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
        sentence: chrome.notice.remark().or_else(|| Some(guidance(&editor, &chrome))),
        ..default()
    };
    if chrome.room.is_small() {
        screen.rows = vec![brushes(&editor).gap(2.0).centred(), small_bar(&editor, &chrome)];
        menu_items.splice(..0, [menu_item("Save", Save(None)), menu_item("Redo", Edit::Redo)]);
    } else {
        screen.left = Some(brushes(&editor).gap(6.0).width(92.0).pad(0.0, 8.0));
        screen.right = Some(panel(&editor, &findings, &chrome).width(270.0).pad(0.0, 8.0));
        screen.rows = vec![bar(&editor, &chrome)];
    }

    let folder = editor.document.path.as_deref().and_then(Path::parent).map(Path::to_owned);
    let subject =
        Subject { name: draft.about.name.clone(), state, rules: draft.nearest_rules(), style: draft.style(), folder };
    interface.screen =
        ScreenView { root: screen.build(&chrome, &board), has_card: false, menu_items, subject: Some(subject) };
}

fn bar(editor: &Editor, chrome: &Chrome) -> Element {
    let tools = Tool::ALL.map(|tool| chrome.key_button(tool.name(), Edit::Tool(tool)).chosen_if(editor.tool == tool));
    let is_level = editor.level.is_ok();
    row(tools).gap(7.0).children([
        spacer(),
        chrome.key_button("Test", Test).primary_if(is_level).focused_if(false).useful_if(is_level),
        chrome.key_button("Undo", Edit::Undo).useful_if(editor.can_undo()),
        chrome.key_button("Redo", Edit::Redo).useful_if(editor.can_redo()),
        chrome.key_button("Save", Save(None)),
        chrome.key_button("Open", ChooseFile::Edit),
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
    chrome: Chrome,
    mut interface: ResMut<Interface>,
) {
    let top = row([heading("Details"), spacer(), button("Back", CloseDialog).primary()]);
    interface.dialog = Some(dialog(460.0, [top, panel(&editor, &findings, &chrome)]));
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
    };
    let more = if chrome.keys.hand() == Hand::Fingers { "pinch to zoom" } else { "right-drag to erase" };
    Remark::new(Tone::Plain, format!("{brush}. {how}, drag a person or a ghost to move them, and {more}."))
}

fn panel(editor: &Editor, findings: &Findings, chrome: &Chrome) -> Element {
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
    let most_remarks = if chrome.room.size.y < 680.0 { 2 } else { 4 };
    let (mut edges, mut report) = (Vec::from(edges), report(editor, findings, most_remarks));
    if chrome.room.is_small() {
        // Two a row, and the report as tall as its words.
        let later = edges.split_off(2);
        edges = vec![column([row(edges), row(later)]).grow()];
        report.node.flex_basis = Val::Auto;
    }
    let rows = [row(numbers).gap(4.0), row(edges).gap(4.0), row(scenery).gap(4.0), report];
    column(words).children(rows).gap(6.0)
}

/// What the draft lacks, or else its par, its notes and its ideas. It gives up to `most` faults or notes.
fn report(editor: &Editor, findings: &Findings, most: usize) -> Element {
    let (summary, mut remarks): (String, Vec<String>) = match (&editor.level, findings.analysis()) {
        (Err(faults), _) => (
            "Not a level yet.".into(),
            faults.iter().map(|fault| format!("{}: {}", fault.message, fault.help)).collect(),
        ),
        (Ok(_), None) => ("Solving…".into(), Vec::new()),
        (Ok(_), Some(analysis)) => {
            let sentences: Vec<_> = analysis.phrases().iter().map(|phrase| sentence(phrase)).collect();
            (sentences.join(" "), analysis.notes.iter().map(ToString::to_string).collect())
        }
    };
    if remarks.len() > most {
        let more = remarks.split_off(most).len();
        remarks.push(format!("and {more} more"));
    }
    let remarks = remarks.iter().map(|remark| text(sentence(remark), type_style::CAPTION.coloured(palette::DANGER)));
    let needed = findings.analysis().filter(|_| editor.level.is_ok()).and_then(Analysis::needs);
    let needed = needed.map(|words| text(format!("Needs: {words}."), type_style::CAPTION.coloured(palette::GOLD)));
    let lines = column([text(summary, type_style::SMALL)]).children(remarks).children(needed).gap(5.0);
    lines.grow().pad(10.0, 8.0).fill(palette::PANEL).radius(10.0).clipped().least_height(0.0)
}

/// A message for a terminal as a sentence, with the rules called what their fields are.
fn sentence(message: &str) -> String {
    let mut words = message.to_owned();
    for rule in Rule::ALL {
        words = words.replace(&format!("`{}`", rule.name()), Property::Rule(rule).label());
    }
    quoted(&words) + "."
}
