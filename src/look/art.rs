//! The pictures in `assets/art`, and how each is drawn at any size.
//!
//! One SVG holds several pictures: its elements of class `part` are hidden unless a picture names
//! their other class, and `currentColor` is the colour of a person or a lock.

use include_dir::{Dir, include_dir};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::palette::{self, Rgb};
use crate::level::{Direction, Lock, Person};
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
    Floor {
        odd: bool,
    },
    /// With a bit for each neighbour that is a wall: up, down, left, right, and then the diagonals.
    Wall(u8),
    Plate(Lock),
    /// From 0, shut, to 2, open.
    Door(Lock, u8),
    /// The haunting, with the named ghost in it, if any.
    Haunt(&'static str),
    Forecast,
    /// A ghost on its own, as it leaves one cell for the next.
    Seed,
    Ghost,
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

impl Art {
    /// Its file, the parts that show, and its colour.
    fn recipe(self) -> (&'static str, Vec<&'static str>, Rgb) {
        let bits = |bits: u8| {
            let names = Direction::ALL.map(Direction::name).into_iter().chain([
                "up-left",
                "up-right",
                "down-left",
                "down-right",
            ]);
            names.enumerate().filter(|(bit, _)| bits >> bit & 1 == 1).map(|(_, name)| name).collect()
        };
        let plain = |file, parts: &[&'static str]| (file, parts.to_vec(), palette::TEXT);
        let mark = |person, parts: [&'static str; 2]| ("marks", vec![parts[person]], palette::person(person));
        let lock = |lock: Lock, part| {
            ("lock", vec![part, ["circle", "triangle", "square"][lock as usize]], palette::lock(lock))
        };
        match self {
            Self::Floor { odd } => plain("floor", if odd { &["odd"] } else { &[] }),
            Self::Wall(walls) => ("wall", bits(walls), palette::TEXT),
            Self::Plate(which) => lock(which, "plate"),
            Self::Door(which, openness) => lock(which, ["shut", "ajar", "open"][usize::from(openness)]),
            Self::Haunt(ghost) => plain("haunt", &["wash", ghost]),
            Self::Forecast => plain("haunt", &["forecast"]),
            Self::Seed => plain("haunt", &["front"]),
            Self::Ghost => plain("haunt", &["origin"]),
            Self::Trail(person, ways) => ("trail", bits(ways), palette::person(person)),
            Self::Guide(person, ways) => ("guide", bits(ways), palette::person(person)),
            Self::Reach(person) => mark(person, ["m-reach", "g-reach"]),
            Self::Fatal(person) => mark(person, ["m-fatal", "g-fatal"]),
            Self::Visited(person) => mark(person, ["m-visited", "g-visited"]),
            Self::Frontier(person) => mark(person, ["m-frontier", "g-frontier"]),
            Self::Glow(person) => mark(person, ["glow"; 2]),
            Self::Arrow(person) => mark(person, ["arrow"; 2]),
            Self::Person(person, mood) => plain(["m", "g"][person], &[["calm", "glad", "afraid"][mood as usize]]),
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
        let (file, parts, colour) = self.recipe();
        // A wall's parts overlap, and their smoothed edges would add up to visible bumps.
        let samples = if matches!(self, Self::Wall(_)) { (160 / side.max(1)).clamp(2, 4) } else { 1 };
        shrink(self.render(file, &parts, colour, side * samples), samples)
    }

    /// What stands for it on a cell too small for a picture: one pixel.
    pub(super) fn draw_from_afar(self) -> Pixmap {
        let (file, mut parts, colour) = self.recipe();
        match self {
            Self::Haunt(ghost) if ghost != "origin" => parts.truncate(1),
            Self::Badge => parts.clear(),
            Self::Visited(_) => parts = vec!["far-visited"],
            Self::Frontier(_) => parts = vec!["far-frontier"],
            Self::Fatal(_) => parts = vec!["far-fatal"],
            _ => parts.push("far"),
        }
        shrink(self.render(file, &parts, colour, 8), 8)
    }

    fn render(self, file: &str, parts: &[&str], [red, green, blue]: Rgb, side: u32) -> Pixmap {
        let mut style = format!("svg{{color:rgb({red},{green},{blue})}} .part{{display:none}}");
        style.extend(parts.iter().map(|part| format!(" .{part}{{display:inline}}")));
        style.push_str(match self {
            Self::Door(_, 0) => " .sign{color:#11142a}",
            Self::Door(..) => " .sign{opacity:.35}",
            _ => "",
        });
        let source = FILES.get_file(format!("{file}.svg")).expect("every recipe names a file").contents();
        let options = usvg::Options { style_sheet: Some(style), ..usvg::Options::default() };
        let tree = usvg::Tree::from_data(source, &options, &usvg::Resolvers::default()).expect("the art is valid SVG");
        let mut pixmap = square(side);
        let scale = pixmap.width() as f32 / tree.size().width();
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        pixmap
    }
}

/// Averages each square of `by` pixels a side into one.
fn shrink(large: Pixmap, by: u32) -> Pixmap {
    if by == 1 {
        return large;
    }
    let (mut small, by) = (square(large.width() / by), by as usize);
    let side = small.width() as usize;
    let mut sums = vec![[0_u16; 4]; side * side];
    for (y, line) in large.data().as_chunks::<4>().0.chunks(side * by).enumerate() {
        for (sum, pixels) in sums[y / by * side..].iter_mut().zip(line.chunks(by)) {
            *sum = pixels.iter().fold(*sum, |sum, pixel| std::array::from_fn(|at| sum[at] + u16::from(pixel[at])));
        }
    }
    small
        .data_mut()
        .iter_mut()
        .zip(sums.as_flattened())
        .for_each(|(value, sum)| *value = (sum / (by * by) as u16) as u8);
    small
}

pub(super) fn square(side: u32) -> Pixmap {
    Pixmap::new(side.max(1), side.max(1)).expect("the side is not 0")
}
