//! Endless play: the next level is generated while this one is played, and the run is kept until another begins.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::flow::{CloseDialog, Depart, Dialog, Errand, Go, Mode, NextLevel, Notice, Route, StartPlay, Tone};
use super::game::Current;
use super::platform::{FrameSystems, Job, Jobs, Meter, Progress, Work, fresh_seed};
use super::ui::{
    Element, Interface, Room, Shape, button, column, dialog, heading, menu_item, row, spacer, text, type_style,
};
use crate::generate::{Difficulty, Request};
use crate::level::{Level, code};
use crate::solver::Cancelled;
use crate::store::{Record, Run};
use crate::words::capitalised;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Upcoming>().add_observer(depart).add_observer(play);
    app.add_observer(next_level.run_if(in_state(Mode::Endless))).add_systems(OnExit(Mode::Endless), leave);
    app.add_systems(Update, describe.run_if(in_state(Dialog::Endless)).in_set(FrameSystems::DescribeDialog));
}

/// Makes a level of a run.
#[derive(Serialize, Deserialize)]
struct MakeLevel {
    difficulty: Difficulty,
    doors: bool,
    number: usize,
    seed: u64,
}

impl MakeLevel {
    fn after(run: &Run) -> Self {
        Self { difficulty: run.difficulty, doors: run.doors, number: run.number + 1, seed: run.seed.wrapping_add(1) }
    }
}

impl Work for MakeLevel {
    type Answer = Run;
    const NAME: &str = "Making a level";

    fn run(self, meter: &Meter) -> Result<Run, Cancelled> {
        let Self { difficulty, doors, number, mut seed } = self;
        // Should a seed's work run out, the next stands in.
        let mut level = loop {
            match (Request { difficulty: Some(difficulty), doors, seed, ..default() }).generate(&meter.cancel)? {
                Some(level) => break level,
                None => seed = seed.wrapping_add(1),
            }
        };

        level.about.intro = format!("Endless, {}: level {number}, seed {seed}.", difficulty.name());
        let code = code::write(&level).expect("a generated level is small");
        Ok(Run { difficulty, doors, number, seed, code, record: Record::default() })
    }
}

/// The level after the one in play.
#[derive(Resource, Default)]
struct Upcoming(Option<Job<Run>>);

/// Plays the run's present level.
#[derive(Event)]
struct PlayRun(Run);

fn await_level(job: Job<Run>) -> Errand {
    Errand::new("Making a level", job, PlayRun)
}

fn depart(event: On<Depart>, progress: Res<Progress>, jobs: Res<Jobs>, mut commands: Commands) {
    match (&event.0, progress.run()) {
        (&Go::NewEndless { difficulty, doors }, _) => {
            commands.insert_resource(await_level(jobs.start(MakeLevel {
                difficulty,
                doors,
                number: 1,
                seed: fresh_seed(),
            })));
        }
        (Go::ResumeEndless, Some(run)) if run.is_between_levels() => {
            commands.insert_resource(await_level(jobs.start(MakeLevel::after(run))));
        }
        (Go::ResumeEndless, Some(run)) => commands.trigger(PlayRun(run.clone())),
        _ => {}
    }
}

fn play(
    event: On<PlayRun>,
    jobs: Res<Jobs>,
    mut progress: ResMut<Progress>,
    mut upcoming: ResMut<Upcoming>,
    mut route: Route,
    mut commands: Commands,
) {
    let next = jobs.start(MakeLevel::after(&event.0));
    let Ok(level) = event.0.code.parse::<Level>() else {
        // The stored level is damaged, so the run goes on with the next.
        return commands.insert_resource(await_level(next));
    };
    upcoming.0 = Some(next);
    progress.note_run(event.0.clone());
    route.keep_to(Mode::Endless);
    commands.insert_resource(Current::alone(Arc::new(level), None));
    commands.trigger(StartPlay::Saved);
}

fn next_level(
    _: On<NextLevel>,
    progress: Res<Progress>,
    jobs: Res<Jobs>,
    mut upcoming: ResMut<Upcoming>,
    mut commands: Commands,
) {
    // There is none upcoming if the wait for it has been cancelled before.
    let job = upcoming.0.take().or_else(|| Some(jobs.start(MakeLevel::after(progress.run()?))));
    if let Some(job) = job {
        commands.insert_resource(await_level(job));
    }
}

fn leave(mut upcoming: ResMut<Upcoming>, mut notice: ResMut<Notice>) {
    upcoming.0 = None;
    if notice.remark().is_none() {
        notice.tell(Tone::Plain, "Your Endless run is kept. Endless, on the title screen, goes on with it.");
    }
}

fn describe(room: Res<Room>, progress: Res<Progress>, mut interface: ResMut<Interface>) {
    let run = progress.run();
    let intro = match run {
        Some(_) => "A new level every time. Each can be won. A new run replaces yours.",
        None => "A new level every time. Each can be won.",
    };
    let mut lines = vec![heading("Endless"), text(intro, type_style::BODY.muted())];
    if let Some(run) = run {
        let number = run.number + usize::from(run.is_between_levels());
        let doors = if run.doors { " with doors" } else { "" };
        lines.push(
            menu_item(&format!("Go on: {}{doors}, level {number}", run.difficulty.name()), Go::ResumeEndless).primary(),
        );
    }
    lines.extend(Difficulty::ALL.map(|difficulty| choice(difficulty, run, *room)));
    lines.push(row([spacer(), button("Back", CloseDialog)]));
    interface.dialog = Some(dialog(580.0, lines));
}

fn choice(difficulty: Difficulty, run: Option<&Run>, room: Room) -> Element {
    let promise = match difficulty {
        Difficulty::Easy => "A short walk, against the clock.",
        Difficulty::Medium => "The ghosts cut off the short way.",
        Difficulty::Hard => "A long way round, to one or two cells.",
        Difficulty::Expert => "Doors and sleepers, and at least six ideas.",
    };
    let start = |label: &str, doors: bool| {
        let is_last = run.is_some_and(|run| (run.difficulty, run.doors) == (difficulty, doors));
        menu_item(label, Go::NewEndless { difficulty, doors }).chosen_if(is_last)
    };
    let plain = start(&capitalised(difficulty.name()), false).width(110.0);
    let with_doors = (difficulty != Difficulty::Expert).then(|| start("With doors", true));
    let promise = text(promise, type_style::SMALL.muted());
    if room.shape == Shape::Upright {
        return column([row([plain.grow()]).children(with_doors.map(Element::grow)), promise]).gap(3.0);
    }
    row([plain, promise.grow()]).children(with_doors).gap(10.0)
}
