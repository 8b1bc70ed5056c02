//! Plays the mixer through Web Audio, a little ahead of the ear. A page may sound only once it has been touched.

use std::cell::RefCell;

use bevy::prelude::*;
use gloo_timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use web_sys::{AudioContext, AudioContextState, Event};

use super::{news, window};
use crate::app::platform::sound::{Mixer, RATE};

/// How far ahead of the ear the mixer runs, in seconds.
const LATENCY: f64 = 0.15;
/// Milliseconds between feeds.
const PERIOD: u32 = 30;

struct Output {
    mixer: Mixer,
    context: Option<AudioContext>,
    /// The sample at which all that has been given to the context ends.
    end: u64,
    is_feeding: bool,
}

thread_local! {
    static OUTPUT: RefCell<Output> = RefCell::new(Output { mixer: Mixer::new(), context: None, end: 0, is_feeding: false });
}

#[derive(Resource)]
pub struct Speaker;

impl Speaker {
    pub fn start() -> Self {
        for gesture in ["keydown", "pointerup", "touchend"] {
            news::listen(&window(), gesture, |_: &Event| OUTPUT.with_borrow_mut(Output::open));
        }
        Self
    }

    pub fn tell(&self, change: impl FnOnce(&mut Mixer)) {
        OUTPUT.with_borrow_mut(|output| {
            change(&mut output.mixer);
            if output.context.is_none() {
                output.mixer.give_up();
            } else if !output.is_feeding && !output.mixer.is_finished() {
                output.open();
            }
        });
    }
}

impl Output {
    fn open(&mut self) {
        if self.context.is_none() {
            self.context = new_context().ok();
        }
        if let Some(context) = &self.context {
            let _ = context.resume();
            if !self.is_feeding {
                self.feed_soon();
            }
        }
    }

    fn feed_soon(&mut self) {
        self.is_feeding = true;
        Timeout::new(PERIOD, || OUTPUT.with_borrow_mut(Self::feed)).forget();
    }

    fn feed(&mut self) {
        self.is_feeding = false;
        let Some(context) = self.context.clone() else { return };
        if self.mixer.is_finished() {
            // A context that runs keeps the device, and the processor, awake.
            let _ = context.suspend();
        } else if context.state() == AudioContextState::Running && self.schedule(&context).is_ok() {
            self.feed_soon();
        } else {
            self.mixer.give_up();
        }
    }

    fn schedule(&mut self, context: &AudioContext) -> Result<(), JsValue> {
        let sample_at = |seconds: f64| (seconds * f64::from(RATE)) as u64;
        let start = self.end.max(sample_at(context.current_time() + 0.02));
        let count = sample_at(context.current_time() + LATENCY).saturating_sub(start);
        if count > 0 {
            let buffer = context.create_buffer(1, count as u32, RATE as f32)?;
            buffer.copy_to_channel(&self.mixer.samples(count as usize), 0)?;
            let source = context.create_buffer_source()?;
            source.set_buffer(Some(&buffer));
            source.connect_with_audio_node(&context.destination())?;
            source.start_with_when(start as f64 / f64::from(RATE))?;
            self.end = start + count;
        }
        Ok(())
    }
}

/// At the mixer's own rate, so that its blocks join without a click.
fn new_context() -> Result<AudioContext, JsValue> {
    let options = js_sys::Object::new();
    js_sys::Reflect::set(&options, &"sampleRate".into(), &RATE.into())?;
    Ok(WithOptions::new(&options)?.unchecked_into())
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = AudioContext)]
    type WithOptions;
    #[wasm_bindgen(constructor, catch, js_class = "AudioContext")]
    fn new(options: &JsValue) -> Result<WithOptions, JsValue>;
}
