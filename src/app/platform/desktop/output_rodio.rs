//! Plays the mixer on the default device of macOS or Windows.

use std::error::Error;
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use rodio::buffer::SamplesBuffer;
use rodio::cpal::ErrorKind;
use rodio::{ChannelCount, DeviceSinkBuilder, SampleRate};

use crate::app::platform::frame::lock;
use crate::app::platform::sound::{Mixer, RATE};

const SAMPLE_RATE: SampleRate = SampleRate::new(RATE).unwrap();
/// How many samples are taken from the mixer at a time.
const BLOCK: usize = 512;
const BETWEEN_CHECKS: Duration = Duration::from_millis(250);
/// A stream goes on after it reports one of these.
const STILL_PLAYING: [ErrorKind; 3] = [ErrorKind::Xrun, ErrorKind::DeviceChanged, ErrorKind::RealtimeDenied];

pub fn play_until_finished(mixer: &Arc<Mutex<Mixer>>) -> Result<(), Box<dyn Error>> {
    let (report, errors) = mpsc::channel();
    let builder = DeviceSinkBuilder::from_default_device()?.with_error_callback(move |error| _ = report.send(error));
    let mut sink = builder.open_sink_or_fallback()?;
    sink.log_on_drop(false);
    let played = mixer.clone();
    let next_block = move || Some(SamplesBuffer::new(ChannelCount::MIN, SAMPLE_RATE, lock(&played).samples(BLOCK)));
    sink.mixer().add(rodio::source::from_factory(next_block));
    while !lock(mixer).is_finished() {
        if let Ok(error) = errors.recv_timeout(BETWEEN_CHECKS)
            && !STILL_PLAYING.contains(&error.kind())
        {
            return Err(error.into());
        }
    }
    Ok(())
}
