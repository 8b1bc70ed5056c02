//! Par and a route when neither person affects the other: which of the sweep, the tide and the flood is asked.

use super::flood::{Crumbs, Flood};
use super::route::Touch;
use super::sweep::Sweep;
use super::tide::Tide;
use super::{Cancelled, Search};
use crate::level::{Cell, Direction};

/// Up to this many cells a side, the flood alone is quick enough.
const SMALL: usize = 64;

/// Past this many cells a side, a sweep that may be wasted costs less on average than going straight to the tide.
const HUGE: usize = 2048;

/// What the sweep could tell.
pub(super) enum Swept<'a> {
    Apart,
    /// No spreading ghost can reach its route, so par needs none to be read out.
    Unhaunted(Box<Sweep<'a>>, Touch),
    Safe(Vec<Direction>),
    /// Its route is haunted too soon, or it did not look far enough.
    Unsure,
}

impl Search<'_> {
    pub(super) fn par_alone(&self) -> Result<Option<u32>, Cancelled> {
        let Some(ghosts) = self.ghosts_for_tide() else {
            return Ok(self.fewest_steps()?.map(|steps| self.turn_of_step(steps)));
        };
        let is_huge = self.level.size().longest_side() > HUGE;
        let swept = if is_huge { self.sweep()? } else { self.sweep_clear_of(ghosts)? };
        Ok(match swept {
            Swept::Apart => None,
            Swept::Unhaunted(_, touch) => Some(self.turn_of_step(touch.steps())),
            Swept::Safe(route) => Some(self.turn_of_step(route.len() as u32)),
            Swept::Unsure => Tide::new(self, ghosts, self.most_steps()).meet()?,
        })
    }

    /// The fewest steps with which the two can meet.
    pub(super) fn fewest_steps(&self) -> Result<Option<u32>, Cancelled> {
        Ok(match self.sweep_if_large()? {
            Swept::Apart => None,
            Swept::Unhaunted(_, touch) => Some(touch.steps()),
            Swept::Safe(route) => Some(route.len() as u32),
            Swept::Unsure => Flood::new(self).meet(&mut ())?.map(Touch::steps),
        })
    }

    /// A route from M to G with the fewest steps.
    pub(super) fn shortest_route(&self) -> Result<Option<Vec<Direction>>, Cancelled> {
        Ok(match self.sweep_if_large()? {
            Swept::Apart => None,
            Swept::Unhaunted(sweep, touch) => Some(self.wary_route(&sweep, touch)),
            Swept::Safe(route) => Some(route),
            Swept::Unsure => self.flooded_route()?,
        })
    }

    fn flooded_route(&self) -> Result<Option<Vec<Direction>>, Cancelled> {
        if let Some(ghosts) = self.ghosts_for_tide()
            && Tide::new(self, ghosts, self.most_steps()).meet()?.is_none()
        {
            return Ok(None);
        }
        let mut crumbs = Crumbs::new(self);
        Ok(Flood::new(self).meet(&mut crumbs)?.map(|touch| self.route(&crumbs, touch)))
    }

    fn is_large(&self) -> bool {
        self.level.size().longest_side() > SMALL
    }

    /// The ghosts, if they are few and spread over a large board.
    fn ghosts_for_tide(&self) -> Option<&[Cell]> {
        self.haunting.distances.few().filter(|_| self.is_large() && self.haunting.spreads())
    }

    fn sweep_if_large(&self) -> Result<Swept<'_>, Cancelled> {
        if self.is_large() { self.sweep() } else { Ok(Swept::Unsure) }
    }

    /// Sweeps only for as long as the ghosts are far from any route that it could find.
    fn sweep_clear_of(&self, ghosts: &[Cell]) -> Result<Swept<'_>, Cancelled> {
        let Some(mut sweep) = Sweep::new(self, self.safe_steps(ghosts)) else { return Ok(Swept::Unsure) };
        Ok(match sweep.meet()? {
            Some(touch) => Swept::Unhaunted(Box::new(sweep), touch),
            None => Swept::Unsure,
        })
    }

    /// Ghosts never make a route shorter, so one that is shortest without them and safe with them is the answer.
    pub(super) fn sweep(&self) -> Result<Swept<'_>, Cancelled> {
        let Some(mut sweep) = Sweep::new(self, self.most_steps()) else { return Ok(Swept::Apart) };
        let Some(touch) = sweep.meet()? else { return Ok(Swept::Apart) };
        if !self.haunting.spreads() {
            return Ok(Swept::Unhaunted(Box::new(sweep), touch));
        }
        let route = self.wary_route(&sweep, touch);
        Ok(if self.is_safe(&route) { Swept::Safe(route) } else { Swept::Unsure })
    }
}
