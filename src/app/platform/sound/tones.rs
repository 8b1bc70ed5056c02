//! Plucked tones, which every sound is made of.

use std::f32::consts::TAU;

use serde::Deserialize;

use super::RATE;

/// Times are in seconds, and the pitch slides from one number of hertz to the other.
#[derive(Clone, Copy, Deserialize)]
pub struct Tone {
    pub at: f32,
    pub lasts: f32,
    pub pitch: (f32, f32),
    pub loudness: f32,
}

/// A tone that has been started, as its samples.
struct Voice {
    tone: Tone,
    /// Samples since it began to sound, or before that a negative number.
    age: i32,
    /// In cycles.
    phase: f32,
}

impl Voice {
    fn next_sample(&mut self) -> Option<f32> {
        /// A rise of this many seconds keeps it from clicking.
        const RISE: f32 = 0.004;
        self.age += 1;
        let Tone { lasts, pitch: (from, to), loudness, .. } = self.tone;
        let seconds = self.age as f32 / RATE as f32;
        if seconds <= 0.0 {
            return Some(0.0);
        }
        let along = Some(seconds / lasts).filter(|&along| along < 1.0)?;
        self.phase = (self.phase + (from + (to - from) * along) / RATE as f32).fract();
        let envelope = (seconds / RISE).min(1.0) * (1.0 - along).powi(2);
        Some(loudness * envelope * ((TAU * self.phase).sin() + 0.25 * (2.0 * TAU * self.phase).sin()))
    }
}

/// The tones that are sounding or are about to.
#[derive(Default)]
pub struct Voices(Vec<Voice>);

impl Voices {
    pub fn start(&mut self, tones: &[Tone], gain: f32) {
        self.0.extend(tones.iter().map(|&tone| Voice {
            tone: Tone { loudness: tone.loudness * gain, ..tone },
            age: -((tone.at * RATE as f32) as i32),
            phase: 0.0,
        }));
    }

    pub fn are_silent(&self) -> bool {
        self.0.is_empty()
    }

    pub fn next_sample(&mut self) -> f32 {
        let mut sum = 0.0;
        self.0.retain_mut(|voice| voice.next_sample().inspect(|sample| sum += sample).is_some());
        sum
    }
}
