//! The pictures in `assets/art`, and how each is drawn at any size.
//!
//! One SVG holds several pictures: its elements of class `part` are hidden unless a picture names
//! their other class, and `currentColor` is the colour of a person or a lock.

use include_dir::{Dir, include_dir};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::Openness;
use super::palette::{self, Rgb};
use crate::level::{Direction, Kind, Lock, Person, Style};
use crate::rules::Outcome;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/art");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mood {
    #[default]
    Calm,
    Glad,
    Afraid,
}

impl Mood {
    /// How an outcome leaves someone.
    pub fn of(outcome: Outcome, person: Person) -> Self {
        match outcome {
            Outcome::Met => Self::Glad,
            Outcome::Caught(caught) if caught[person] => Self::Afraid,
            _ => Self::Calm,
        }
    }
}

/// A square picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Art {
    /// A kind of cell at rest, as its row of the table has it.
    Piece(Kind),
    Floor {
        odd: bool,
    },
    /// With a bit for each neighbour that is a wall: up, down, left, right, and then the diagonals.
    Wall(u8),
    Door(Lock, Openness),
    /// The haunting, with the named ghost in it, if any.
    Haunt(&'static str),
    Forecast,
    /// What a sleeper would haunt next if it were woken now.
    Threat,
    /// The ring round a creaky board that is at stake, and round its sleepers.
    Alert,
    /// A sleeper with its eyes just open.
    Startled,
    /// A ghost on its own, as it leaves one cell for the next.
    Seed,
    /// With a bit for each direction that it leaves the cell in.
    Trail(Person, u8),
    Guide(Person, u8),
    Reach(Person),
    Fatal(Person),
    Visited(Person),
    Frontier(Person),
    Person(Person, Mood),
    Glow(Person),
    Arrow(Person),
    Pointer,
    Lit,
    /// What a number is written on, where it would not show.
    Badge,
    Heart,
    Warning,
    Star {
        earned: bool,
    },
}

/// How a picture is made from an SVG.
struct Recipe {
    file: &'static str,
    /// The parts that show.
    parts: Vec<&'static str>,
    colour: Rgb,
}

impl Recipe {
    fn of_kind(kind: Kind) -> Self {
        let (file, parts) = kind.facts().art;
        Self { file, parts: parts.to_vec(), colour: kind.lock().map_or(palette::TEXT, palette::lock) }
    }

    /// The same with another first part, which for a kind of cell is its state.
    fn in_state(mut self, state: &'static str) -> Self {
        self.parts[0] = state;
        self
    }

    fn render(&self, side: u32) -> Pixmap {
        let [red, green, blue] = self.colour;
        let mut style = format!("svg{{color:rgb({red},{green},{blue})}} .part{{display:none}}");
        style.extend(self.parts.iter().map(|part| format!(" .{part}{{display:inline}}")));
        // A door's sign is dark on its leaf, and faint once that has opened.
        style.push_str(match self.parts.first() {
            Some(&"shut") => " .sign{color:#11142a}",
            Some(&("ajar" | "open")) => " .sign{opacity:.35}",
            _ => "",
        });
        let source = FILES.get_file(format!("{}.svg", self.file)).expect("every recipe names a file").contents();
        let options = usvg::Options { style_sheet: Some(style), ..usvg::Options::default() };
        let tree = usvg::Tree::from_data(source, &options, &usvg::Resolvers::default()).expect("the art is valid SVG");
        let mut pixmap = square(side);
        let scale = pixmap.width() as f32 / tree.size().width();
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        pixmap
    }
}

/// The parts for a set of neighbours or of ways.
fn sides(bits: u8) -> Vec<&'static str> {
    let diagonals = ["up-left", "up-right", "down-left", "down-right"];
    let names = Direction::ALL.map(Direction::name).into_iter().chain(diagonals);
    names.enumerate().filter(|(bit, _)| (bits >> bit) & 1 == 1).map(|(_, name)| name).collect()
}

impl Art {
    pub const GHOST: Self = Self::Piece(Kind::Ghost);

