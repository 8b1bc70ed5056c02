//! A scenery's night: wind, the calls of whatever is there, and a drone and a heartbeat as the haunting nears.

use std::f32::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::Deserialize;

use super::RATE;
use super::tones::{Tone, Voices};
use crate::level::Scenery;

const SAMPLE_SECONDS: f32 = 1.0 / RATE as f32;
const SEMITONE: f32 = 1.0595;
const HEARTBEAT: [Tone; 2] = [
    Tone { at: 0.0, lasts: 0.14, pitch: (105.0, 60.0), loudness: 0.2 },
    Tone { at: 0.2, lasts: 0.12, pitch: (95.0, 55.0), loudness: 0.13 },
];

/// A scenery's `ambience.ron`.
#[derive(Deserialize)]
struct Recipe {
    wind: Wind,
    /// In hertz.
    drone: f32,
    calls: Vec<Call>,
}

#[derive(Deserialize)]
struct Wind {
    pitch: f32,
    loudness: f32,
    /// Seconds from one gust to the next.
    swell: f32,
}

#[derive(Deserialize)]
struct Call {
    /// The least and the most seconds between two.
    every: (f32, f32),
    tones: Vec<Tone>,
}

pub struct Ambience {
    pub scenery: Scenery,
    recipe: Recipe,
    rng: Xoshiro256PlusPlus,
    voices: Voices,
    /// Samples until each call, and until the next heartbeat.
    waits: Vec<u32>,
    until_beat: u32,
    /// Samples into the wind's swell.
    swell_age: u32,
    /// The two states of the wind's filter.
    low: f32,
    band: f32,
    /// Of the drone and of the note that grates on it, in cycles.
    phases: [f32; 2],
}

fn samples(seconds: f32) -> u32 {
    (seconds * RATE as f32) as u32
}

impl Ambience {
    pub fn of(scenery: Scenery) -> Self {
        let recipe: Recipe = ron::from_str(scenery.file("ambience.ron")).expect("a scenery's ambience is valid RON");
        Self {
            scenery,
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
            voices: Voices::default(),
            waits: recipe.calls.iter().map(|call| samples(call.every.0 / 2.0)).collect(),
            until_beat: 0,
            swell_age: 0,
            low: 0.0,
            band: 0.0,
            phases: [0.0; 2],
            recipe,
        }
    }

    /// `tension` is from 0 to 1.
    pub fn next_sample(&mut self, tension: f32) -> f32 {
        self.start_calls(tension);
        self.wind(tension) + self.drone(tension) + self.voices.next_sample()
    }

    /// The night falls quiet as the heart speeds up.
    fn start_calls(&mut self, tension: f32) {
        for (call, wait) in self.recipe.calls.iter().zip(&mut self.waits) {
            if *wait == 0 {
                self.voices.start(&call.tones, 1.0 - 0.8 * tension);
                *wait = samples(self.rng.random_range(call.every.0..=call.every.1));
            }
            *wait = wait.saturating_sub(1);
        }
        if self.until_beat == 0 {
            self.voices.start(&HEARTBEAT, tension * tension);
            self.until_beat = samples(1.5 - 0.8 * tension);
        }
        self.until_beat -= 1;
    }

    /// Noise through a band-pass filter, which gusts and tension both raise.
    fn wind(&mut self, tension: f32) -> f32 {
        let Wind { pitch, loudness, swell } = self.recipe.wind;
        self.swell_age = (self.swell_age + 1) % samples(swell);
        let gust = 0.5 - 0.5 * (TAU * self.swell_age as f32 * SAMPLE_SECONDS / swell).cos();
        let tuning = TAU * pitch * (0.8 + 0.4 * gust + 0.4 * tension) * SAMPLE_SECONDS;
        self.low += tuning * self.band;
        self.band += tuning * (self.rng.random_range(-1.0..1.0) - self.low - 0.6 * self.band);
        2.0 * loudness * (0.4 + 0.6 * gust) * self.low
    }

    fn drone(&mut self, tension: f32) -> f32 {
        let notes =
            [(self.recipe.drone, 0.006 + 0.022 * tension), (2.0 * SEMITONE * self.recipe.drone, 0.016 * tension)];
        let mut sum = 0.0;
        for (phase, (pitch, loudness)) in self.phases.iter_mut().zip(notes) {
            *phase = (*phase + pitch * SAMPLE_SECONDS).fract();
            sum += loudness * ((TAU * *phase).sin() + 0.5 * (2.0 * TAU * *phase).sin());
        }
        sum
    }
}
