//! How fast the people and the ghosts go in a level.

use serde::{Deserialize, Serialize};

use super::{Person, Style};

/// A level's effective rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// Steps a turn for M and for G.
    pub steps: [u8; 2],
    /// Cells a turn that the ghosts spread.
    pub ghost_spread: u8,
}

impl Rules {
    pub(crate) const fn default_for(style: Style) -> Self {
        let steps = match style {
            Style::Meeting => [3, 1],
            Style::Maze => [1, 0],
        };
        Self { steps, ghost_spread: 2 }
    }

    pub(crate) fn get(self, rule: Rule) -> u8 {
        match rule {
            Rule::MSteps => self.steps[Person::M],
            Rule::GSteps => self.steps[Person::G],
            Rule::GhostSpread => self.ghost_spread,
        }
    }

    pub(crate) fn steps_a_turn(self) -> u32 {
        self.steps.into_iter().map(u32::from).sum()
    }
}

/// One field of `rules`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    MSteps,
    GSteps,
    GhostSpread,
}

impl Rule {
    pub const ALL: [Self; 3] = [Self::MSteps, Self::GSteps, Self::GhostSpread];

    pub const fn name(self) -> &'static str {
        match self {
            Self::MSteps => "m_steps",
            Self::GSteps => "g_steps",
            Self::GhostSpread => "ghost_spread",
        }
    }
}

/// The rules as an author wrote them: each may be missing, or out of range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
pub struct Overrides {
    m_steps: Option<i64>,
    g_steps: Option<i64>,
    ghost_spread: Option<i64>,
}

impl Overrides {
    /// The fewest overrides that give `rules`.
    pub fn giving(rules: Rules, style: Style) -> Self {
        let mut overrides = Self::default();
        for rule in Rule::ALL {
            if rules.get(rule) != Rules::default_for(style).get(rule) {
                overrides.set(rule, rules.get(rule).into());
            }
        }
        overrides
    }

    pub fn get(self, rule: Rule) -> Option<i64> {
        match rule {
            Rule::MSteps => self.m_steps,
            Rule::GSteps => self.g_steps,
            Rule::GhostSpread => self.ghost_spread,
        }
    }

    pub fn set(&mut self, rule: Rule, value: i64) {
        match rule {
            Rule::MSteps => self.m_steps = Some(value),
            Rule::GSteps => self.g_steps = Some(value),
            Rule::GhostSpread => self.ghost_spread = Some(value),
        }
    }

    /// The override, or else the default.
    pub fn effective(self, rule: Rule, style: Style) -> i64 {
        self.get(rule).unwrap_or(Rules::default_for(style).get(rule).into())
    }
}
