//! The menu, and the small dialogs that are only words and buttons.

use bevy::prelude::*;

use super::{Browse, Task};
use crate::app::action::Action;
use crate::app::editor::{Edit, Editor};
use crate::app::library::{self, Current};
use crate::app::navigation::{Dialog, Go, Question, Screen};
use crate::app::play::{Play, TurnNumbers};
use crate::app::replay::{Replay, Transport};
use crate::app::saves::Kept;
use crate::app::share::Share;
use crate::app::theme::{El, Style, art, button, column, dialog, fit, heading, row, spacer, text, wrapped};
use crate::generate::Difficulty;
use crate::level::Person;
use crate::look::{Art, Mood, palette};
use crate::store::Progress;

/// A button that closes the dialogs as it acts.
fn item(label: &str, action: impl Into<Action>) -> El {
    button(label, action.into().closing())
}

pub fn main(world: &World) -> El {
    let edit = if world.contains_resource::<Editor>() {
        item("Back to the editor", Edit::Return)
    } else {
        item("Edit a copy", Go::EditCopy)
    };
    let mut own = vec![button("Resume", Action::Back).primary()];
    match world.resource::<Screen>() {
        Screen::Editor => own.extend([
            item("New level", Go::NewLevel),
            item("Open…", Browse::Begin(Task::Edit)),
            item("Save as…", Browse::Begin(Task::SaveAs(None))),
        ]),
        Screen::Watch => {
            let onwards =
                if world.resource::<Replay>().onwards { "Stay on this board" } else { "Play through the pack" };
            own.push(item("Play from here", Transport::TakeOver));
            own.extend((world.resource::<Current>().pack.entries.len() > 1).then(|| item(onwards, Transport::Onwards)));
            own.push(edit);
        }
        _ => own.extend([
            item("Watch the solution", Play::Watch),
            item("Watch my moves", Play::WatchOwn),
            item(
                if world.resource::<TurnNumbers>().0 { "Hide turn numbers" } else { "Show turn numbers" },
                Play::Numbers,
            ),
            edit,
        ]),
    }
    own.push(button("Share and export", Action::Open(Dialog::Share)));
    let general = [
        item("Levels", Go::Picker),
        button("Rules and keys", Action::Open(Dialog::Rules)),
        button("Settings", Action::Open(Dialog::Settings)),
        item("Title screen", Go::Title),
        item("Quit", Go::Quit),
    ];
    dialog(
        520.0,
        [
            heading("Menu"),
            row([column(own).grow(), column(general).grow()])
                .gap(12.0)
                .with(|node| node.align_items = AlignItems::Start),
        ],
    )
}

pub fn share(world: &World) -> El {
    let in_game = *world.resource::<Screen>() != Screen::Editor;
    let items = [
        Some(item("Copy the share code", Share::CopyCode)),
        Some(item("Copy the map", Share::CopyMap)),
        in_game.then(|| item("Copy the moves", Share::Copy)),
        Some(item(if in_game { "Paste a level or moves" } else { "Paste a level" }, Share::Paste)),
        Some(item("Export a GIF…", Browse::Begin(Task::Export("gif")))),
        Some(item("Export a PNG…", Browse::Begin(Task::Export("png")))),
        Some(button("Back", Action::Back)),
    ];
    dialog(360.0, [heading("Share and export")].into_iter().chain(items.into_iter().flatten()))
}

pub fn endless() -> El {
    let promises = [
        "A short walk, against the clock.",
        "The ghosts cut off the short way.",
        "A long way round, to one or two cells.",
    ];
    let choice = |(difficulty, promise): (Difficulty, &str)| {
        let name = super::capitalised(difficulty.name().into());
        row([
            item(&name, Go::Endless(difficulty, false)).width(110.0),
            text(promise, 14.0, palette::MUTED).grow(),
            item("With doors", Go::Endless(difficulty, true)),
        ])
        .gap(10.0)
    };
    let top = [heading("Endless"), text("A new level every time. Each can be won.", 15.0, palette::MUTED)];
    dialog(
        580.0,
        top.into_iter()
            .chain(Difficulty::ALL.into_iter().zip(promises).map(choice))
            .chain([row([spacer(), button("Back", Action::Back)])]),
    )
}

pub fn ending(world: &World) -> El {
    let (campaign, progress) = (library::campaign(world), world.resource::<Kept<Progress>>());
    let medals: Vec<_> =
        (0..campaign.entries.len()).filter_map(|index| progress.medal(campaign.level(index)?.fingerprint())).collect();
    let (all, stars) = (campaign.entries.len(), medals.iter().map(|&medal| medal as usize + 1).sum::<usize>());
    let people = row([
        art(Art::Person(Person::M, Mood::Glad), 110.0),
        art(Art::Heart, 56.0),
        art(Art::Person(Person::G, Mood::Glad), 110.0),
    ])
    .centred();
    let story = "The last door opens on a window, and it is morning. The ghosts thin out like mist over a field. He wakes, and she is there.";
    let tally = row([
        art(Art::Star { earned: true }, 22.0),
        text(format!("{stars} of {} stars · {} of {all} levels won", 3 * all, medals.len()), 16.0, palette::GOLD),
    ])
    .centred();
    let buttons = row([
        item("Levels", Go::Picker).primary(),
        button("Endless", Action::Open(Dialog::Endless)),
        item("Make your own", Go::NewLevel),
    ])
    .centred();
    dialog(
        560.0,
        [
            people,
            heading("Daybreak").centre_text(),
            text(story, 16.0, palette::MUTED).centre_text(),
            tally,
            buttons.pad(0.0, 6.0),
        ],
    )
}

pub fn question(question: &Question) -> El {
    let answers = question
        .answers
        .iter()
        .enumerate()
        .map(|(index, (label, action))| button(label, action.clone()).styled(Style::Primary, index == 0));
    let words = [
        fit(&question.title, 22.0, palette::TEXT, true, 460.0),
        wrapped(&question.text, 15.0, palette::MUTED, 468.0, 7),
    ];
    dialog(520.0, words.into_iter().chain([row([spacer()].into_iter().chain(answers)).pad(0.0, 4.0)]))
}
