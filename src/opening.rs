//! What the command line or the page's address asks the window to open on.

use crate::level::Pack;
use crate::rules::Moves;
use crate::store::Document;

pub enum Opening {
    Title,
    /// With no `index`, the first level that has not been won.
    Play {
        pack: Pack,
        index: Option<usize>,
    },
    /// With `onwards`, the pack plays through by itself.
    Replay {
        /// With none, the campaign.
        pack: Option<Pack>,
        index: usize,
        moves: Option<Moves>,
        search: bool,
        onwards: bool,
    },
    Edit(Box<Document>),
    /// What follows the `#` of a link.
    Link(String),
}
