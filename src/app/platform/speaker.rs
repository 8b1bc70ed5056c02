//! Makes the sounds from the tones in `assets/sounds.ron`, and plays them.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use bevy::audio::{AddAudioSource, ChannelCount, SampleRate, Source, Volume};
use bevy::prelude::*;
use serde::Deserialize;

use super::{Amount, FrameSystems, Kept, Settings, Sound};

const RATE: SampleRate = SampleRate::new(44_100).unwrap();

pub(super) fn plugin(app: &mut App) {
    app.add_audio_source::<Clip>().add_systems(Update, play.in_set(FrameSystems::Show));
    let mut clips = app.world_mut().resource_mut::<Assets<Clip>>();
    let voice = |(sound, tones): (Sound, Vec<Tone>)| (sound, Voice { clip: clips.add(Clip::of(&tones)), last: None });
    let voices = recipes().into_iter().map(voice).collect();
    app.insert_resource(Voices(voices));
}

#[derive(Deserialize)]
struct Tone {
    at: f32,
    lasts: f32,
    pitch: (f32, f32),
    loudness: f32,
}

fn recipes() -> BTreeMap<Sound, Vec<Tone>> {
    ron::from_str(include_str!("../../../assets/sounds.ron")).expect("the sounds are valid RON")
}

#[derive(Asset, TypePath)]
struct Clip(Vec<f32>);

impl Clip {
    fn of(tones: &[Tone]) -> Self {
        let rate = RATE.get() as f32;
        let mut samples = Vec::new();
        for tone in tones {
            let first = (tone.at * rate) as usize;
            let count = (tone.lasts * rate) as usize;
            let mut phase = 0.0_f32;
            samples.resize(samples.len().max(first + count), 0.0);
            for (index, sample) in samples[first..first + count].iter_mut().enumerate() {
                let along = index as f32 / count as f32;
                phase += std::f32::consts::TAU * tone.pitch.0.lerp(tone.pitch.1, along) / rate;
                // A rise of 4 ms, so that it does not click.
                let envelope = (index as f32 / (0.004 * rate)).min(1.0) * (1.0 - along).powi(2);
                *sample += tone.loudness * envelope * (phase.sin() + 0.25 * (2.0 * phase).sin());
            }
        }
        Self(samples)
    }
}

struct Samples(std::vec::IntoIter<f32>);

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.0.next()
    }
}

impl Source for Samples {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

impl Decodable for Clip {
    type Decoder = Samples;

    fn decoder(&self) -> Samples {
        Samples(self.0.clone().into_iter())
    }
}

#[derive(Resource)]
struct Voices(BTreeMap<Sound, Voice>);

struct Voice {
    clip: Handle<Clip>,
    /// The entity that last played it, and the time at which it did.
    last: Option<(Entity, f32)>,
}

/// A sound replaces its own last playing, so nothing piles up when there is no device to finish them.
fn play(
    mut sounds: MessageReader<Sound>,
    mut voices: ResMut<Voices>,
    settings: Res<Kept<Settings>>,
    time: Res<Time>,
    mut commands: Commands,
) {
    let (volume, now) = (Volume::Linear(settings.factor(Amount::Volume).powi(2)), time.elapsed_secs());
    for sound in sounds.read().collect::<BTreeSet<_>>() {
        let Some(Voice { clip, last }) = voices.0.get_mut(sound) else { continue };
        // A fast replay would otherwise buzz.
        if last.is_some_and(|(_, at)| now - at <= 0.06) {
            continue;
        }

        let player = commands.spawn((AudioPlayer(clip.clone()), PlaybackSettings::ONCE.with_volume(volume))).id();
        if let Some((old, _)) = last.replace((player, now)) {
            commands.entity(old).despawn();
        }
    }
}

#[test]
fn every_sound_is_short_audible_and_unclipped() {
    assert_eq!(recipes().len(), Sound::Loss as usize + 1);
    for (sound, tones) in recipes() {
        let Clip(samples) = Clip::of(&tones);
        let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
        assert!(samples.len() < 50_000 && (0.1..1.0).contains(&peak), "{sound:?} peaks at {peak}");
    }
}
