//! Turns fingers into the pointer's gestures. One finger is a left button, and two zoom and pan.

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;

use super::Gesture;

#[derive(Default)]
pub(super) struct Fingers {
    /// Each one that is down and its place, in the order they came.
    down: Vec<(u64, Vec2)>,
    /// Whether a second has come since all were last up. The one that stays longest then presses nothing.
    has_pinched: bool,
}

impl Fingers {
    /// `scale` gives physical pixels.
    pub fn follow(&mut self, touch: &TouchInput, scale: f32) -> Vec<Gesture> {
        let at = touch.position * scale;
        let index = self.down.iter().position(|&(id, _)| id == touch.id);
        match (touch.phase, index) {
            (TouchPhase::Started, None) => {
                self.down.push((touch.id, at));
                self.has_pinched = self.down.len() > 1;
                if self.has_pinched { vec![Gesture::Cancelled] } else { vec![Gesture::Touched(at)] }
            }
            (TouchPhase::Moved, Some(index)) => self.move_finger(index, at),
            (TouchPhase::Ended | TouchPhase::Canceled, Some(index)) => {
                self.down.remove(index);
                let is_tap_or_drag = touch.phase == TouchPhase::Ended && !self.has_pinched;
                vec![
                    if is_tap_or_drag { Gesture::Released(MouseButton::Left) } else { Gesture::Cancelled },
                    Gesture::Left,
                ]
            }
            _ => Vec::new(),
        }
    }

    fn move_finger(&mut self, index: usize, to: Vec2) -> Vec<Gesture> {
        let before = self.span();
        self.down[index].1 = to;
        match before.zip(self.span()) {
            Some(((old_middle, old_length), (middle, length))) => vec![
                Gesture::Panned(middle - old_middle),
                Gesture::Moved(middle),
                Gesture::Zoomed(length / old_length),
                Gesture::Left,
            ],
            None if self.has_pinched => Vec::new(),
            None => vec![Gesture::Moved(to)],
        }
    }

    /// The middle of the first two fingers, and how far apart they are.
    fn span(&self) -> Option<(Vec2, f32)> {
        let &[(_, first), (_, second)] = self.down.first_chunk()?;
        Some((first.midpoint(second), first.distance(second).max(1.0)))
    }
}
