//! The stated limits. Past one, input is refused before any large allocation.

/// The longest side of a board with doors.
pub const DOOR_SIDE: usize = 64;
/// The longest side of a board with a sleeper.
pub const SLEEPER_SIDE: usize = 32;
/// The most sleepers in a level.
pub const SLEEPERS: usize = 3;
/// As many as the largest board that can be drawn has cells.
pub const PLATES: usize = 1 << 22;
/// The most that `m_steps + g_steps` may be on a board with doors or a sleeper.
pub const PAIRED_STEPS: i64 = 6;

/// The largest value of any rule.
pub const RULE: i64 = 100;
/// The most bytes in a RON file, a decoded share code or a move string read from a file.
pub const BYTES: usize = 64 << 20;

/// How large a board may be for what is done with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Commands that only compute.
    Solving,
    /// The window and `export`.
    Drawing,
}

impl Purpose {
    /// The longest side allowed.
    pub const fn side(self) -> usize {
        match self {
            Self::Solving => 16_384,
            Self::Drawing => 2_048,
        }
    }

    /// The message and help for a board that is too large. `found` says how large it is.
    pub(super) fn refusal(self, found: &str) -> (String, String) {
        let help = match self {
            Self::Solving => "use a smaller board".into(),
            Self::Drawing => format!(
                "larger boards cannot be drawn, but `nightmaze solve` takes up to {} a side",
                Self::Solving.side()
            ),
        };
        (format!("{found}, and the limit is {} cells a side", self.side()), help)
    }
}
