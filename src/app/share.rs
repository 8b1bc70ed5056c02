//! Ways in and out of the window: the clipboard, and exported pictures.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::clipboard::Clipboard;
use bevy::prelude::*;

use super::editor::{self, Editor};
use super::navigation::{Go, Screen, go};
use super::notice::{Tone, tell};
use super::play;
use super::replay::{Replay, Showing};
use super::saves::Saves;
use super::sim::Game;
use crate::level::{Draft, Level, Purpose, Source, code};
use crate::picture::{Film, Format, Subject, encode};
use crate::rules::{Moves, Verdict, verify};
use crate::solver::Cancel;
use crate::store::write_atomically;

#[derive(Clone, Debug, PartialEq)]
pub enum Share {
    /// The moves in a game, and the share code in the editor.
    Copy,
    CopyCode,
    CopyMap,
    Paste,
    Export(PathBuf),
}

/// The level on screen, if it is a whole one.
pub fn level(world: &World) -> Option<Arc<Level>> {
    world
        .get_resource::<Game>()
        .map(|game| game.level.clone())
        .or_else(|| world.get_resource::<Editor>()?.level.clone().ok())
}

pub fn act(world: &mut World, action: Share) {
    match (action, level(world), world.get_resource::<Game>()) {
        (Share::Paste, ..) => match world.resource_mut::<Clipboard>().fetch_text().poll_result() {
            Some(Ok(text)) if !text.trim().is_empty() => paste(world, text),
            _ => tell(world, Tone::Bad, "There is no text on the clipboard."),
        },
        (Share::Copy, _, Some(game)) => copy(world, "moves", Some(moves(world, game).write(&game.level))),
        (Share::Copy | Share::CopyCode, Some(level), _) => copy(world, "share code", code::write(&level)),
        (Share::CopyMap, level, _) => {
            let draft = level
                .map(|level| Draft::from(&*level))
                .or_else(|| Some(world.get_resource::<Editor>()?.document.draft.clone()));
            copy(world, "map", draft.map(|draft| draft.rows().flat_map(|row| [row, "\n"]).collect()));
        }
        (Share::Export(path), Some(level), _) => start_export(world, level, path),
        (_, None, _) => tell(world, Tone::Bad, "Only a complete level can be shared."),
    }
}

/// The moves made so far in play, and all of a replay's.
fn moves(world: &World, game: &Game) -> Moves {
    let mut history = game.history.clone();
    if world.contains_resource::<Replay>() {
        history.seek(history.end());
    }
    history.moves()
}

fn copy(world: &mut World, what: &str, text: Option<String>) {
    match text.filter(|text| !text.is_empty()).map(|text| world.resource_mut::<Clipboard>().set_text(text)) {
        Some(Ok(())) => tell(world, Tone::Good, format!("Copied the {what}.")),
        Some(Err(error)) => tell(world, Tone::Bad, format!("The {what} could not be copied: {error}")),
        None => tell(world, Tone::Bad, format!("No {what} to copy yet.")),
    }
}

pub fn paste(world: &mut World, text: String) {
    if *world.resource::<Screen>() == Screen::Editor {
        return match Source::Text(text).one(None, Purpose::Drawing) {
            Ok(level) => editor::paste(world, &level),
            Err(error) => tell(world, Tone::Bad, format!("That cannot be pasted: {}", error.summary())),
        };
    }
    match (text.parse::<Moves>(), world.get_resource::<Game>()) {
        (Ok(moves), Some(game)) => match verify(&game.level, &moves) {
            illegal @ Verdict::Illegal { .. } => {
                let why = illegal.describe(game.level.style);
                tell(world, Tone::Bad, format!("Those moves cannot be played: {why}."))
            }
            _ => play::watch(world, Showing { moves: Some(moves), ..default() }),
        },
        _ => go(world, Go::Pasted(text)),
    }
}

fn start_export(world: &mut World, level: Arc<Level>, path: PathBuf) {
    let Some(format) = Format::of(&path) else { return tell(world, Tone::Bad, "The name must end in .gif or .png.") };
    let made = world.get_resource::<Game>().map(|game| moves(world, game)).filter(|moves| !moves.0.is_empty());
    let subject = if world.get_resource::<Replay>().is_some_and(Replay::is_searching) {
        Subject::Search
    } else {
        made.map_or(Subject::Solution, Subject::Moves)
    };
    tell(world, Tone::Plain, "Exporting…");
    let done = format!("Exported {}", path.display());
    world.resource::<Saves>().write_and_say("picture", Some(done), move || {
        let mut film = Cancel::never(|cancel| Film::new(&level, subject, cancel));
        let bytes = encode(&mut film, format, &Cancel::default(), |_, _| {})?;
        write_atomically(&path, |file| file.write_all(&bytes))
    });
}
