//! What stands on the board during a game: the people, dividing ghosts, warnings and the closing scenes.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::{FINALE, Stage};
use crate::app::board::{BoardView, Figure, middle};
use crate::app::sim::Game;
use crate::level::{Cell, Person};
use crate::look::{Art, Mood};
use crate::rules::Outcome;

/// Ghosts are shown on their way only on cells of this many interface units, and only this many.
const SEEDS: (f32, usize) = (20.0, 120);

pub(super) fn arrange(game: Res<Game>, stage: Res<Stage>, mut view: ResMut<BoardView>) {
    let mut figures = seeds(&view, stage.radius);
    let (position, along) = (game.history.position(), stage.finale / FINALE);
    figures.extend(stage.pointed.map(|cell| Figure { opacity: 0.5, ..Figure::new(Art::Pointer, middle(cell)) }));
    for person in Person::BOTH {
        let (size, opacity) = if stage.active.is_none_or(|active| active == person) { (2.6, 0.6) } else { (2.6, 0.25) };
        figures.push(Figure { size, opacity, ..Figure::new(Art::Glow(person), stage.walkers[person].place()) });
    }
    for person in Person::BOTH {
        let walker = &stage.walkers[person];
        let outcome = if along > 0.0 { game.outcome } else { Outcome::Playing };
        let in_danger =
            outcome == Outcome::Playing && game.outcome != Outcome::Met && game.is_doomed(position.cells[person]);
        let mood = if in_danger { Mood::Afraid } else { Mood::of(outcome, person) };
        let mut body = Figure {
            nudge: Vec2::new(0.0, -0.08 * walker.hop()),
            ..Figure::new(Art::Person(person, mood), walker.place())
        };
        let mut above = None;
        match outcome {
            Outcome::Met => {
                let side = [-1.0, 1.0][person];
                body.nudge =
                    Vec2::new(side * 0.27 * (along * 6.0).min(1.0), -0.25 * (along * TAU).sin().abs() * (1.0 - along));
                body.tilt = -side * 0.12 * along;
            }
            Outcome::Caught(caught) if caught[person] => {
                body.tilt = 0.3 * (along * 5.0 * TAU).sin() * (1.0 - along);
                let swoop = (along * 2.0).min(1.0);
                above = Some(Figure {
                    scale: 2.4 - 1.1 * swoop,
                    opacity: 0.45 * swoop,
                    nudge: Vec2::new(0.0, swoop - 1.1),
                    ..Figure::new(Art::GHOST, body.at)
                });
            }
            _ if in_danger => {
                above = Some(Figure { size: 0.5, nudge: Vec2::new(0.8, -0.7), ..Figure::new(Art::Warning, body.at) })
            }
            _ => {}
        }
        figures.extend([Some(body), above].into_iter().flatten());
    }
    figures.extend(stage.rendezvous.map(|cell| {
        let (scale, nudge) =
            if position.cells.contains(&cell) { (0.45, Vec2::splat(-0.38)) } else { (0.7, Vec2::ZERO) };
        Figure { scale, nudge, ..Figure::new(Art::Heart, middle(cell)) }
    }));
    if game.outcome == Outcome::Met && along > 0.0 {
        figures.extend(hearts(middle(position.cells[Person::M]), along));
    }
    view.figures = figures;
}

/// A burst of small hearts, and one that stays.
fn hearts(at: Vec2, along: f32) -> impl Iterator<Item = Figure> {
    let heart = Figure { size: 0.5, ..Figure::new(Art::Heart, at) };
    let burst = (0..7).filter(move |_| along < 1.0).map(move |index| Figure {
        nudge: Vec2::from_angle(TAU * (index as f32 + 0.25) / 7.0) * 3.5 * along.sqrt(),
        opacity: (along * PI).sin(),
        ..heart
    });
    burst.chain([Figure { nudge: Vec2::new(0.0, -1.2 * along.sqrt()), scale: along.sqrt(), ..heart }])
}

/// The ghosts that are sliding out of one ring of cells into the next, or back.
fn seeds(view: &BoardView, radius: f32) -> Vec<Figure> {
    let (scene, camera, ring) = (&view.scene, &view.camera, radius.ceil() as u32);
    if radius.fract() == 0.0 || !camera.is_ready() || camera.scale() < SEEDS.0 * camera.unit {
        return Vec::new();
    }
    let [first, last] = camera.cells_in_view();
    let in_view = (first.row..=last.row).flat_map(|row| (first.col..=last.col).map(move |col| Cell { row, col }));
    let seed = |cell: Cell| {
        let parent = scene.size().neighbours(cell).find(|&parent| scene.distance(parent) < ring)?;
        Some(Figure::new(Art::Seed, middle(parent).lerp(middle(cell), radius.fract())))
    };
    in_view.filter(|&cell| scene.distance(cell) == ring).filter_map(seed).take(SEEDS.1).collect()
}
