//! Writes a film as an animated GIF, or one frame as a PNG.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};
use std::path::Path;

use color_quant::NeuQuant;
use resvg::tiny_skia::Pixmap;
use serde::{Deserialize, Serialize};

use super::Film;
use crate::level::Person;
use crate::look::{Art, Mood};
use crate::solver::Cancel;

/// A GIF has about this many pixels in all, within the bounds on its frames.
const PIXELS: usize = 60_000_000;
const FRAMES: std::ops::RangeInclusive<usize> = 60..=150;
/// In hundredths of a second. Browsers slow down a frame that is shorter.
const SHORTEST_DELAY: f32 = 2.0;
/// The palette entry for a pixel that is as in the frame before.
const UNCHANGED: u8 = 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Gif,
    Png,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Gif => "gif",
            Self::Png => "png",
        }
    }

    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "gif" => Some(Self::Gif),
            "png" => Some(Self::Png),
            _ => None,
        }
    }
}

/// The bytes of the film's file. `progress` hears how many frames are done, of how many. A cancel is an error.
pub fn encode(
    film: &mut Film,
    format: Format,
    cancel: &Cancel,
    progress: impl FnMut(usize, usize),
) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match format {
        Format::Gif => write_gif(film, &mut bytes, cancel, progress).map_err(io::Error::other)?,
        Format::Png => {
            write_png(&film.frame(film.options.at.unwrap_or(usize::MAX).min(film.last_stage())), &mut bytes)?
        }
    }
    Ok(bytes)
}

fn write_png(frame: &Pixmap, file: &mut dyn Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(file, frame.width(), frame.height());
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(frame.data())?;
    Ok(writer.finish()?)
}

fn write_gif(
    film: &mut Film,
    file: &mut dyn Write,
    cancel: &Cancel,
    mut progress: impl FnMut(usize, usize),
) -> Result<(), gif::EncodingError> {
    let ((width, height), last) = (film.size(), film.last_stage());
    let count = (PIXELS / (width * height) as usize).clamp(*FRAMES.start(), *FRAMES.end()).min(last + 1);
    // In hundredths of a second. At a high speed, stages are passed over.
    let length = film.options.speed.map(|speed| 100.0 * last as f32 / speed);
    let count = length.map_or(count, |length| count.min((length / SHORTEST_DELAY) as usize + 1).max(2.min(count)));
    let shown_at = |index: usize| length.map(|length| (length * index as f32 / (count - 1) as f32).round());
    let mut palette = Palette::of([last, last / 2, 0].map(|stage| film.frame(stage)), film.options.is_light);
    let mut encoder = gif::Encoder::new(file, width as u16, height as u16, &palette.quantizer.color_map_rgb())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = vec![[0; 4]; (width * height) as usize];
    for index in 0..count {
        cancel.check().map_err(|_| io::Error::from(io::ErrorKind::Interrupted))?;
        let frame = film.frame(index * last / (count - 1).max(1));
        let pixels = frame.data().as_chunks::<4>().0;
        let index_of =
            |(&pixel, &before): (&[u8; 4], &[u8; 4])| if pixel == before { UNCHANGED } else { palette.index(pixel) };
        let indices: Vec<_> = pixels.iter().zip(&shown).map(index_of).collect();
        shown.copy_from_slice(pixels);

        let mut frame = gif::Frame::from_indexed_pixels(width as u16, height as u16, indices, Some(UNCHANGED));
        // With no speed given, a short game is unhurried, and a long one takes about ten seconds.
        frame.delay = match index {
            _ if index + 1 == count => 250,
            _ if let Some((now, next)) = shown_at(index).zip(shown_at(index + 1)) => {
                (next - now).max(SHORTEST_DELAY) as u16
            }
            0 => 80,
            _ => (1000 / count).clamp(7, 28) as u16,
        };
        encoder.write_frame(&frame)?;
        progress(index + 1, count);
    }
    encoder.into_inner().map(drop)
}

struct Palette {
    quantizer: NeuQuant,
    known: HashMap<[u8; 4], u8>,
    last: ([u8; 4], u8),
}

impl Palette {
    /// Learns from each colour by the root of its area, so that a face counts beside a floor.
    fn of(frames: [Pixmap; 3], is_light: bool) -> Self {
        let mut areas = BTreeMap::<[u8; 4], usize>::new();
        for run in frames.iter().flat_map(|frame| frame.data().as_chunks::<4>().0.chunk_by(|a, b| a == b)) {
            *areas.entry(run[0]).or_default() += run.len();
        }
        let mut samples: Vec<u8> = areas
            .into_iter()
            .flat_map(|(colour, area)| std::iter::repeat_n(colour, 2 * area.isqrt()))
            .flatten()
            .collect();
        // The people are small, and their colours are like nothing else. They get a share of their own.
        let people = Person::BOTH.map(|person| Art::person(person, Mood::Calm).draw(48).take());
        let solid = people.iter().flat_map(|picture| picture.as_chunks::<4>().0).filter(|pixel| pixel[3] == u8::MAX);
        let share = if is_light { 0 } else { samples.len() / 4 / 6 };
        samples.extend(solid.cycle().take(share).flatten());
        let every = (samples.len() / 200_000).clamp(1, 30) as i32;
        Self { quantizer: NeuQuant::new(every, UNCHANGED.into(), &samples), known: HashMap::new(), last: ([0; 4], 0) }
    }

    fn index(&mut self, pixel: [u8; 4]) -> u8 {
        if self.last.0 != pixel {
            self.last = (pixel, *self.known.entry(pixel).or_insert_with(|| self.quantizer.index_of(&pixel) as u8));
        }
        self.last.1
    }
}
