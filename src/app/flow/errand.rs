//! A job that the player is waiting for. Presses wait with it for a moment, and then a dialog offers to cancel it.

use bevy::prelude::*;

use super::{CloseDialog, Dialog, OpenDialog};
use crate::app::platform::{FrameSystems, Job, Pace};

/// Seconds for which an errand goes without a dialog, so that a quick one does not flash.
const UNSEEN: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, follow.run_if(resource_exists::<Errand>).in_set(FrameSystems::Receive));
    app.add_systems(PostUpdate, wake_until_shown.run_if(resource_exists::<Errand>));
    app.add_systems(OnEnter(Dialog::None), cancel.run_if(resource_exists::<Errand>));
}

/// Inserting it starts the wait, and cancels any other.
#[derive(Resource)]
pub struct Errand {
    /// What is being done, as a heading.
    pub title: String,
    task: Box<dyn Task>,
    seconds: f32,
    is_shown: bool,
}

/// A job of any type, with what is done with its answer.
trait Task: Send + Sync {
    /// Takes the answer if it has come, and says whether there is nothing more to wait for.
    fn is_over(&mut self) -> bool;
    fn finish(&mut self, commands: &mut Commands);
    fn parts_done(&self) -> usize;
}

struct Awaited<T, Then> {
    job: Job<T>,
    answer: Option<T>,
    then: Option<Then>,
}

impl<T: Send + Sync, Then: FnOnce(T, &mut Commands) + Send + Sync> Task for Awaited<T, Then> {
    fn is_over(&mut self) -> bool {
        self.answer = self.job.take();
        self.answer.is_some() || self.job.has_failed()
    }

    fn finish(&mut self, commands: &mut Commands) {
        if let (Some(answer), Some(then)) = (self.answer.take(), self.then.take()) {
            then(answer, commands);
        }
    }

    fn parts_done(&self) -> usize {
        self.job.parts_done()
    }
}

impl Errand {
    /// Waits for the job, and triggers the event that `then` makes of its answer.
    pub fn new<T, E>(title: impl Into<String>, job: Job<T>, then: impl FnOnce(T) -> E + Send + Sync + 'static) -> Self
    where
        T: Send + Sync + 'static,
        E: for<'a> Event<Trigger<'a>: Default>,
    {
        let then = move |answer: T, commands: &mut Commands| commands.trigger(then(answer));
        Self {
            title: title.into(),
            task: Box::new(Awaited { job, answer: None, then: Some(then) }),
            seconds: 0.0,
            is_shown: false,
        }
    }

    /// Whether presses should wait, since it may be over before a dialog is worth showing.
    pub fn holds_input(&self) -> bool {
        !self.is_shown
    }

    pub fn parts_done(&self) -> usize {
        self.task.parts_done()
    }
}

fn follow(mut errand: ResMut<Errand>, time: Res<Time>, dialog: Res<State<Dialog>>, mut commands: Commands) {
    errand.seconds += time.delta_secs();
    // A dialog that has been opened over its own is closed first.
    if errand.is_shown && *dialog != Dialog::Errand {
        return;
    }
    if errand.task.is_over() {
        commands.remove_resource::<Errand>();
        if errand.is_shown {
            commands.trigger(CloseDialog);
        }
        errand.task.finish(&mut commands);
    } else if errand.seconds > UNSEEN && !errand.is_shown {
        errand.is_shown = true;
        commands.trigger(OpenDialog(Dialog::Errand));
    }
}

fn wake_until_shown(errand: Res<Errand>, mut pace: ResMut<Pace>) {
    pace.keep_awake_if(!errand.is_shown);
}

fn cancel(errand: Res<Errand>, mut commands: Commands) {
    if errand.is_shown {
        commands.remove_resource::<Errand>();
    }
}
