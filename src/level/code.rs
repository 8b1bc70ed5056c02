//! Share codes: `nm1-`, then URL-safe Base64 of a deflated [`Payload`] and the CRC-32 of those bytes.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

use super::validate::{Spaces, Validator};
use super::{About, Level, Overrides, Problem, Purpose, Rule, limits};

pub const PREFIX: &str = "nm1-";

/// The letters of special cells, by their number in a code.
const LETTERS: &[u8; 11] = b"ZMGAB123DEF";

/// A level in postcard's stable wire format. Its fields can never change under this prefix.
#[derive(Serialize, Deserialize)]
struct Payload<'a> {
    width: u16,
    height: u16,
    /// `m_steps`, `g_steps` and `ghost_spread`.
    rules: [u8; 3],
    name: &'a str,
    author: &'a str,
    intro: &'a str,
    /// A bit a cell in reading order, lowest bit first, set for walls.
    walls: &'a [u8],
    /// Varints in reading order: 16 times the cells passed since the last one, plus its number in [`LETTERS`].
    specials: &'a [u8],
}

/// The level's code, unless it would be too large to read back.
pub fn write(level: &Level) -> Option<String> {
    let size = level.size();
    let mut walls = vec![0; size.area().div_ceil(8)];
    for index in level.board.walls().map(|wall| size.index(wall)) {
        walls[index / 8] |= 1 << (index % 8);
    }
    let mut cells: Vec<_> = level.specials().collect();
    cells.sort_by_key(|&(cell, _)| cell);
    let (mut specials, mut next) = (Vec::new(), 0);
    for (cell, kind) in cells {
        let number = LETTERS.iter().position(|&letter| letter == kind.letter())?;
        specials = postcard::to_extend(&((size.index(cell) - next) as u64 * 16 + number as u64), specials).ok()?;
        next = size.index(cell) + 1;
    }
    let About { name, author, intro } = &level.about;
    let rules = Rule::ALL.map(|rule| level.rules.get(rule));
    let payload = Payload {
        width: size.width as u16,
        height: size.height as u16,
        rules,
        name,
        author,
        intro,
        walls: &walls,
        specials: &specials,
    };
    let plain = postcard::to_allocvec(&payload).ok().filter(|plain| plain.len() <= limits::BYTES)?;
    let mut bytes = miniz_oxide::deflate::compress_to_vec(&plain, 6);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Some(format!("{PREFIX}{}", URL_SAFE_NO_PAD.encode(bytes)))
}

pub(super) fn read(code: &str, purpose: Purpose) -> Result<Level, Problem> {
    let damaged = || {
        Problem::new(
            "this share code is damaged or cut short",
            "copy all of it again: it is one word, with no line break",
        )
    };
    let body = code.strip_prefix(PREFIX).ok_or_else(|| {
        Problem::new("this is not a share code", format!("put one code on each line; a code starts with `{PREFIX}`"))
    })?;
    let bytes = URL_SAFE_NO_PAD.decode(body).map_err(|_| damaged())?;
    let (packed, _) = bytes
        .split_last_chunk()
        .filter(|(packed, sum)| crc32fast::hash(packed).to_le_bytes() == **sum)
        .ok_or_else(damaged)?;
    let plain =
        miniz_oxide::inflate::decompress_to_vec_with_limit(packed, limits::BYTES).map_err(|error| {
            match error.status {
                miniz_oxide::inflate::TINFLStatus::HasMoreOutput => Problem::new(
                    format!("this share code holds more than the limit of {} MiB", limits::BYTES >> 20),
                    "send the level as a text file",
                ),
                _ => damaged(),
            }
        })?;
    let payload: Payload = postcard::from_bytes(&plain).map_err(|_| damaged())?;
    let validator = payload.validate(purpose).ok_or_else(damaged)?;
    let mut rules = Overrides::default();
    for (rule, value) in Rule::ALL.into_iter().zip(payload.rules) {
        rules.set(rule, value.into());
    }
    let about = About { name: payload.name.into(), author: payload.author.into(), intro: payload.intro.into() };
    validator.finish(about, rules).map_err(|faults| Problem::new(&faults[0].message, &faults[0].help))
}

impl Payload<'_> {
    fn validate(&self, purpose: Purpose) -> Option<Validator> {
        let (width, height) = (usize::from(self.width), usize::from(self.height));
        let mut validator = Validator::new(width, Some(height), purpose, Spaces::Refused);
        if validator.has_given_up() {
            return Some(validator);
        }
        if self.walls.len() != (width * height).div_ceil(8) {
            return None;
        }
        let (mut specials, mut next) = (self.specials, 0);
        for start in (0..height).map(|row| row * width) {
            let mut row: Vec<_> = (start..start + width)
                .map(|index| b".X"[usize::from(self.walls[index / 8] >> (index % 8) & 1)])
                .collect();
            while let Ok((special, rest)) = postcard::take_from_bytes::<u64>(specials) {
                let index = usize::try_from(special / 16).ok()?.checked_add(next)?;
                let Some(letter) = row.get_mut(index - start) else { break };
                *letter = *LETTERS.get(special as usize % 16)?;
                (specials, next) = (rest, index + 1);
            }
            validator.push(&row);
        }
        specials.is_empty().then_some(validator)
    }
}
