//! Adds up the sounds and the ambience, a sample at a time. Its only clock is the samples that it has given.

use std::collections::BTreeMap;

use super::ambience::Ambience;
use super::tones::{Tone, Voices};
use super::{Atmosphere, RATE, Sound};

/// A sound is not started again within this many samples, or a fast replay would buzz.
const LEAST_GAP: u64 = RATE as u64 * 6 / 100;
/// The device is kept for this many samples after a sound begins, so that the next is not late.
const LINGERING: u64 = 4 * RATE as u64;
/// The seconds that the ambience takes to fade in or out, and to follow the tension from end to end.
const FADING: f32 = 1.0;
const TENSING: f32 = 1.5;

pub struct Mixer {
    recipes: BTreeMap<Sound, Vec<Tone>>,
    voices: Voices,
    now: u64,
    /// When each sound was last started.
    started: BTreeMap<Sound, u64>,
    ambience: Ambience,
    /// What the ambience is to be, how loud, and until when.
    atmosphere: Atmosphere,
    gain: f32,
    until: u64,
    /// How far it has faded in, and how tense it has become.
    presence: f32,
    tension: f32,
}

impl Mixer {
    pub fn new() -> Self {
        let atmosphere = Atmosphere::default();
        Self {
            recipes: ron::from_str(include_str!("../../../../assets/sounds.ron")).expect("the sounds are valid RON"),
            voices: Voices::default(),
            now: 0,
            started: BTreeMap::new(),
            ambience: Ambience::of(atmosphere.scenery),
            atmosphere,
            gain: 0.0,
            until: 0,
            presence: 0.0,
            tension: 0.0,
        }
    }

    pub fn play(&mut self, sound: Sound, gain: f32) {
        if gain > 0.0 && self.started.get(&sound).is_none_or(|&at| self.now >= at + LEAST_GAP) {
            self.started.insert(sound, self.now);
            self.voices.start(self.recipes.get(&sound).map_or(&[], Vec::as_slice), gain);
        }
    }

    /// The ambience has faded out by the end of `seconds`, unless it is set again.
    pub fn set_ambience(&mut self, atmosphere: Atmosphere, gain: f32, seconds: f32) {
        self.atmosphere = atmosphere;
        self.gain = gain;
        let sounding = if gain > 0.0 { (seconds - FADING).max(0.0) } else { 0.0 };
        self.until = self.now + (sounding * RATE as f32) as u64;
    }

    /// Whether the device can be let go.
    pub fn is_finished(&self) -> bool {
        let has_lingered = self.started.values().all(|&at| self.now >= at + LINGERING);
        has_lingered && self.voices.are_silent() && self.now >= self.until && self.presence == 0.0
    }

    /// Drops all that could not be played, so that none of it comes late.
    pub fn give_up(&mut self) {
        self.voices = Voices::default();
        self.started.clear();
        self.until = 0;
        self.presence = 0.0;
    }

    /// The next samples, each from -1 to 1.
    pub fn samples(&mut self, count: usize) -> Vec<f32> {
        (0..count).map(|_| self.next_sample()).collect()
    }

    fn next_sample(&mut self) -> f32 {
        self.now += 1;
        let step = |value: f32, goal: f32, seconds: f32| {
            let most = 1.0 / (seconds * RATE as f32);
            goal.clamp(value - most, value + most)
        };
        if self.presence == 0.0 && self.ambience.scenery != self.atmosphere.scenery {
            self.ambience = Ambience::of(self.atmosphere.scenery);
        }
        let is_wanted = self.now < self.until && self.ambience.scenery == self.atmosphere.scenery;
        self.presence = step(self.presence, is_wanted.into(), FADING);
        self.tension = step(self.tension, self.atmosphere.tension, TENSING);
        let night = self.gain * self.presence * self.ambience.next_sample(self.tension);
        (night + self.voices.next_sample()).clamp(-1.0, 1.0)
    }
}
