//! What is round the board in an export: the backdrop and the words, and in the light look rulers and a legend.

use resvg::tiny_skia::{Color, Pixmap, PixmapPaint, Transform};

use super::canvas::Scale;
use crate::level::{Cell, Kind, Level, Person, Scenery, Size, printable};
use crate::look::palette::{self, Rgb};
use crate::look::{Art, Backdrop, Lettering, blend, print, ruler_step};

/// With no size given: the most room that a board takes, the largest cell, and the width that a caption needs.
const ROOM: Size = Size::new(1280, 1024);
const LARGEST_CELL: usize = 44;
const NARROWEST: usize = 460;
/// The largest cell in a picture of a given size.
const LARGEST_SIZED_CELL: usize = 256;
/// These are in units, which are pixels in a picture of the usual size.
const USUAL_SIZE: Size = Size::new(800, 560);
const MARGIN: f32 = 20.0;
const HEADER: f32 = 62.0;
const RULER: f32 = 28.0;
const LEGEND_LINE: f32 = 26.0;
const ICON: f32 = 20.0;
/// A stroke that leaves its cell to the left and to the right.
const ACROSS: u8 = 0b1100;

/// Some pictures, and what they mean.
type Meaning = (Vec<Art>, String);

pub struct Sheet {
    pub scale: Scale,
    /// Where the board's top left is.
    pub origin: (i32, i32),
    /// All that every frame has.
    pub blank: Pixmap,
    unit: f32,
    caption_colour: Rgb,
}

impl Sheet {
    /// `light` has the legend, if it is in the light look.
    pub fn new(level: &Level, scenery: Scenery, size: Option<Size>, light: Option<Vec<Meaning>>) -> Self {
        let unit = size.map_or(1.0, |size| {
            (size.width as f32 / USUAL_SIZE.width as f32).min(size.height as f32 / USUAL_SIZE.height as f32)
        });
        let pixels = |units: f32| (units * unit).round() as usize;
        let ruler = if light.is_some() { RULER } else { 0.0 };
        let beside = pixels(2.0 * (MARGIN + ruler));
        let unsized_scale = Scale::fitting(level.size(), ROOM, LARGEST_CELL);
        let width = size.map_or((unsized_scale.size().width + beside).max(NARROWEST), |size| size.width);
        let legend = lines(light.clone().unwrap_or_default(), width as f32 / unit - 2.0 * MARGIN);
        let (above, below) = (pixels(HEADER + 0.7 * ruler), pixels(MARGIN + LEGEND_LINE * legend.len() as f32));
        let height = size.map_or(above + unsized_scale.size().height + below, |size| size.height);
        let room = Size::new(width - beside, height - above - below);
        let scale = if size.is_some() { Scale::fitting(level.size(), room, LARGEST_SIZED_CELL) } else { unsized_scale };
        let origin =
            (width.saturating_sub(scale.size().width) / 2, above + room.height.saturating_sub(scale.size().height) / 2);

        let (name_colour, caption_colour) =
            if light.is_some() { (palette::INK, palette::INK) } else { (palette::TEXT, palette::MUTED) };
        let blank = background(light.is_none().then_some(scenery), width as u32, height as u32);
        let mut sheet = Self { scale, origin: (origin.0 as i32, origin.1 as i32), blank, unit, caption_colour };
        write_line(
            &mut sheet.blank,
            &printable(&level.about.name),
            Lettering::new(23.0 * unit, 700.0),
            28.0,
            unit,
            name_colour,
        );
        if light.is_some() {
            sheet.draw_rulers(level.size());
            sheet.draw_legend(legend, (height - below) as f32);
        }
        sheet
    }

    pub fn write_caption(&self, frame: &mut Pixmap, caption: &str) {
        write_line(frame, caption, Lettering::new(18.0 * self.unit, 450.0), 50.0, self.unit, self.caption_colour);
    }

    fn draw_rulers(&mut self, board: Size) {
        let (lettering, unit) = (Lettering::new(14.0 * self.unit, 500.0), self.unit);
        let every = ruler_step(self.scale.cell() / unit).into();
        let (left, top) = (self.origin.0 as f32, self.origin.1 as f32);
        for number in (every..=board.longest_side()).step_by(every) {
            let (x, y) = self.scale.centre(Cell::new(number - 1, number - 1));
            let (words, width) = (number.to_string(), lettering.width(&number.to_string()));
            if number <= board.width {
                lettering.write(&mut self.blank, &words, left + x as f32 - width / 2.0, top - 5.0 * unit, palette::INK);
            }
            if number <= board.height {
                lettering.write(
                    &mut self.blank,
                    &words,
                    left - width - 5.0 * unit,
                    top + y as f32 + 4.0 * unit,
                    palette::INK,
                );
            }
        }
    }

