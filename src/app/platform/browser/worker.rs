//! What a worker does. It is another instance of the page's own program, and answers one question at a time.

use js_sys::Uint8Array;
use serde::{Deserialize, Serialize};
use serde_bytes::{ByteBuf, Bytes};
use wasm_bindgen::JsCast;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use super::news;
use crate::app::platform::frame::Inbox;
use crate::app::platform::jobs::{Meter, Portable, Work};
use crate::disk;

/// Answers one type of work.
type Answerer = fn(&[u8]) -> Vec<u8>;

#[derive(Serialize, Deserialize)]
struct Question<'a> {
    /// An [`Answerer`], by its place in the program's table of functions.
    answerer: usize,
    #[serde(borrow)]
    work: &'a Bytes,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reply<'a> {
    Ready,
    Progress { done: usize, all: usize },
    Download { name: String, bytes: ByteBuf },
    Answer(#[serde(borrow)] &'a Bytes),
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_vec(value).expect("work and its answers are plain data")
}

/// The message that asks a worker to do this.
pub(super) fn question<W: Work<Answer: Portable> + Portable>(work: &W) -> Vec<u8> {
    encode(&Question { answerer: answer::<W> as Answerer as usize, work: Bytes::new(&encode(work)) })
}

fn answer<W: Work<Answer: Portable> + Portable>(work: &[u8]) -> Vec<u8> {
    let work: W = postcard::from_bytes(work).expect("the page wrote it");
    encode(&work.run(&Meter::new(W::NAME, Inbox::default())).expect("a worker is ended, and never cancelled"))
}

pub(super) fn bytes_of(message: &MessageEvent) -> Vec<u8> {
    message.data().unchecked_into::<Uint8Array>().to_vec()
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn send(reply: &Reply) {
    let bytes = Uint8Array::from(&encode(reply)[..]);
    let _ = scope().post_message_with_transfer(&bytes, &js_sys::Array::of1(&bytes.buffer()));
}

pub(super) fn serve() {
    std::panic::set_hook(Box::new(|info| web_sys::console::error_1(&info.to_string().into())));
    news::listen(&scope(), "message", |message: &MessageEvent| {
        let bytes = bytes_of(message);
        let question: Question = postcard::from_bytes(&bytes).expect("the page wrote it");
        #[allow(unsafe_code, reason = "it spares a list of every type of work, which no layer could hold")]
        // SAFETY: `question` made the number from an `Answerer`. The page gave this worker its own compiled module,
        // so their tables are the same, and WebAssembly checks the type of every call through one.
        let answerer = unsafe { std::mem::transmute::<usize, Answerer>(question.answerer) };
        let answer = answerer(question.work);
        for (name, bytes) in disk::take_downloads() {
            send(&Reply::Download { name, bytes: bytes.into() });
        }
        send(&Reply::Answer(Bytes::new(&answer)));
    });
    send(&Reply::Ready);
}

pub fn pass_on_progress(done: usize, all: usize) {
    if web_sys::window().is_none() {
        send(&Reply::Progress { done, all });
    }
}
