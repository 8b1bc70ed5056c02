//! The stages of a frame, and how news from other threads gets into one.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use bevy::input::InputSystems;
use bevy::picking::PickingSystems;
use bevy::prelude::*;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};

use super::Storage;

pub(super) fn plugin(app: &mut App) {
    use FrameSystems::{Animate, DescribeDialog, DescribeScreen, Follow, Input, Receive, Show, Solve};
    app.configure_sets(PreUpdate, (Receive, Input).chain().after(InputSystems).before(PickingSystems::ProcessInput));
    app.configure_sets(Update, (Solve, Follow, Animate, DescribeScreen, DescribeDialog, Show).chain());
    app.add_systems(PreUpdate, report_trouble.in_set(Receive));
    let inbox = app.world().resource::<Storage>().inbox.clone();
    if let Some(proxy) = app.world().get_resource::<EventLoopProxyWrapper>() {
        let _ = inbox.0.proxy.set((**proxy).clone());
    }
    app.insert_resource(inbox);
}

/// The stages of a frame, in order. Between the second and the third, states change and the fixed schedule runs.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FrameSystems {
    /// Takes in what jobs, files and the clipboard have brought.
    Receive,
    /// Turns presses into intents.
    Input,
    /// Asks the solver about whatever has changed.
    Solve,
    /// Reacts to the game and to the solver's answers.
    Follow,
    /// Moves figures and the camera.
    Animate,
    /// The screen says what it shows.
    DescribeScreen,
    /// The dialog over it does.
    DescribeDialog,
    /// Brings the interface and the board's textures up to date.
    Show,
}

/// Something has failed out of the player's sight, and this sentence says what.
#[derive(Event)]
pub struct Trouble(pub String);

/// Lets another thread ask for a frame, or report trouble in one.
#[derive(Resource, Clone, Default)]
pub struct Inbox(Arc<Shared>);

#[derive(Default)]
struct Shared {
    proxy: OnceLock<EventLoopProxy<WinitUserEvent>>,
    trouble: Mutex<Option<String>>,
}

impl Inbox {
    pub fn wake(&self) {
        if let Some(proxy) = self.0.proxy.get() {
            // It fails only once the window has closed.
            let _ = proxy.send_event(WinitUserEvent::WakeUp);
        }
    }

    pub fn report(&self, trouble: String) {
        *lock(&self.0.trouble) = Some(trouble);
        self.wake();
    }

    pub fn take_trouble(&self) -> Option<String> {
        lock(&self.0.trouble).take()
    }
}

/// A thread that panicked leaves nothing half done in what is locked here.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn report_trouble(inbox: Res<Inbox>, mut commands: Commands) {
    if let Some(trouble) = inbox.take_trouble() {
        commands.trigger(Trouble(trouble));
    }
}
