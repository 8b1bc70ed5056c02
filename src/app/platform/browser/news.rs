//! Gets what the page's listeners hear into a frame.

use std::cell::RefCell;

use bevy::ecs::world::CommandQueue;
use bevy::prelude::*;
use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::JsCast;
use web_sys::EventTarget;

use crate::app::platform::frame::Inbox;
use crate::app::platform::{FrameSystems, Pace};

thread_local! {
    static INBOX: RefCell<Inbox> = RefCell::default();
    static WAITING: RefCell<CommandQueue> = RefCell::default();
}

pub(super) fn plugin(app: &mut App) {
    INBOX.set(app.world().resource::<Inbox>().clone());
    app.add_systems(PreUpdate, take_in.before(FrameSystems::Receive));
}

/// Listens for as long as the page lives, before the canvas does.
pub(super) fn listen<E: JsCast>(target: &EventTarget, name: &'static str, mut hear: impl FnMut(&E) + 'static) {
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    EventListener::new_with_options(target, name, options, move |event| hear(event.unchecked_ref())).forget();
}

pub(super) fn wake() {
    INBOX.with_borrow(Inbox::clone).wake();
}

pub(super) fn report(trouble: &str) {
    INBOX.with_borrow(Inbox::clone).report(trouble.into());
}

/// Has something done as the next frame begins.
pub(super) fn queue(command: impl Command<Out = ()>) {
    WAITING.with_borrow_mut(|waiting| waiting.push(command));
    wake();
}

pub(super) fn tell(message: impl Message) {
    queue(|world: &mut World| _ = world.write_message(message));
}

fn take_in(mut pace: ResMut<Pace>, mut commands: Commands) {
    WAITING.with_borrow_mut(|waiting| {
        pace.keep_awake_if(!waiting.is_empty());
        commands.append(waiting);
    });
}