    fn recipe(self) -> Recipe {
        let plain = |file, parts: &[&'static str]| Recipe { file, parts: parts.to_vec(), colour: palette::TEXT };
        let stroke = |file, person, ways| Recipe { file, parts: sides(ways), colour: palette::person(person) };
        let mark = |person, his, hers| {
            let part = if person == Person::M { his } else { hers };
            Recipe { file: "marks", parts: vec![part], colour: palette::person(person) }
        };
        match self {
            Self::Piece(kind) => Recipe::of_kind(kind),
            Self::Floor { odd } => {
                Recipe { parts: if odd { vec!["odd"] } else { Vec::new() }, ..Recipe::of_kind(Kind::Floor) }
            }
            Self::Wall(walls) => Recipe { parts: sides(walls), ..Recipe::of_kind(Kind::Wall) },
            Self::Door(lock, openness) => Recipe::of_kind(Kind::Door(lock)).in_state(match openness {
                Openness::Shut => "shut",
                Openness::Ajar => "ajar",
                Openness::Open => "open",
            }),
            Self::Person(person, mood) => Recipe::of_kind(Kind::Start(person, Style::Meeting)).in_state(match mood {
                Mood::Calm => "calm",
                Mood::Glad => "glad",
                Mood::Afraid => "afraid",
            }),
            Self::Haunt(ghost) => plain("haunt", &["wash", ghost]),
            Self::Forecast => plain("haunt", &["forecast"]),
            Self::Threat => plain("sleep", &["threat"]),
            Self::Alert => plain("sleep", &["alert"]),
            Self::Startled => plain("sleep", &["startled"]),
            Self::Seed => plain("haunt", &["front"]),
            Self::Trail(person, ways) => stroke("trail", person, ways),
            Self::Guide(person, ways) => stroke("guide", person, ways),
            Self::Reach(person) => mark(person, "m-reach", "g-reach"),
            Self::Fatal(person) => mark(person, "m-fatal", "g-fatal"),
            Self::Visited(person) => mark(person, "m-visited", "g-visited"),
            Self::Frontier(person) => mark(person, "m-frontier", "g-frontier"),
            Self::Glow(person) => mark(person, "glow", "glow"),
            Self::Arrow(person) => mark(person, "arrow", "arrow"),

            Self::Pointer => plain("marks", &["pointer"]),
            Self::Lit => plain("marks", &["lit"]),
            Self::Badge => plain("marks", &["badge"]),
            Self::Heart => plain("marks", &["heart"]),
            Self::Warning => plain("marks", &["warning"]),
            Self::Star { earned } => plain("marks", &[if earned { "star" } else { "no-star" }]),
        }
    }

    /// The picture, `side` pixels square.
    pub fn draw(self, side: u32) -> Pixmap {
        // A wall's parts overlap, and their smoothed edges would add up to visible bumps.
        let is_wall = matches!(self, Self::Wall(_) | Self::Piece(Kind::Wall));
        let samples = if is_wall { (160 / side.max(1)).clamp(2, 4) } else { 1 };
        shrink(self.recipe().render(side * samples), samples)
    }

    /// What stands for it on a cell too small for a picture: one pixel.
    pub(super) fn draw_from_afar(self) -> Pixmap {
        let mut recipe = self.recipe();
        match self {
            Self::Haunt(ghost) if ghost != "origin" => recipe.parts.truncate(1),
            Self::Badge => recipe.parts.clear(),
            Self::Visited(_) => recipe.parts = vec!["far-visited"],
            Self::Frontier(_) => recipe.parts = vec!["far-frontier"],
            Self::Fatal(_) => recipe.parts = vec!["far-fatal"],
            _ => recipe.parts.push("far"),
        }
        shrink(recipe.render(8), 8)
    }
}

/// Averages each square of `by` pixels a side into one.
fn shrink(large: Pixmap, by: u32) -> Pixmap {
    if by == 1 {
        return large;
    }
    let mut small = square(large.width() / by);
    let by = by as usize;
    let side = small.width() as usize;
    let mut sums = vec![[0_u16; 4]; side * side];
    for (y, line) in large.data().as_chunks::<4>().0.chunks(side * by).enumerate() {
        for (sum, pixels) in sums[y / by * side..].iter_mut().zip(line.chunks(by)) {
            *sum = pixels.iter().fold(*sum, |sum, pixel| std::array::from_fn(|at| sum[at] + u16::from(pixel[at])));
        }
    }
    for (value, sum) in small.data_mut().iter_mut().zip(sums.as_flattened()) {
        *value = (sum / (by * by) as u16) as u8;
    }
    small
}

pub(super) fn square(side: u32) -> Pixmap {
    Pixmap::new(side.max(1), side.max(1)).expect("the side is not 0")
}
