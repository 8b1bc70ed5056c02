//! Links to the site: `PAGE#daily`, or `PAGE#CODE,CODE…` with perhaps `&watch`, `&moves=…` or `&edit`.

use crate::level::code;
use crate::rules::{Moves, NotAMove};

const DAILY: &str = "daily";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Link {
    Daily,
    /// The codes have yet to be checked.
    Levels {
        codes: String,
        view: View,
    },
}

/// How a link's level is opened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum View {
    Play,
    /// These moves, or else its best game.
    Watch(Option<Moves>),
    Edit,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLink {
    #[error("it names no level")]
    NoLevel,
    #[error(transparent)]
    Moves(#[from] NotAMove),
}

impl Link {
    /// What follows the `#`, if the text is a link to the game and nothing else.
    pub fn fragment_of(text: &str) -> Option<&str> {
        let (page, fragment) = text.trim().split_once('#')?;
        let is_one_word = !page.contains(char::is_whitespace) && !fragment.contains(char::is_whitespace);
        let is_known = Self::from_fragment(fragment) != Err(BadLink::NoLevel);
        (is_one_word && page.contains("://") && is_known).then_some(fragment)
    }

    pub fn from_fragment(fragment: &str) -> Result<Self, BadLink> {
        let mut parts = fragment.split('&');
        let codes = match parts.next().unwrap_or_default() {
            DAILY => return Ok(Self::Daily),
            codes if codes.starts_with(code::PREFIX) => codes.into(),
            _ => return Err(BadLink::NoLevel),
        };
        let mut view = View::Play;
        for option in parts {
            view = match option.split_once('=').unwrap_or((option, "")) {
                ("watch", _) => View::Watch(None),
                // A move string's spaces, as an address holds them.
                ("moves", moves) => View::Watch(Some(moves.replace("%20", "").parse()?)),
                ("edit", _) => View::Edit,
                // Sites that pass a link on add options of their own.
                _ => view,
            };
        }
        Ok(Self::Levels { codes, view })
    }
}
