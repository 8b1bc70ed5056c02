//! Opens what a link names.

use bevy::prelude::*;

use crate::app::flow::{Closing, Depart, Errand, Go, Launch, Notice, OpenDialog, Showing, Tone, ask};
use crate::app::game::{Library, OpenLevel, first_unwon};
use crate::app::platform::{Files, Jobs, OpenedPack, Progress, ReadPack};
use crate::level::Source;
use crate::link::{Link, View};
use crate::opening::Opening;
use crate::rules::{Verdict, verify};
use crate::words::quoted;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, launch).add_observer(depart).add_observer(open);
}

#[derive(Event)]
struct Read {
    opened: OpenedPack,
    view: View,
}

fn launch(launch: Res<Launch>, mut commands: Commands) {
    if let Opening::Link(fragment) = &launch.0 {
        commands.trigger(Depart(Go::Link(fragment.clone())));
    }
}

fn damaged(why: &str) -> OpenDialog {
    let text = format!("{}. Ask for it again, and copy all of it.", quoted(why));
    ask("This link is damaged", text, vec![("Title screen", Closing::then(Go::Title))])
}

fn depart(event: On<Depart>, files: Res<Files>, jobs: Res<Jobs>, mut commands: Commands) {
    let Go::Link(fragment) = &event.0 else { return };
    match Link::from_fragment(fragment) {
        Ok(Link::Daily) => commands.trigger(Depart(Go::Today)),
        Ok(Link::Levels { codes, view }) => {
            let job = jobs.start_here(ReadPack { source: Source::Text(codes), files: files.clone() });
            commands.insert_resource(Errand::new("Reading the link", job, |opened| Read { opened, view }));
        }
        Err(why) => commands.trigger(damaged(&why.to_string())),
    }
}

fn open(
    mut event: On<Read>,
    files: Res<Files>,
    mut library: ResMut<Library>,
    mut progress: ResMut<Progress>,
    mut notice: ResMut<Notice>,
    mut commands: Commands,
) {
    let pack = std::mem::take(&mut event.opened.pack);
    let Some((first, level)) = (0..pack.entries.len()).find_map(|index| Some((index, pack.level(index)?.clone())))
    else {
        let why = pack.first_error().map_or("it holds no level", |error| &error.problems()[0].message);
        return commands.trigger(damaged(why));
    };
    if let Some(trouble) = &event.opened.trouble {
        notice.tell(Tone::Bad, quoted(trouble));
    }
    let (index, showing) = match event.view.clone() {
        View::Edit => return commands.trigger(Depart(Go::EditLevel(level))),
        View::Watch(Some(moves)) if let illegal @ Verdict::Illegal { .. } = verify(&level, &moves) => {
            return commands
                .trigger(damaged(&format!("its moves cannot be played: {}", illegal.describe(level.style))));
        }
        View::Watch(moves) => {
            let onwards = moves.is_none() && pack.entries.len() > 1;
            (first, Some(Showing { moves, onwards, ..default() }))
        }
        View::Play => (first_unwon(&pack, &progress).unwrap_or(first), None),
    };
    commands.trigger(OpenLevel { pack: library.shelve(pack, &mut progress, &files), index, showing });
}
