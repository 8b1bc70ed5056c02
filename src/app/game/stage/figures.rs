//! What stands on the board during a game: the people, dividing ghosts, warnings and the closing scenes.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::{FINALE, Stage, Walker};
use crate::app::game::board::{BoardView, Figure, middle};
use crate::app::game::sim::Live;
use crate::level::{Cell, Person};
use crate::look::{Art, Mood};
use crate::rules::Outcome;

/// Ghosts are shown on their way only on cells of this many interface units, and only this many.
const SMALLEST_SEED: f32 = 20.0;
const MOST_SEEDS: usize = 120;

pub(super) fn arrange(
    live: Live,
    stage: Res<Stage>,
    walkers: Query<(&Person, &Cell, &Walker)>,
    mut view: ResMut<BoardView>,
) {
    let mut people: Vec<_> = walkers.iter().collect();
    people.sort_by_key(|&(&person, ..)| person);
    // How far the closing scene has got, from 0 to 1.
    let along = stage.finale / FINALE;
    let shown_outcome = if along > 0.0 { live.game.outcome } else { Outcome::Playing };

    let mut figures = seeds(&view, stage.radius);
    for (sleeper, &cell) in stage.sleepers.iter().zip(live.game.level.board.sleepers()) {
        figures.extend(sleeper.figures(cell).into_iter().flatten());
    }
    figures.extend(stage.pointed.map(|cell| Figure { opacity: 0.5, ..Figure::new(Art::Pointer, middle(cell)) }));
    for &(&person, _, walker) in &people {
        let opacity = if stage.active.is_none_or(|active| active == person) { 0.6 } else { 0.25 };
        figures.push(Figure { size: 2.6, opacity, ..Figure::new(Art::Glow(person), walker.place()) });
    }
    for &(&person, &cell, walker) in &people {
        let art = Art::Person(person, Mood::of(shown_outcome, person));
        let body = Figure { nudge: Vec2::new(0.0, -0.08 * walker.hop()), ..Figure::new(art, walker.place()) };
        match shown_outcome {
            Outcome::Met => figures.push(rejoicing(body, person, along)),
            Outcome::Caught(caught) if caught[person] => figures.extend(seized(body, along)),
            Outcome::Playing if live.game.outcome != Outcome::Met && live.is_doomed(cell) => {
                figures.extend(warned(body, person))
            }
            _ => figures.push(body),
        }
    }
    let cells = live.position().cells;
    if let Some(cell) = stage.rendezvous {
        let heart = Figure::new(Art::Heart, middle(cell));
        let is_stood_on = cells.contains(&cell);
        figures.push(if is_stood_on {
            Figure { scale: 0.45, nudge: Vec2::splat(-0.38), ..heart }
        } else {
            Figure { scale: 0.7, ..heart }
        });
    }
    if shown_outcome == Outcome::Met {
        let at = middle(cells[Person::M]);
        let has_headroom = view.camera.to_window(at - Vec2::Y * 0.85).y >= view.camera.viewport.min.y;
        figures.extend(hearts(at, along, has_headroom));
    }
    view.figures = figures;
}

/// Someone who steps aside for the other, and jumps.
fn rejoicing(body: Figure, person: Person, along: f32) -> Figure {
    let side = if person == Person::M { -1.0 } else { 1.0 };
    let nudge = Vec2::new(side * 0.27 * (along * 6.0).min(1.0), -0.25 * (along * TAU).sin().abs() * (1.0 - along));
    Figure { nudge, tilt: -side * 0.12 * along, ..body }
}

/// Someone who shivers, and the ghost that swoops on them.
fn seized(body: Figure, along: f32) -> [Figure; 2] {
    let swoop = (along * 2.0).min(1.0);
    let ghost = Figure::new(Art::GHOST, body.at);
    [
        Figure { tilt: 0.3 * (along * 5.0 * TAU).sin() * (1.0 - along), ..body },
        Figure { scale: 2.4 - 1.1 * swoop, opacity: 0.45 * swoop, nudge: Vec2::new(0.0, swoop - 1.1), ..ghost },
    ]
}

/// Someone on the stripes, and their sign.
fn warned(body: Figure, person: Person) -> [Figure; 2] {
    let sign = Figure { size: 0.5, nudge: Vec2::new(0.8, -0.7), ..Figure::new(Art::Warning, body.at) };
    [Figure { art: Art::Person(person, Mood::Afraid), ..body }, sign]
}

/// A burst of small hearts, and one that stays: above the two, or below them at the top of the board.
fn hearts(at: Vec2, along: f32, has_headroom: bool) -> Vec<Figure> {
    const BURST: u8 = 7;
    let heart = Figure { size: 0.5, ..Figure::new(Art::Heart, at) };
    let mut hearts = Vec::new();
    for index in (0..BURST).filter(|_| along < 1.0) {
        let way = Vec2::from_angle(TAU * (f32::from(index) + 0.25) / f32::from(BURST));
        hearts.push(Figure { nudge: way * 3.5 * along.sqrt(), opacity: (along * PI).sin(), ..heart });
    }
    let rise = if has_headroom { -1.2 } else { 1.4 };
    hearts.push(Figure { nudge: Vec2::new(0.0, rise * along.sqrt()), scale: along.sqrt(), ..heart });
    hearts
}

/// The ghosts that are sliding out of one ring of cells into the next, or back.
fn seeds(view: &BoardView, radius: f32) -> Vec<Figure> {
    let BoardView { scene, camera, .. } = view;
    if radius.fract() == 0.0 || !camera.is_ready() || camera.scale() < SMALLEST_SEED * camera.unit {
        return Vec::new();
    }
    let ring = radius.ceil() as u32;
    let [first, last] = camera.cells_in_view();
    let in_view = (first.row..=last.row).flat_map(|row| (first.col..=last.col).map(move |col| Cell { row, col }));
    let seed = |cell: Cell| {
        let parent = scene.size().neighbours(cell).find(|&parent| scene.distance(parent) < ring)?;
        Some(Figure::new(Art::Seed, middle(parent).lerp(middle(cell), radius.fract())))
    };
    in_view.filter(|&cell| scene.distance(cell) == ring).filter_map(seed).take(MOST_SEEDS).collect()
}
