//! Exports run while the game goes on, and can be cancelled.

use std::path::PathBuf;

use bevy::prelude::*;

use super::NOT_A_LEVEL;
use crate::app::flow::{Activity, Notice, Share, Sharing, Shown, Tone};
use crate::app::game::board::BoardView;
use crate::app::platform::{FrameSystems, Job, Jobs, WritePicture};
use crate::app::ui::{Element, button, row};
use crate::level::Size;
use crate::picture::{Format, Options, Subject};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Exports>()
        .init_resource::<Choices>()
        .add_observer(choose)
        .add_observer(start)
        .add_observer(cancel);
    app.add_systems(Update, follow.in_set(FrameSystems::Follow));
}

const SIZES: [Option<Size>; 5] = [
    None,
    Some(Size::new(800, 600)),
    Some(Size::new(1280, 720)),
    Some(Size::new(1920, 1080)),
    Some(Size::new(1080, 1080)),
];
/// In moves a second.
const SPEEDS: [Option<f32>; 6] = [None, Some(0.5), Some(1.0), Some(2.0), Some(4.0), Some(16.0)];

/// How the next export is to be drawn.
#[derive(Resource, Default)]
pub struct Choices(Options);

/// Goes on to the next of these.
#[derive(Event, Clone, Debug, PartialEq)]
enum Choose {
    Size,
    Speed,
    Look,
}

impl Choices {
    pub fn buttons(&self) -> Element {
        let Options { size, speed, is_light, .. } = self.0;
        let buttons = [
            button(format!("Size: {}", size.map_or("to fit".into(), |size| size.to_string())), Choose::Size),
            button(format!("Look: {}", if is_light { "light" } else { "night" }), Choose::Look),
            button(
                format!("GIF speed: {}", speed.map_or("to fit".into(), |speed| format!("{speed} a second"))),
                Choose::Speed,
            ),
        ];
        row(buttons.map(|button| button.with(|node| node.flex_grow = 1.0))).wrapping()
    }
}

fn choose(event: On<Choose>, mut choices: ResMut<Choices>) {
    fn after<T: Copy + PartialEq>(present: T, all: &[T]) -> T {
        all.iter().copied().skip_while(|&other| other != present).nth(1).unwrap_or(all[0])
    }
    let options = &mut choices.0;
    match *event {
        Choose::Size => options.size = after(options.size, &SIZES),
        Choose::Speed => options.speed = after(options.speed, &SPEEDS),
        Choose::Look => options.is_light = !options.is_light,
    }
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
    choices: Res<Choices>,
    mut exports: ResMut<Exports>,
    mut notice: ResMut<Notice>,
) {
    let Sharing(share @ (Share::Export(path) | Share::ExportStill(path)), shown) = &*event else { return };
    let at = match (share, shown) {
        (Share::ExportStill(_), Shown::Game { at, .. }) => Some(*at),
        (Share::ExportStill(_), Shown::Draft { .. }) => Some(0),
        _ => None,
    };
    let Some(format) = Format::of(path) else { return notice.tell(Tone::Bad, "The name must end in .gif or .png.") };
    let (level, subject) = match shown {
        Shown::Game { level, is_search: true, .. } => (level, Subject::Search),
        Shown::Game { level, moves, .. } if !moves.0.is_empty() || at.is_some() => {
            (level, Subject::Moves(moves.clone()))
        }
        Shown::Draft { level: Some(level), .. } if at.is_some() => (level, Subject::Moves(default())),
        Shown::Game { level, .. } | Shown::Draft { level: Some(level), .. } => (level, Subject::Solution),
        Shown::Draft { level: None, .. } => return notice.tell(Tone::Bad, NOT_A_LEVEL),
    };
    exports.0.push(jobs.start(WritePicture {
        level: level.clone(),
        scenery: view.scene.scenery(),
        subject,
        options: Options { at, ..choices.0 },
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
