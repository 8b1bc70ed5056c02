//! Endless play: the next level is generated on another thread while this one is played.

use std::sync::Arc;

use bevy::prelude::*;

use super::library::Current;
use super::notice::{Notice, Tone, tell};
use super::solver::{Job, Workers};
use super::{FrameSystems, play};
use crate::generate::{DEFAULT_SIZE, Difficulty, Request, fresh_seed};
use crate::level::{Level, Pack};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, deliver.run_if(resource_exists::<Endless>).in_set(FrameSystems::Receive));
}

#[derive(Resource)]
struct Endless {
    request: Request,
    next: Option<Job<Option<Level>>>,
    is_awaited: bool,
    count: usize,
}

pub fn begin(world: &mut World, difficulty: Difficulty, doors: bool) {
    let request = Request { difficulty, doors, size: DEFAULT_SIZE, seed: fresh_seed() };
    world.insert_resource(Endless { request, next: None, is_awaited: false, count: 0 });
    advance(world);
}

pub fn stop(world: &mut World) {
    world.remove_resource::<Endless>();
}

/// Asks for the next level, and says whether this is endless play at all.
pub fn advance(world: &mut World) -> bool {
    let Some(mut endless) = world.get_resource_mut::<Endless>() else { return false };
    endless.is_awaited = true;
    tell(world, Tone::Plain, "Making a level…");
    true
}

fn deliver(world: &mut World) {
    let workers = world.resource::<Workers>().clone();
    let endless = world.resource_mut::<Endless>().into_inner();
    let made = endless.is_awaited.then(|| Job::take(&mut endless.next)).flatten().flatten();
    let Request { difficulty, seed, .. } = endless.request;
    if endless.next.is_none() {
        endless.request.seed += 1;
        let request = endless.request;
        endless.next = Some(workers.spawn(move |cancel| request.generate(cancel)));
    }
    let Some(mut level) = made else { return };
    (endless.is_awaited, endless.count) = (false, endless.count + 1);
    level.about.intro = format!("Endless, {}: level {}, seed {seed}.", difficulty.name(), endless.count);
    world.resource_mut::<Notice>().0 = None;
    world.insert_resource(Current::new(Arc::new(Pack::of(Arc::new(level))), 0));
    play::begin(world);
}
