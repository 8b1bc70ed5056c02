//! The scene that ends a game: the light of a meeting and its stars, or the ghost that has caught someone.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::figures::{dashes, on_arc};
use crate::app::game::board::{BoardView, Camera, Figure, Lighting, middle};
use crate::app::platform::Ambient;
use crate::level::{Cell, Person};
use crate::look::{Art, Mood, Pose, Tile};

/// When each part begins and ends, in seconds.
const JOY: [f32; 2] = [0.0, 1.1];
const LIGHT: [f32; 2] = [0.1, 1.6];
const CARD: f32 = 1.0;
const STARS: [[f32; 2]; 3] = [[1.2, 1.5], [1.5, 1.8], [1.8, 2.1]];
const FLIGHT: [f32; 2] = [0.25, 1.0];
const SHIVER: [f32; 2] = [0.9, 1.6];

#[derive(Clone, Copy, Default)]
pub struct Finale {
    pub(super) seconds: f32,
}

impl Finale {
    pub(super) const LENGTH: f32 = STARS[2][1];

    pub(super) fn has_begun(self) -> bool {
        self.seconds > 0.0
    }

    /// Whether the card of a win is due.
    pub fn has_card(self) -> bool {
        self.seconds >= CARD
    }

    pub fn is_over(self) -> bool {
        self.seconds >= Self::LENGTH
    }

    /// How far each star has arrived, from 0 to 1.
    pub fn stars(self) -> [f32; 3] {
        STARS.map(|part| self.along(part))
    }

    fn along(self, [start, end]: [f32; 2]) -> f32 {
        ((self.seconds - start) / (end - start)).clamp(0.0, 1.0)
    }

    /// Someone who steps aside for the other, looks at them, and jumps.
    pub(super) fn rejoicing(self, body: Figure, person: Person) -> Figure {
        let (along, side) = (self.along(JOY), if person == Person::M { -1 } else { 1 });
        let art = Art::Person(person, Pose { gaze: [-side, 0], ..Pose::standing(Mood::Glad) });
        let side = f32::from(side);
        let leap = Vec2::new(side * 0.29 * (along * 6.0).min(1.0), -0.25 * (along * TAU).sin().abs() * (1.0 - along));
        Figure { art, nudge: body.nudge + leap, tilt: -side * 0.1 * along, light: 0.6, ..body }
    }

    /// A burst of small hearts, and one that stays above the two.
    pub(super) fn hearts(self, at: Vec2) -> Vec<Figure> {
        const BURST: u8 = 7;
        let along = self.along(JOY);
        let heart = Figure { size: 0.45, ..Figure::new(Art::Heart, at) };
        let mut hearts = Vec::new();
        for index in (0..BURST).filter(|_| along < 1.0) {
            let way = Vec2::from_angle(TAU * (f32::from(index) + 0.25) / f32::from(BURST));
            hearts.push(Figure { nudge: way * 3.5 * along.sqrt(), opacity: (along * PI).sin(), ..heart });
        }
        hearts.push(Figure { nudge: Vec2::new(0.0, -1.7 * along.sqrt()), scale: along.sqrt(), ..heart });
        hearts
    }

    /// Light that spreads from the meeting to the farthest corner in view, and at the end is everywhere.
    pub(super) fn daylight(self, meeting: Vec2, camera: &Camera) -> Lighting {
        const EVERYWHERE: f32 = 1e4;
        let along = self.along(LIGHT);
        let [first, last] = camera.cells_in_view().map(middle);
        let farthest = (first - meeting).abs().max((last - meeting).abs()).length() + 4.0;
        let radius = if along < 1.0 { farthest * along.powf(1.3) } else { EVERYWHERE };
        Lighting { meeting, radius, dimming: 0.0 }
    }

    /// The board dims, so that the ghost and its way stand out.
    pub(super) fn gloom(self) -> Lighting {
        Lighting { dimming: 0.35 * self.along([0.0, FLIGHT[0]]), ..default() }
    }

    /// The ghost that did it, ringed where it came from and flying from there, and the one it has caught.
    pub(super) fn seized(self, body: Figure, ghost: Vec2, ambient: &Ambient) -> Vec<Figure> {
        let flight = self.along(FLIGHT);
        let flown = flight * flight * (3.0 - 2.0 * flight);
        let shiver = self.along(SHIVER);
        let ring = Figure { scale: 2.2 - 1.2 * self.along([0.0, FLIGHT[0]]), ..Figure::new(Art::Alert, ghost) };
        let hunter = Figure {
            size: 1.5,
            scale: 0.6 + 0.4 * flown,
            nudge: Vec2::new(0.0, flown * (-0.48 + 0.025 * ambient.swing(1.8, 0.0))),
            ..Figure::new(Art::Hunter, on_arc(ghost, body.at, flown))
        };
        let victim =
            Figure { tilt: 0.25 * (shiver * 4.0 * TAU).sin() * (1.0 - shiver), light: 1.0 - 0.8 * flown, ..body };
        dashes(ghost, body.at, flown, 1.0).chain([Figure::new(Art::GHOST, ghost), ring, hunter, victim]).collect()
    }
}

/// The ghosts that the light has reached, pushed before it until they fade.
pub(super) fn fleeing(view: &BoardView) -> Vec<Figure> {
    const MOST: usize = 60;
    /// How many cells they are pushed.
    const CHASE: f32 = 4.5;
    let Lighting { meeting, radius, .. } = view.lighting;
    let flee = |cell: Cell| {
        let away = middle(cell) - meeting;
        let pushed = Some(radius - 0.5 - away.length()).filter(|pushed| (0.0..CHASE).contains(pushed))?;
        let art = view.scene.tiles(cell).into_iter().find_map(|tile| match tile {
            Tile::ORIGIN | Tile::SLEEPER => Some(Art::Startled),
            Tile::FRONT => Some(Art::Seed),
            _ => None,
        })?;
        let way = away.normalize_or_zero();
        let at = middle(cell) + way * pushed;
        Some(Figure { opacity: 1.0 - (pushed / CHASE).powi(2), tilt: 0.5 * way.x, ..Figure::new(art, at) })
    };
    view.camera.cells_seen_closely().filter_map(flee).take(MOST).collect()
}