    fn draw_legend(&mut self, lines: Vec<Vec<Meaning>>, top: f32) {
        let (unit, side) = (self.unit, (ICON * self.unit).round() as u32);
        for (index, line) in lines.into_iter().enumerate() {
            let top = top + (10.0 + LEGEND_LINE * index as f32) * unit;
            let mut left = (self.blank.width() as f32 - line.iter().map(length).sum::<f32>() * unit) / 2.0;
            for meaning in line {
                for (place, &art) in meaning.0.iter().enumerate() {
                    let picture = print::draw(art, side);

                    let x = left + place as f32 * ICON * unit;
                    self.blank.draw_pixmap(
                        x as i32,
                        top as i32,
                        picture.as_ref(),
                        &PixmapPaint::default(),
                        Transform::identity(),
                        None,
                    );
                }
                let x = left + (ICON * meaning.0.len() as f32 + 5.0) * unit;
                legend_lettering(unit).write(&mut self.blank, &meaning.1, x, top + 15.0 * unit, palette::INK);
                left += length(&meaning) * unit;
            }
        }
    }
}

/// A scenery's backdrop, darkened so that the words stand out, or else paper.
fn background(scenery: Option<Scenery>, width: u32, height: u32) -> Pixmap {
    let Some(scenery) = scenery else {
        let mut paper = Pixmap::new(width, height).expect("a picture has a size");
        paper.fill(Color::WHITE);
        return paper;
    };
    let mut backdrop = Backdrop::Night(scenery).draw(width, height);
    for pixel in backdrop.data_mut().as_chunks_mut().0 {
        *pixel = blend(*pixel, [0, 0, 0, 130]);
    }
    backdrop
}

fn write_line(frame: &mut Pixmap, words: &str, lettering: Lettering, baseline: f32, unit: f32, colour: Rgb) {
    let fitted = lettering.fit(words, frame.width() as f32 - 2.0 * MARGIN * unit);
    lettering.write(frame, &fitted, MARGIN * unit, baseline * unit, colour);
}

fn legend_lettering(unit: f32) -> Lettering {
    Lettering::new(16.0 * unit, 450.0)
}

/// In units, with the gap after it.
fn length((pictures, words): &Meaning) -> f32 {
    ICON * pictures.len() as f32 + legend_lettering(1.0).width(words) + 22.0
}

fn lines(meanings: Vec<Meaning>, width: f32) -> Vec<Vec<Meaning>> {
    let mut lines: Vec<Vec<Meaning>> = Vec::new();
    for meaning in meanings {
        match lines.last_mut().filter(|line| line.iter().chain([&meaning]).map(length).sum::<f32>() <= width) {
            Some(line) => line.push(meaning),
            None => lines.push(vec![meaning]),
        }
    }
    lines
}

/// The legend for a game of this level, or for its search.
pub fn meanings(level: &Level, is_search: bool) -> Vec<Meaning> {
    let has = |is_kind: fn(Kind) -> bool| level.piece_kinds().find(|&kind| is_kind(kind));
    let mut meanings = Vec::new();
    for person in Person::BOTH.into_iter().filter(|&person| level.rules.steps[person] > 0) {
        let letter = level.letter(person);
        if is_search {
            meanings.push((vec![Art::Frontier(person)], format!("{letter}’s frontier")));
            meanings.push((vec![Art::Visited(person)], format!("visited by {letter}")));
        } else {
            meanings.push((vec![Art::Trail(person, ACROSS)], format!("{letter}’s route")));
        }
    }
    if is_search {
        meanings.push((Vec::new(), "number: steps from the start".into()));
    }
    if has(Kind::is_ghostly).is_some() {
        meanings.extend(is_search.then(|| (Person::BOTH.map(Art::Fatal).into(), "cut off".into())));
        meanings.push((vec![Art::Haunt("wash")], "haunted".into()));
        meanings.push((vec![Art::Forecast], "haunted next turn".into()));
    }
    let pieces: [(fn(Kind) -> bool, &str); 5] = [
        (|kind| kind == Kind::Ghost, "ghost"),
        (|kind| matches!(kind, Kind::Plate(_)), "plate"),
        (|kind| matches!(kind, Kind::Door(_)), "door"),
        (|kind| kind == Kind::Creak, "creaky board"),
        (|kind| kind == Kind::Sleeper, "sleeper"),
    ];
    meanings
        .extend(pieces.into_iter().filter_map(|(is_kind, name)| Some((vec![Art::Piece(has(is_kind)?)], name.into()))));
    meanings
}
