//! The rules, with the speeds and the letters of the level that is open.

use bevy::prelude::*;

use super::footer;
use crate::app::flow::{Dialog, KeyPage, OpenDialog};
use crate::app::input::{Hand, Keys};
use crate::app::ui::{Interface, Room, Shape, art, button, column, dialog, heading, row, text, type_style};
use crate::level::{Kind, Lock, Person, Rules, Style};
use crate::look::{Art, Mood};
use crate::words::counted;

const MARKS: &str = "Dots are cells in reach. A cross can be passed, but whoever stops on it is caught. The turn ends \
                     when all steps are used, or when you end it.";
const DOORS: &str = "A door is open while someone stands on a plate with its sign. It never traps anyone inside it, and \
                     ghosts ignore it.";
const SLEEPERS: &str = "A sleeper haunts only its own cell. A step onto a creaky board wakes the nearest one, which \
                        spreads like any ghost from the next turn on.";
const STARS: &str = "Par is the earliest turn on which they can meet. Meeting earns a star, meeting at par two, and doing \
                     so with no hints three.";

const WITH_FINGERS: [&str; 3] = [
    "Tap a person to choose them, and a cell to walk there. Swipe to take one step.",
    "Hold a cell to see on which turn each of them and the ghosts get there.",
    "Pinch to zoom, and then drag to look about.",
];

pub fn title(hand: Hand) -> &'static str {
    if hand == Hand::Fingers { "How to play" } else { "Rules and keys" }
}

pub fn describe(keys: Keys, room: Res<Room>, mut interface: ResMut<Interface>) {
    let usual = (Rules::default_for(Style::Meeting), Style::Meeting);
    let (rules, style) = interface.screen.subject.as_ref().map_or(usual, |subject| (subject.rules, subject.style));
    let paragraphs = [
        (Person::BOTH.map(|person| Art::person(person, Mood::Calm)), people(rules, style)),
        ([Art::GHOST, Art::Forecast], ghosts(rules)),
        ([Art::Reach(Person::M), Art::Fatal(Person::M)], MARKS.into()),
        ([Kind::Plate(Lock::Circle), Kind::Door(Lock::Circle)].map(Art::Piece), DOORS.into()),
        ([Kind::Creak, Kind::Sleeper].map(Art::Piece), SLEEPERS.into()),
        ([Art::Star { earned: true }, Art::Heart], STARS.into()),
    ];
    let paragraphs = paragraphs.map(|(pictures, words)| {
        let pictures = pictures.map(|picture| art(picture, 40.0));
        let pictures = if room.shape == Shape::Upright { column(pictures) } else { row(pictures) };
        row([pictures.gap(2.0), text(words, type_style::BODY).grow()]).gap(16.0)
    });
    let has_keys = keys.hand() != Hand::Fingers;
    let with_keys = [
        &keyboard(&keys),
        "Mouse: click a person to choose them and a cell to walk there. Drag to pan, and scroll to zoom.",
        "Point at a cell, or use Shift and the arrows, to see on which turn each of them and the ghosts get there.",
        "Gamepad: the pad steps, X switches person, A ends the turn, B undoes and Y hints.",
    ];
    let controls = if has_keys { &with_keys[..] } else { &WITH_FINGERS[..] };
    let controls = column(controls.iter().map(|line| text(line, type_style::SMALL.muted()))).gap(4.0).pad(0.0, 4.0);
    let last = footer(has_keys.then(|| button("All keys…", OpenDialog(Dialog::Keys(KeyPage::Playing)))));
    interface.dialog =
        Some(dialog(780.0, [heading(title(keys.hand()))].into_iter().chain(paragraphs).chain([controls, last])));
}

fn people(rules: Rules, style: Style) -> String {
    let [m, g] = Person::BOTH.map(|person| Kind::Start(person, style));
    let takes = |steps: u8| match steps {
        0 => "stays put".into(),
        1 => "takes 1 step".into(),
        _ => format!("takes up to {steps} steps"),
    };
    let [his, hers] = rules.steps.map(takes);
    let order = if rules.steps.contains(&0) { "" } else { ", in any order" };
    format!(
        "Bring {} ({m}) and {} ({g}) to the same cell. Each turn he {his} and she {hers}{order}.",
        Person::M.name(),
        Person::G.name()
    )
}

fn ghosts(rules: Rules) -> String {
    match rules.ghost_spread {
        0 => "In this level the ghosts do not spread. Anyone who steps on one is caught.".into(),
        cells => format!(
            "Before each turn the ghosts spread {}, straight through walls. Stripes mark where they will be next. \
             Anyone they reach is caught.",
            counted(cells.into(), "cell")
        ),
    }
}

fn keyboard(keys: &Keys) -> String {
    let key = |stored: &str| {
        let labels = keys.command(stored).map_or_default(|binding| keys.labels(binding));
        labels.into_iter().next().unwrap_or("no key".into())
    };
    let his = ["Play: M up", "Play: M left", "Play: M down", "Play: M right"].map(key).join(" ");
    let hers = ["Play: G up", "Play: G left", "Play: G down", "Play: G right"].map(key).join(" ");
    let [end, undo, hint] = ["Play: End the turn", "Play: Undo a move", "Play: Hint"].map(key);
    let [m, g] = Person::BOTH.map(Person::name);
    format!("Keys: {his} step {m}, {hers} step {g}, {end} ends the turn, {undo} undoes and {hint} hints.")
}
