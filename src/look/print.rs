//! The light look, for a slide or a black and white printer.

use resvg::tiny_skia::Pixmap;

use super::art::sides;
use super::ground::Ground;
use super::recipe::Recipe;
use super::{Art, Lettering, Openness, palette};
use crate::level::{Kind, Lock, Person, Style};

fn sign(lock: Lock) -> &'static str {
    match lock {
        Lock::Circle => "circle",
        Lock::Triangle => "triangle",
        Lock::Square => "square",
    }
}

fn parts(art: Art) -> Vec<&'static str> {
    let either = |person, his, hers| if person == Person::M { his } else { hers };
    match art {
        Art::Piece(Kind::Floor) => vec!["floor"],
        Art::Piece(Kind::Wall) => vec!["wall"],
        Art::Piece(Kind::Ghost) | Art::Haunt("origin") => vec!["ghost"],
        Art::Piece(Kind::Sleeper) => vec!["sleeper"],
        Art::Piece(Kind::Creak) => vec!["creak"],
        Art::Piece(Kind::Plate(lock)) => vec!["plate", sign(lock)],
        Art::Door(lock, Openness::OPEN) => vec!["open", sign(lock)],
        Art::Piece(Kind::Door(lock)) | Art::Door(lock, _) => vec!["shut", sign(lock)],
        Art::Piece(Kind::Start(person, _)) | Art::Person(person, _) => vec![either(person, "m", "g")],
        Art::Haunt("wash") => vec!["wash"],
        Art::Forecast => vec!["forecast"],
        Art::Trail(_, ways) => sides(ways),
        Art::Visited(person) => vec![either(person, "m-visited", "g-visited")],
        Art::Frontier(person) => vec![either(person, "m-frontier", "g-frontier")],
        Art::Fatal(person) => vec![either(person, "m-visited", "g-visited"), "cross"],
        Art::Badge => vec!["badge"],
        Art::Heart => vec!["heart"],
        // The rest are ornament, or are never in an export.
        _ => Vec::new(),
    }
}

pub fn draw(art: Art, side: u32) -> Pixmap {
    let mut recipe = Recipe::of_art("print", &parts(art));
    if let Art::Trail(Person::G, _) = art {
        recipe.style.push_str(" .way{stroke-width:13;stroke-dasharray:10 15;stroke-dashoffset:5}");
    }
    recipe.render(side, side)
}

/// Someone, with the letter that the map gives them.
pub fn person(person: Person, style: Style, side: u32) -> Pixmap {
    let kind = Kind::Start(person, style);
    let (mut pixmap, letter, side) = (draw(Art::Piece(kind), side), kind.to_string(), side as f32);
    let lettering = Lettering::new(0.58 * side, 700.0);
    lettering.write(&mut pixmap, &letter, (side - lettering.width(&letter)) / 2.0, 0.675 * side, palette::PAPER);
    pixmap
}

pub(super) fn ground(ground: Ground, side: u32) -> Pixmap {
    let parts: &[&str] = match ground {
        Ground::Floor { .. } => &["floor"],
        Ground::Wall { .. } => &["wall"],
        Ground::Detail(_) => &[],
    };
    Recipe::of_art("print", parts).render(side, side)
}

/// What stands for a picture on a cell too small for one, once this is averaged.
pub(super) fn draw_from_afar(art: Art, side: u32) -> Pixmap {
    match art {
        Art::Visited(_) => Recipe::of_art("print", &["far-light"]).render(side, side),
        Art::Frontier(_) | Art::Trail(..) => Recipe::of_art("print", &["far-dark"]).render(side, side),
        _ => draw(art, side),
    }
}
