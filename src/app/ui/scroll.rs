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
    nodes:
        Query<'w, 's, (&'static Node, &'static ComputedNode, &'static UiGlobalTransform, &'static mut ScrollPosition)>,
    pace: ResMut<'w, Pace>,
}

impl Scroller<'_, '_> {
    /// Its place in the window, if there is such a part and it has more than it shows.
    pub fn place(&self) -> Option<Rect> {
        let mut scrolling = self.nodes.iter().filter(|(node, ..)| node.overflow.y == OverflowAxis::Scroll);
        let (_, laid, place, _) = scrolling.find(|(_, laid, ..)| laid.content_size.y > laid.size.y + 1.0)?;
        Some(Rect::from_center_size(place.translation, laid.size))
    }

    /// A bar at its side that shows how much of it is in view.
    pub fn thumb(&self, room: Room) -> Option<Element> {
        let view = self.place()?;
        let (_, laid, ..) = self.nodes.iter().find(|(node, ..)| node.overflow.y == OverflowAxis::Scroll)?;
        let track = view.height() / room.pixels - 2.0 * THUMB_INSET;
        let [top, height] = [laid.scroll_position.y, laid.size.y].map(|length| track * length / laid.content_size.y);
        let bar = Element::default().size(4.0, height).radius(2.0).fill(palette::MUTED);
        Some(bar.at(view.max.x / room.pixels - 7.0, view.min.y / room.pixels + THUMB_INSET + top))
    }

    /// Moves its content down by this many physical pixels.
    pub fn drag(&mut self, by: f32) {
        for (node, laid, _, mut position) in &mut self.nodes {
            if node.overflow.y == OverflowAxis::Scroll {
                let most = (laid.content_size.y - laid.size.y).max(0.0) * laid.inverse_scale_factor;
                position.y = (position.y - by * laid.inverse_scale_factor).clamp(0.0, most);
                self.pace.keep_awake();
            }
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
