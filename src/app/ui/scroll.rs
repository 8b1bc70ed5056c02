//! Scrolls a screen or a dialog that is taller than the window. Only the topmost layer has a part that does.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::focus::Buttons;
use super::{Element, Focus, Room};
use crate::app::flow::{Dialog, Screen};
use crate::app::platform::{FrameSystems, Pace};
use crate::look::palette;

const THUMB_INSET: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    let has_changed = state_changed::<Screen>.or_eager(state_changed::<Dialog>);
    app.add_systems(Update, (rewind.run_if(has_changed), follow_focus).chain().in_set(FrameSystems::Follow));
}

#[derive(SystemParam)]
pub(super) struct Scroller<'w, 's> {
    parents: Query<'w, 's, (Entity, &'static Node, &'static Children)>,
    laid: Query<'w, 's, (&'static ComputedNode, &'static UiGlobalTransform)>,
    positions: Query<'w, 's, &'static mut ScrollPosition>,
    pace: ResMut<'w, Pace>,
}

/// The part that scrolls, in physical pixels.
struct Overflowing {
    entity: Entity,
    view: Rect,
    content_height: f32,
    laid: ComputedNode,
}

impl Scroller<'_, '_> {
    fn overflowing(&self) -> Option<Overflowing> {
        let place_of = |entity: Entity| {
            let (laid, place) = self.laid.get(entity).ok()?;
            Some(Rect::from_center_size(place.translation, laid.size))
        };
        let scrolling = self.parents.iter().filter(|(_, node, _)| node.overflow.y == OverflowAxis::Scroll);
        let mut measured = scrolling.filter_map(|(entity, _, children)| {
            let laid = *self.laid.get(entity).ok()?.0;
            // Bevy's own size of the content counts any text that grows as it would be at its narrowest.
            let content = children.iter().filter_map(place_of).reduce(|all, child| all.union(child))?;
            let content_height = content.height() + laid.padding.min_inset.y + laid.padding.max_inset.y;
            Some(Overflowing { entity, view: place_of(entity)?, content_height, laid })
        });
        measured.find(|part| part.content_height > part.view.height() + 1.0)
    }

    /// Its place in the window, if there is such a part and it has more than it shows.
    pub fn place(&self) -> Option<Rect> {
        self.overflowing().map(|part| part.view)
    }

    /// A bar at its side that shows how much of it is in view.
    pub fn thumb(&self, room: Room) -> Option<Element> {
        let Overflowing { view, content_height, laid, .. } = self.overflowing()?;
        let track = view.height() / room.pixels - 2.0 * THUMB_INSET;
        let [top, height] = [laid.scroll_position.y, view.height()].map(|length| track * length / content_height);
        let bar = Element::default().size(4.0, height).radius(2.0).fill(palette::MUTED);
        Some(bar.at(view.max.x / room.pixels - 7.0, view.min.y / room.pixels + THUMB_INSET + top))
    }

    /// Moves its content down by this many physical pixels.
    pub fn drag(&mut self, by: f32) {
        if let Some(Overflowing { entity, view, content_height, laid }) = self.overflowing()
            && let Ok(mut position) = self.positions.get_mut(entity)
        {
            let most = (content_height - view.height()) * laid.inverse_scale_factor;
            position.y = (position.y - by * laid.inverse_scale_factor).clamp(0.0, most);
            self.pace.keep_awake();
        }
    }
}

fn rewind(mut positions: Query<&mut ScrollPosition>) {
    for mut position in positions.iter_mut().filter(|position| position.y != 0.0) {
        position.y = 0.0;
    }
}

fn follow_focus(mut focus: ResMut<Focus>, buttons: Buttons, mut scroller: Scroller) {
    if std::mem::take(&mut focus.has_moved)
        && let Some((view, button)) = scroller.place().zip(focus.on().and_then(|on| buttons.place_of(on)))
    {
        let button = button.inflate(button.height() / 4.0);
        scroller.drag((view.min.y - button.min.y).max(0.0) + (view.max.y - button.max.y).min(0.0));
    }
}
