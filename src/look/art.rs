//! The pictures in `assets/art`.

use resvg::tiny_skia::Pixmap;

use super::recipe::Recipe;
use super::{Mood, Openness, Pose, palette};
use crate::level::{Direction, Kind, Lock, Person, Scenery};

/// A picture. All but the logo are square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Art {
    /// A kind of cell at rest, as its row of the table has it.
    Piece(Kind),
    Door(Lock, Openness),
    /// One part of `haunt.svg`.
    Haunt(&'static str),
    Forecast,
    /// What a sleeper would haunt next if it were woken now.
    Threat,
    /// The ring round a creaky board that is at stake, round its sleepers, and round a ghost that has caught someone.
    Alert,
    /// A sleeper with its eyes just open.
    Startled,
    /// A small ghost on its own, as it leaves one cell for the next.
    Seed,
    /// A ghost as it swoops on someone.
    Hunter,
    /// One stitch of a dashed line.
    Dash,
    /// With a bit for each direction that it leaves the cell in.
    Trail(Person, u8),
    Guide(Person, u8),
    Reach(Person),
    Fatal(Person),
    Visited(Person),
    Frontier(Person),
    Person(Person, Pose),
    Arrow(Person),
    Pointer,
    Lit,
    /// What a number is written on, where it would not show.
    Badge,
    Heart,
    Warning,
    /// A question mark, on a move that was a mistake.
    Slip,
    Star {
        earned: bool,
    },
    /// A speck that drifts in a scenery's air.
    Mote(Scenery),
    Logo,
    Sun,
    /// Roofs against the sky. It joins itself at both sides.
    Skyline,
}

fn recipe_of(kind: Kind) -> Recipe {
    let (file, parts) = kind.facts().art;
    Recipe::of_art(file, parts).coloured(kind.lock().map_or(palette::TEXT, palette::lock))
}

/// A door with its leaves swung back about their hinges, and its sign fading.
fn door(lock: Lock, openness: Openness) -> Recipe {
    let open = openness.share();
    let (width, skew) = (1.0 - 0.8 * open, -9.0 * open);
    let style = format!(
        " .leaf{{transform:translate(11,0) skewY({skew}) scale({width},1) translate(-11,0)}}
          .boss{{opacity:{}}} .sign{{opacity:{}}}",
        (1.0 - 2.0 * open).max(0.0),
        1.0 - 0.55 * open
    );
    let mut recipe = recipe_of(Kind::Door(lock));
    recipe.style = style;
    recipe
}

/// The parts for a set of ways.
pub(super) fn sides(bits: u8) -> Vec<&'static str> {
    Direction::ALL.into_iter().filter(|&way| (bits >> way as u8) & 1 == 1).map(Direction::name).collect()
}

impl Art {
    pub const GHOST: Self = Self::Piece(Kind::Ghost);

    /// Someone who stands facing the player.
    pub const fn person(person: Person, mood: Mood) -> Self {
        Self::Person(person, Pose::standing(mood))
    }

    /// Its width over its height.
    pub fn aspect(self) -> f32 {
        if self == Self::Logo { 3.5 } else { 1.0 }
    }

    fn recipe(self) -> Recipe {
        let plain = Recipe::of_art;
        let stroke = |file, person, ways| plain(file, &sides(ways)).coloured(palette::person(person));
        let mark = |person, his, hers| {
            let part = if person == Person::M { his } else { hers };
            plain("marks", &[part]).coloured(palette::person(person))
        };
        match self {
            Self::Piece(kind) => recipe_of(kind),
            Self::Door(lock, openness) => door(lock, openness),
            Self::Person(person, pose) => pose.recipe(person),
            Self::Haunt(part) => plain("haunt", &[part]),
            Self::Forecast => plain("haunt", &["forecast"]),
            Self::Seed => plain("haunt", &["front", "front-eyes"]),
            Self::Hunter => plain("haunt", &["hunter"]),
            Self::Threat => plain("sleep", &["threat"]),
            Self::Alert => plain("sleep", &["alert"]),
            Self::Startled => plain("sleep", &["startled"]),
            Self::Trail(person, ways) => stroke("trail", person, ways),
            Self::Guide(person, ways) => stroke("guide", person, ways),
            Self::Reach(person) => mark(person, "m-reach", "g-reach"),
            Self::Fatal(person) => mark(person, "m-fatal", "g-fatal"),
            Self::Visited(person) => mark(person, "m-visited", "g-visited"),
            Self::Frontier(person) => mark(person, "m-frontier", "g-frontier"),
            Self::Arrow(person) => mark(person, "arrow", "arrow"),
            Self::Dash => plain("marks", &["dash"]),
            Self::Pointer => plain("marks", &["pointer"]),
            Self::Lit => plain("marks", &["lit"]),
            Self::Badge => plain("marks", &["badge"]),
            Self::Heart => plain("marks", &["heart"]),
            Self::Warning => plain("marks", &["warning"]),
            Self::Slip => plain("marks", &["slip"]),
            Self::Star { earned } => plain("marks", &[if earned { "star" } else { "no-star" }]),
            Self::Mote(scenery) => Recipe::new(scenery.file("tiles.svg"), &["mote"]),
            Self::Logo => plain("logo", &[]),
            Self::Sun => plain("morning", &["sun"]),
            Self::Skyline => plain("morning", &["skyline"]),
        }
    }

    /// The picture, this many pixels high.
    pub fn draw(self, height: u32) -> Pixmap {
        self.recipe().render((height as f32 * self.aspect()).round() as u32, height)
    }

    /// What stands for it on a cell too small for a picture, once this is averaged.
    pub(super) fn draw_from_afar(self, side: u32) -> Pixmap {
        let mut recipe = self.recipe();
        match self {
            Self::Haunt("wash" | "origin") => {}
            Self::Haunt(_) | Self::Badge => recipe.parts.clear(),
            Self::Visited(_) => recipe.parts = vec!["far-visited"],
            Self::Frontier(_) => recipe.parts = vec!["far-frontier"],
            Self::Fatal(_) => recipe.parts = vec!["far-fatal"],
            _ => recipe.parts.push("far"),
        }
        recipe.render(side, side)
    }
}
