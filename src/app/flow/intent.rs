//! What a key, a button or an answer asks for: an event that is kept as a value, to be triggered later.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use bevy::ecs::event::GlobalTrigger;
use bevy::prelude::*;

use super::Notice;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(perform);
}

/// Any event that can be cloned and compared. Those who hold one need not know the feature that observes it.
#[derive(Clone, Debug)]
pub struct Intent(Arc<dyn Intended>);

pub trait Intended: Any + Debug + Send + Sync {
    fn trigger(&self, commands: &mut Commands);
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<E> Intended for E
where
    E: for<'a> Event<Trigger<'a> = GlobalTrigger> + Clone + PartialEq + Debug,
{
    fn trigger(&self, commands: &mut Commands) {
        commands.trigger(self.clone());
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl<E: Intended> From<E> for Intent {
    fn from(event: E) -> Self {
        Self(Arc::new(event))
    }
}

impl Intent {
    pub fn trigger(&self, commands: &mut Commands) {
        self.0.trigger(commands);
    }

    /// The event, if it is an `E`.
    pub fn get<E: Any>(&self) -> Option<&E> {
        let event: &dyn Any = &*self.0;
        event.downcast_ref()
    }
}

impl PartialEq for Intent {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(&*other.0)
    }
}

impl Eq for Intent {}

/// The player has asked for this, and so has had time to read the last notice.
#[derive(Event)]
pub struct Perform(pub Intent);

fn perform(event: On<Perform>, mut notice: ResMut<Notice>, mut commands: Commands) {
    notice.clear();
    event.0.trigger(&mut commands);
}
