//! Share codes: `nm1-`, then URL-safe Base64 of a deflated [`Payload`] and the CRC-32 of those bytes.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_bytes::ByteBuf;

use super::validate::{Spaces, Validator};
use super::{About, Kind, Level, Overrides, Problem, Purpose, Rule, Scenery, limits};

pub const PREFIX: &str = "nm1-";

/// A level in postcard's stable wire format. Its fields can never change under this prefix.
///
/// The name of a level's scenery follows it, if it has one. A reader that does not know the name passes over it.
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
    /// Varints in reading order: 16 times the cells passed since the last one, plus its kind's number.
    specials: &'a [u8],
}

/// The level's code, unless it would be too large to read back.
pub fn write(level: &Level) -> Option<String> {
    let plain = to_plain(level).filter(|plain| plain.len() <= limits::BYTES)?;
    let mut bytes = miniz_oxide::deflate::compress_to_vec(&plain, 6);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Some(format!("{PREFIX}{}", URL_SAFE_NO_PAD.encode(bytes)))
}

/// To serde, a level is the bytes that its share code packs. They are checked as they are read.
impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&to_plain(self).ok_or_else(|| ser::Error::custom("the level has no share code"))?)
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let plain = ByteBuf::deserialize(deserializer)?;
        from_plain(&plain, Purpose::Solving).map_err(|problem| de::Error::custom(problem.message))
    }
}

fn to_plain(level: &Level) -> Option<Vec<u8>> {
    let size = level.size();
    let mut walls = vec![0; size.area().div_ceil(8)];
    for index in level.board.walls().map(|wall| size.index(wall)) {
        walls[index / 8] |= 1 << (index % 8);
    }
    let mut cells: Vec<_> = level.specials().collect();
    cells.sort_by_key(|&(cell, _)| cell);
    let (mut specials, mut next) = (Vec::new(), 0);
    for (cell, kind) in cells {
        let passed = (size.index(cell) - next) as u64;
        postcard::to_extend(&(passed * 16 + u64::from(kind.facts().code?)), &mut specials).ok()?;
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
    let mut plain = postcard::to_vec(&payload).ok()?;
    if let Some(scenery) = level.scenery {
        postcard::to_extend(scenery.name(), &mut plain).ok()?;
    }
    Some(plain)
}

/// Whether a code can hold this character.
pub(super) fn is_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_')
}

/// What follows a code's prefix, gathered from the pieces that it was broken into.
#[derive(Default)]
pub(super) struct Pieces {
    /// The bytes so far, but for the last few, and their checksum.
    bytes: Vec<u8>,
    sum: crc32fast::Hasher,
    /// The letters after those, which may end in the code's own checksum.
    tail: String,
    is_whole: bool,
}

impl Pieces {
    /// Adds letters, and says whether there is no use in more: the checksum holds, or no code is this long.
    pub fn push(&mut self, piece: &str) -> bool {
        self.tail.push_str(piece);
        // Four letters are three bytes.
        let settled = self.tail.len().saturating_sub(12) / 4 * 4;
        let known = self.bytes.len();
        let _ = URL_SAFE_NO_PAD.decode_vec(&self.tail[..settled], &mut self.bytes);
        self.sum.update(&self.bytes[known..]);
        self.tail.drain(..settled);
        // A dash or the underscores of italics may follow a code, and are letters of one too.
        let doubtful = (self.tail.len() - self.tail.trim_end_matches(['-', '_']).len()).min(3);
        let ending = (0..=doubtful).find_map(|dropped| self.ending(&self.tail[..self.tail.len() - dropped]));
        if let Some(last_bytes) = ending {
            self.bytes.extend(last_bytes);
            self.is_whole = true;
        }
        self.is_whole || self.bytes.len() > 2 * limits::BYTES
    }

    /// The bytes before the checksum in these last letters, if that checksum is right.
    fn ending(&self, letters: &str) -> Option<Vec<u8>> {
        let decoded = URL_SAFE_NO_PAD.decode(letters).ok()?;
        let (last_bytes, stated) = decoded.split_last_chunk()?;
        let mut sum = self.sum.clone();
        sum.update(last_bytes);
        (sum.finalize().to_le_bytes() == *stated).then(|| last_bytes.to_vec())
    }

    pub fn read(self, purpose: Purpose) -> Result<Level, Problem> {
        if self.is_whole { unpack(&self.bytes, purpose) } else { Err(damaged()) }
    }
}

fn damaged() -> Problem {
    Problem::new("this share code is damaged or cut short", "copy all of it again")
}

fn unpack(packed: &[u8], purpose: Purpose) -> Result<Level, Problem> {
    let plain = match miniz_oxide::inflate::decompress_to_vec_with_limit(packed, limits::BYTES) {
        Ok(plain) => plain,
        Err(error) if error.status == miniz_oxide::inflate::TINFLStatus::HasMoreOutput => {
            let message = format!("this share code holds more than the limit of {} MiB", limits::BYTES >> 20);
            return Err(Problem::new(message, "send the level as a text file"));
        }
        Err(_) => return Err(damaged()),
    };

    from_plain(&plain, purpose)
}

fn from_plain(plain: &[u8], purpose: Purpose) -> Result<Level, Problem> {
    let (payload, rest) = postcard::take_from_bytes::<Payload>(plain).map_err(|_| damaged())?;
    let scenery = postcard::from_bytes(rest).ok().and_then(Scenery::named);
    let validator = payload.validate(purpose).ok_or_else(damaged)?;
    let mut rules = Overrides::default();
    for (rule, value) in Rule::ALL.into_iter().zip(payload.rules) {
        rules.set(rule, value.into());
    }
    let about = About { name: payload.name.into(), author: payload.author.into(), intro: payload.intro.into() };
    let level = validator.finish(about, rules).map_err(|faults| Problem::new(&faults[0].message, &faults[0].help))?;
    Ok(Level { scenery, ..level })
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
            let is_wall = |index: usize| self.walls[index / 8] >> (index % 8) & 1 == 1;
            let mut row: Vec<_> =
                (start..start + width).map(|index| if is_wall(index) { b'X' } else { b'.' }).collect();

            while let Ok((special, rest)) = postcard::take_from_bytes::<u64>(specials) {
                let index = usize::try_from(special / 16).ok()?.checked_add(next)?;
                let Some(letter) = row.get_mut(index - start) else { break };
                *letter = Kind::from_code((special % 16) as u8)?.letter();
                specials = rest;
                next = index + 1;
            }
            validator.push(&row);
        }
        specials.is_empty().then_some(validator)
    }
}
