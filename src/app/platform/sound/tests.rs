//! What the mixer gives.

use super::mixer::Mixer;
use super::{Atmosphere, RATE, Sound};
use crate::level::Scenery;

fn seconds(mixer: &mut Mixer, seconds: usize) -> Vec<f32> {
    mixer.samples(seconds * RATE as usize)
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

#[test]
fn every_sound_is_audible_and_unclipped_and_then_the_device_is_let_go() {
    use Sound::{Bump, DoorOpens, DoorShuts, GStep, Loss, MStep, Spread, Star, Sunrise, Waking, Win};
    for sound in
        [MStep, GStep, Bump, Spread, Waking, DoorOpens, DoorShuts, Win, Loss, Star(1), Star(2), Star(3), Sunrise]
    {
        let mut mixer = Mixer::new();
        mixer.play(sound, 1.0);
        assert!(!mixer.is_finished());
        let peak = peak(&seconds(&mut mixer, 5));
        assert!((0.1..1.0).contains(&peak) && mixer.is_finished(), "{sound:?} peaks at {peak}");
    }
}

#[test]
fn each_scenery_has_its_own_quiet_ambience_which_tightens_and_ends_in_time() {
    let mut heard = Vec::new();
    for scenery in Scenery::all() {
        let [calm, tense] = [0.0, 1.0].map(|tension| {
            let mut mixer = Mixer::new();
            mixer.set_ambience(Atmosphere { scenery, tension }, 1.0, 5.0);
            let samples = seconds(&mut mixer, 5);
            assert_eq!((peak(&mixer.samples(200)[100..]), mixer.is_finished()), (0.0, true), "{scenery}");
            samples
        });
        let (quiet, loud) = (loudness(&calm), loudness(&tense));
        assert!(
            (0.003..0.03).contains(&quiet) && loud > 1.5 * quiet && peak(&tense) < 0.4,
            "{scenery}: {quiet}, {loud}"
        );
        assert!(!heard.contains(&calm), "{scenery}");
        heard.push(calm);
    }
}

#[test]
fn with_both_volumes_at_0_no_device_is_wanted() {
    let mut mixer = Mixer::new();
    mixer.set_ambience(Atmosphere::default(), 0.0, 15.0);
    mixer.play(Sound::Win, 0.0);
    assert!(mixer.is_finished());
}
