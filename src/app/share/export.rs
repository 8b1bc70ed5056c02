//! Exports run while the game goes on, and can be cancelled.

use std::path::PathBuf;

use bevy::prelude::*;

use super::NOT_A_LEVEL;
use crate::app::flow::{Activity, Notice, Share, Sharing, Shown, Tone};
use crate::app::game::board::BoardView;
use crate::app::platform::{FrameSystems, Job, Jobs, WritePicture};
use crate::picture::{Format, Subject};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Exports>().add_observer(start).add_observer(cancel);
    app.add_systems(Update, follow.in_set(FrameSystems::Follow));
}

/// Those under way, oldest first.
#[derive(Resource, Default)]
struct Exports(Vec<Job<Result<PathBuf, String>>>);

/// Cancels the newest, which is the one whose progress is shown.
#[derive(Event, Clone, Debug, PartialEq)]
struct Cancel;

fn start(
    event: On<Sharing>,
    view: Res<BoardView>,
    jobs: Res<Jobs>,
    mut exports: ResMut<Exports>,
    mut notice: ResMut<Notice>,
) {
    let Sharing(Share::Export(path), shown) = &*event else { return };
    let Some(format) = Format::of(path) else { return notice.tell(Tone::Bad, "The name must end in .gif or .png.") };
    let (level, subject) = match shown {
        Shown::Game { level, is_search: true, .. } => (level, Subject::Search),
        Shown::Game { level, moves, .. } if !moves.0.is_empty() => (level, Subject::Moves(moves.clone())),
        Shown::Game { level, .. } | Shown::Draft { level: Some(level), .. } => (level, Subject::Solution),
        Shown::Draft { level: None, .. } => return notice.tell(Tone::Bad, NOT_A_LEVEL),
    };
    exports.0.push(jobs.start(WritePicture {
        level: level.clone(),
        scenery: view.scene.scenery(),
        subject,
        format,
        path: path.clone(),
    }));
}

fn cancel(_: On<Cancel>, mut exports: ResMut<Exports>, mut notice: ResMut<Notice>) {
    if let Some(export) = exports.0.pop() {
        export.cancel();
        notice.tell(Tone::Plain, "The export is cancelled.");
    }
}

fn follow(mut exports: ResMut<Exports>, mut activity: ResMut<Activity>, mut notice: ResMut<Notice>) {
    exports.0.retain_mut(|export| {
        match export.take() {
            Some(Ok(path)) => notice.tell(Tone::Good, format!("Exported {}", path.display())),
            Some(Err(error)) => notice.tell(Tone::Bad, format!("Your picture could not be saved: {error}")),
            None => return !export.has_failed(),
        }
        false
    });
    activity.0 = exports.0.last().map(|export| (format!("Exporting… {}%", export.percent_done()), Cancel.into()));
}
