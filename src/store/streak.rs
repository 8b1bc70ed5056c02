//! The daily puzzles that were won on their own day.

use std::collections::BTreeSet;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Versioned;

/// `daily.ron`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Streak {
    pub on_time: BTreeSet<Date>,
}

impl Versioned for Streak {
    const NAME: &str = "daily";
    const PART_OF: &str = "progress";
    const VERSION: u32 = 1;
}

impl Streak {
    /// How many days in a row, up to today. Until today is over, a run that ends yesterday still counts.
    pub fn length(&self, today: Date) -> usize {
        let days = std::iter::successors(Some(today), |day| day.yesterday().ok());
        days.skip(usize::from(!self.on_time.contains(&today))).take_while(|day| self.on_time.contains(day)).count()
    }
}
