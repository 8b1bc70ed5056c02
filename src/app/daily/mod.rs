//! The daily puzzle: making it, its streak, and its result to copy.

mod view;

use std::sync::Arc;

use bevy::prelude::*;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::flow::{
    CopyResult, Depart, Dialog, Errand, Go, Mode, NextLevel, Notice, OpenDialog, Route, StartPlay, Tone,
};
use super::game::Current;

use super::platform::{Clipboard, FrameSystems, Job, Jobs, Meter, Progress, Slot, Today, Work};
use crate::generate::daily;
use crate::level::Level;
use crate::solver::Cancelled;
use crate::store::Medal;

pub(super) fn plugin(app: &mut App) {
    let is_daily = |mode: Res<State<Mode>>| matches!(mode.get(), Mode::Daily(_));
    app.init_resource::<Prepared>().add_plugins(view::plugin).add_systems(OnEnter(Dialog::Daily), prepare);
    app.add_observer(depart).add_observer(play).add_observer(copy).add_observer(offer_more.run_if(is_daily));
    app.add_systems(Update, count_win.run_if(is_daily).in_set(FrameSystems::Animate));
}

#[derive(Serialize, Deserialize)]
struct MakeDaily(Date);

impl Work for MakeDaily {
    type Answer = Level;
    const NAME: &str = "Making the day’s puzzle";

    fn run(self, meter: &Meter) -> Result<Level, Cancelled> {
        daily::level(self.0, &meter.cancel)
    }
}

/// Today's puzzle, which is made while the player looks at the calendar.
#[derive(Resource, Default)]
struct Prepared(Option<(Date, Job<Level>)>);

#[derive(Event)]
struct PlayDay(Date, Level);

/// The date on which the puzzle in play was opened. One that is begun on its day counts, however late it is won.
#[derive(Resource)]
struct OpenedOn(Date);

fn prepare(today: Res<Today>, jobs: Res<Jobs>, mut prepared: ResMut<Prepared>) {
    if prepared.0.as_ref().is_none_or(|&(date, _)| date != today.0) {
        prepared.0 = Some((today.0, jobs.start(MakeDaily(today.0))));
    }
}

fn depart(
    event: On<Depart>,
    today: Res<Today>,
    jobs: Res<Jobs>,
    mut prepared: ResMut<Prepared>,
    mut commands: Commands,
) {
    let date = match event.0 {
        Go::Today => today.0,
        Go::Daily(date) => date,
        _ => return,
    };
    let job = match prepared.0.take_if(|&mut (day, _)| day == date) {
        Some((_, job)) => job,
        None => jobs.start(MakeDaily(date)),
    };
    commands.insert_resource(Errand::new(MakeDaily::NAME, job, move |level| PlayDay(date, level)));
}

fn play(event: On<PlayDay>, today: Res<Today>, mut route: Route, mut commands: Commands) {
    let PlayDay(date, level) = &*event;
    route.keep_to(Mode::Daily(*date));
    commands.insert_resource(OpenedOn(today.0));
    commands.insert_resource(Current::alone(Arc::new(level.clone()), None));
    commands.trigger(StartPlay::Saved);
}

fn offer_more(_: On<NextLevel>, mut commands: Commands) {
    commands.trigger(OpenDialog(Dialog::Daily));
}

/// A win counts once play has recorded it, which a replay's never is.
fn count_win(mode: Res<State<Mode>>, opened: Res<OpenedOn>, mut progress: ResMut<Progress>) {
    if *mode == Mode::Daily(opened.0) && progress.medal(Slot::Day(opened.0)).is_some() {
        progress.note_on_time(opened.0);
    }
}

/// It has no move and no cell in it.
fn result(date: Date, medal: Medal, streak: usize) -> String {
    let stars = "★".repeat(medal.stars()) + &"☆".repeat(3 - medal.stars());
    let how = if medal == Medal::Met { "We met." } else { "We met at par." };
    let streak = if streak > 1 { format!(" {streak} days in a row.") } else { String::new() };
    format!("Nightmaze, {} ({})\n{stars} {how}{streak}", daily::in_words(date), daily::kind_of_day(date))
}

fn copy(
    event: On<CopyResult>,
    today: Res<Today>,
    progress: Res<Progress>,
    mut clipboard: Clipboard,
    mut notice: ResMut<Notice>,
) {
    let date = event.0;
    let Some(medal) = progress.medal(Slot::Day(date)) else { return };
    let streak = if date == today.0 { progress.streak().length(date) } else { 0 };
    match clipboard.copy(result(date, medal, streak)) {
        Ok(()) => notice.tell(Tone::Good, "Copied your result. It gives nothing away."),
        Err(error) => notice.tell(Tone::Bad, format!("Your result could not be copied: {error}")),
    }
}
