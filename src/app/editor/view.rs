//! The editor's screen.

use bevy::prelude::*;

use super::{Edit, Editor, Tool};
use crate::app::input::key_for;
use crate::app::notice::Tone;
use crate::app::screens::{BoardScreen, Browse, Task, capitalised, header, menu_button, quoted};
use crate::app::settings::Room;
use crate::app::theme::{El, Field, Style, button, column, field, icon_button, key_button, pill, row, spacer, text};
use crate::level::{self, Direction, Kind, Lock, Person, Rule};
use crate::look::{Art, Mood, palette};

const RULES: [&str; 3] = ["M steps", "G steps", "Spread"];

pub fn view(world: &World) -> El {
    let editor = world.resource::<Editor>();
    let file =
        editor.document.path.as_ref().map_or("Not saved to a file yet".into(), |path| path.display().to_string());
    let state =
        if editor.document.path.is_some() && editor.document.has_unsaved_work() { "Unsaved changes · " } else { "" };
    let tools = [("Pencil", Tool::Pencil), ("Line", Tool::Line), ("Rectangle", Tool::Rectangle), ("Fill", Tool::Fill)];
    let tools = tools
        .map(|(label, tool)| key_button(world, label, Edit::Tool(tool)).styled(Style::Chosen, editor.tool == tool));
    let rest = [
        spacer(),
        key_button(world, "Test", Edit::Test)
            .styled(Style::Primary, editor.level.is_ok())
            .first(false)
            .useful(editor.level.is_ok()),
        key_button(world, "Undo", Edit::Undo).useful(editor.can_step(-1)),
        key_button(world, "Redo", Edit::Redo).useful(editor.can_step(1)),
        key_button(world, "Save", Edit::Save(None)),
        key_button(world, "Open", Browse::Begin(Task::Edit)),
        menu_button(world),
    ];
    BoardScreen {
        header: header(
            world,
            &editor.draft().about.name,
            &format!("{state}{file}"),
            vec![pill(capitalised(editor.describe()))],
            170.0,
        ),
        left: Some(brushes(editor)),
        right: Some(panel(world, editor)),
        advice: Some((Tone::Plain, guidance(world, editor))),
        rows: vec![row(tools.into_iter().chain(rest)).gap(7.0)],
        ..default()
    }
    .build(world)
}

fn brushes(editor: &Editor) -> El {
    let people =
        Person::BOTH.map(|person| (Kind::Start(person, level::Style::Meeting), Art::Person(person, Mood::Calm)));
    let locks = Lock::ALL.into_iter().flat_map(|lock| {
        [
            (Kind::Plate(lock), Art::Piece(crate::level::Kind::Plate(lock))),
            (Kind::Door(lock), Art::Piece(crate::level::Kind::Door(lock))),
        ]
    });
    let all = [(Kind::Wall, Art::Wall(0)), (Kind::Floor, Art::Floor { odd: false })]
        .into_iter()
        .chain(people)
        .chain(locks)
        .chain([(Kind::Ghost, Art::GHOST)]);
    let buttons =
        all.map(|(kind, art)| icon_button(art, Edit::Brush(kind)).styled(Style::Chosen, editor.brush == kind));
    row(buttons).gap(6.0).wrapping().width(92.0).pad(0.0, 8.0)
}

fn guidance(world: &World, editor: &Editor) -> String {
    let brush = match editor.brush {
        Kind::Floor => "Floor".into(),
        Kind::Wall => "Wall".into(),
        Kind::Ghost => "Ghost".into(),
        Kind::Start(person, _) => person.to_string(),
        Kind::Plate(_) => format!("Plate {}", editor.brush),
        Kind::Door(_) => format!("Door {}", editor.brush),
    };
    let how = ["Drag to paint", "Drag from end to end", "Drag from corner to corner", "Click an area to fill it"]
        [editor.tool as usize];
    let key = key_for(world, &Edit::Brush(editor.brush).into());
    format!(
        "{brush}{}. {how}, drag a person or a ghost to move them, and right-drag to erase.",
        if key.is_empty() { key } else { format!(" ({key})") }
    )
}

fn panel(world: &World, editor: &Editor) -> El {
    let (draft, size) = (editor.draft(), editor.draft().size());
    let label = |words: &str| text(words, 12.0, palette::MUTED).one_line();
    let entry = |which: Field, value: String| {
        field(which, editor.typing.clone().filter(|(typed, _)| *typed == which).map_or(value, |(_, text)| text))
    };
    let words = [
        ("Name", Field::Name, &draft.about.name),
        ("Author", Field::Author, &draft.about.author),
        ("Intro", Field::Intro, &draft.about.intro),
    ];
    let words =
        words.map(|(name, which, value)| row([label(name).width(40.0), entry(which, value.clone()).grow()]).gap(4.0));
    let number = |name: &str, which, value: String| column([label(name), entry(which, value)]).gap(2.0).grow();
    let rules = Rule::ALL
        .into_iter()
        .zip(RULES)
        .map(|(rule, name)| number(name, Field::Rule(rule), draft.rule(rule).to_string()));
    let sizes = [
        number("Width", Field::Width, size.width.to_string()),
        number("Height", Field::Height, size.height.to_string()),
    ];
    let edge = |(edge, name): (Direction, &str)| {
        let nudge = |sign, by| {
            button(sign, Edit::Resize(edge, by)).size(28.0, 28.0).pad(0.0, 0.0).with(|node| node.min_width = px(0))
        };
        column([label(name), row([nudge("−", -1), nudge("+", 1)]).gap(2.0)]).gap(2.0).grow()
    };
    let edges = Direction::ALL.into_iter().zip(["Top", "Bottom", "Left", "Right"]).map(edge);
    let lines = if world.resource::<Room>().size.y < 680.0 { 2 } else { 4 };
    let rows = [row(rules.chain(sizes)).gap(4.0), row(edges).gap(4.0), findings(editor, lines)];
    column(words.into_iter().chain(rows)).gap(6.0).width(270.0).pad(0.0, 8.0)
}

/// What the draft lacks, or else its verdict and up to `most` notes.
fn findings(editor: &Editor, most: usize) -> El {
    let (summary, remarks): (String, Vec<String>) = match (&editor.level, editor.analysis()) {
        (Err(faults), _) => (
            "not a level yet".into(),
            faults.iter().map(|fault| format!("{}: {}", fault.message, fault.help)).collect(),
        ),
        (Ok(_), None) => ("solving…".into(), Vec::new()),
        (Ok(_), Some(analysis)) => (
            analysis.phrases().into_iter().map(capitalised).collect::<Vec<_>>().join(". "),
            analysis.notes.iter().map(ToString::to_string).collect(),
        ),
    };
    let more = (remarks.len() > most).then(|| format!("and {} more", remarks.len() - most));
    let sentence = |words: String| {
        quoted(
            &Rule::ALL
                .iter()
                .zip(RULES)
                .fold(words, |words, (rule, label)| words.replace(&format!("`{}`", rule.name()), label)),
        ) + "."
    };
    let remarks =
        remarks.into_iter().take(most).chain(more).map(|remark| text(sentence(remark), 13.0, palette::DANGER));
    let lines = [text(sentence(summary).replace("….", "…"), 14.0, palette::TEXT)].into_iter().chain(remarks);
    column(lines)
        .gap(5.0)
        .grow()
        .pad(10.0, 8.0)
        .fill(palette::PANEL)
        .radius(10.0)
        .with(|node| (node.overflow, node.min_height) = (Overflow::clip(), px(0)))
}
