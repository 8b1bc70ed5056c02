//! Arranges what stands on the board during a game.

use bevy::prelude::*;

use super::{Stage, Walker, finale, people};
use crate::app::game::board::{BoardView, Figure, Lighting, middle};
use crate::app::game::sim::Live;
use crate::app::platform::Ambient;
use crate::level::{Cell, Kind, Person};
use crate::look::{Art, Mood};
use crate::rules::Outcome;

/// Past this many creaky boards, only those at stake are tied to their sleepers.
const MOST_THREADS: usize = 5;
/// Dashes a cell, and the most in a line.
const DASHES: f32 = 2.6;
const MOST_DASHES: usize = 90;

pub(super) fn arrange(
    live: Live,
    stage: Res<Stage>,
    ambient: Res<Ambient>,
    walkers: Query<(&Person, &Walker)>,
    mut view: ResMut<BoardView>,
) {
    let mut walkers: Vec<_> = walkers.iter().collect();
    walkers.sort_by_key(|&(&person, _)| person);
    let [(_, m), (_, g)] = walkers[..] else { return };
    let (walkers, cells) = ([m, g], live.position().cells);
    let shown_outcome = if stage.finale.has_begun() { live.game.outcome } else { Outcome::Playing };

    let mut figures = seeds(&view, stage.radius);
    if shown_outcome == Outcome::Playing {
        figures.extend(threads(&live, &stage));
    }
    for (sleeper, &cell) in stage.sleepers.iter().zip(live.game.level.board.sleepers()) {
        figures.extend(sleeper.figures(cell).into_iter().flatten());
    }
    figures.extend(stage.pointed.map(|cell| Figure { opacity: 0.7, ..Figure::new(Art::Pointer, middle(cell)) }));
    for person in Person::BOTH {
        let mood = match shown_outcome {
            Outcome::Playing if stage.peril.cornered[person] => Mood::Afraid,
            Outcome::Playing if live.game.outcome != Outcome::Met && live.is_doomed(cells[person]) => Mood::Nervous,
            outcome => Mood::of(outcome, person),
        };
        let is_active = stage.active.is_none_or(|active| active == person);
        let body = people::figure(person, walkers, mood, is_active, &ambient, &view.camera);
        match (shown_outcome, stage.peril.culprits[person]) {
            (Outcome::Met, _) => figures.push(stage.finale.rejoicing(body, person)),
            (Outcome::Caught(_), Some(ghost)) => figures.extend(stage.finale.seized(body, middle(ghost), &ambient)),
            _ if stage.peril.cornered[person] => figures.extend([body, warning(body.at)]),
            _ => figures.push(body),
        }
    }
    figures.extend(stage.slipped_at.iter().map(|&cell| slip(cell)));
    figures.extend(stage.rendezvous.map(|cell| rendezvous(cell, cells.contains(&cell))));
    view.lighting = match shown_outcome {
        Outcome::Playing => Lighting::default(),
        Outcome::Caught(_) => stage.finale.gloom(),
        Outcome::Met => stage.finale.daylight(middle(cells[Person::M]), &view.camera),
    };
    if shown_outcome == Outcome::Met {
        figures.extend(finale::fleeing(&view));
        figures.extend(stage.finale.hearts(middle(cells[Person::M])));
    }
    view.figures = figures;
}

fn warning(at: Vec2) -> Figure {
    Figure { size: 0.5, nudge: Vec2::new(0.8, -0.7), ..Figure::new(Art::Warning, at) }
}

fn slip(cell: Cell) -> Figure {
    Figure { size: 0.5, nudge: Vec2::splat(-0.6), ..Figure::new(Art::Slip, middle(cell)) }
}

fn rendezvous(cell: Cell, is_stood_on: bool) -> Figure {
    let heart = Figure::new(Art::Heart, middle(cell));
    if is_stood_on {
        Figure { scale: 0.45, nudge: Vec2::splat(-0.38), ..heart }
    } else {
        Figure { scale: 0.7, ..heart }
    }
}

/// A place on the bowed line between two others, at a share of the way.
pub(super) fn on_arc(from: Vec2, to: Vec2, along: f32) -> Vec2 {
    let bow = (to - from).clamp_length_max(8.0).perp() * 0.4;
    from.lerp(to, along) + bow * along * (1.0 - along)
}

/// Dashes along that line up to a share of the way, clear of the cells at its ends.
pub(super) fn dashes(from: Vec2, to: Vec2, as_far_as: f32, opacity: f32) -> impl Iterator<Item = Figure> {
    let count = (from.distance(to) * DASHES).round();
    let shares = (2..(count as usize).saturating_sub(1)).rev().map(move |dash| dash as f32 / count);
    shares.filter(move |&along| along <= as_far_as).take(MOST_DASHES).map(move |along| {
        let at = on_arc(from, to, along);
        let tilt = (on_arc(from, to, along + 1.0 / count) - at).to_angle();
        Figure { size: 0.25, tilt, opacity, ..Figure::new(Art::Dash, at) }
    })
}

/// A line from each creaky board to the sleepers that it would wake.
fn threads(live: &Live, stage: &Stage) -> Vec<Figure> {
    let board = &live.game.level.board;
    if board.sleepers().is_empty() {
        return Vec::new();
    }
    let creaky = || board.fixtures().iter().filter(|(_, kind)| *kind == Kind::Creak).map(|&(cell, _)| cell);
    let is_at_stake = |cell: Cell| stage.pointed == Some(cell) || stage.boards_in_reach.contains(&cell);
    let are_few = creaky().count() <= MOST_THREADS;
    let mut figures = Vec::new();
    for cell in creaky().filter(|&cell| are_few || is_at_stake(cell)).take(MOST_THREADS) {
        for sleeper in live.position().woken.roused_from(board, cell) {
            let opacity = if is_at_stake(cell) { 0.8 } else { 0.3 };
            figures.extend(dashes(middle(cell), middle(board.sleepers()[sleeper]), 1.0, opacity));
        }
    }
    figures
}

/// The ghosts that are sliding out of one ring of cells into the next, or back.
fn seeds(view: &BoardView, radius: f32) -> Vec<Figure> {
    const MOST_SEEDS: usize = 120;
    if radius.fract() == 0.0 {
        return Vec::new();
    }
    let (scene, ring) = (&view.scene, radius.ceil() as u32);
    let seed = |cell: Cell| {
        let parent = scene.size().neighbours(cell).find(|&parent| scene.distance(parent) < ring)?;
        Some(Figure::new(Art::Seed, middle(parent).lerp(middle(cell), radius.fract())))
    };
    view.camera
        .cells_seen_closely()
        .filter(|&cell| scene.distance(cell) == ring)
        .filter_map(seed)
        .take(MOST_SEEDS)
        .collect()
}
