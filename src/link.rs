//! Links to the site: `PAGE#daily`, or `PAGE#CODE,CODE…` with perhaps `&watch`, `&moves=…` or `&edit`.

use crate::level::linked;
use crate::rules::{Moves, NotAMove};

const DAILY: &str = "daily";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Link {
    Daily,
    /// A file of codes, which have yet to be checked.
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
        linked::fragment_of(text).filter(|fragment| Self::from_fragment(fragment) != Err(BadLink::NoLevel))
    }

    /// Options that it does not know are passed over, since sites that pass a link on add their own.
    pub fn from_fragment(fragment: &str) -> Result<Self, BadLink> {
        if fragment.split('&').next() == Some(DAILY) {
            return Ok(Self::Daily);
        }
        let codes = linked::to_codes(fragment).ok_or(BadLink::NoLevel)?;
        let view = match ["moves", "watch", "edit"].map(|name| linked::option(fragment, name)) {
            [Some(moves), _, _] => View::Watch(Some(linked::decoded(moves).parse()?)),
            [_, Some(_), _] => View::Watch(None),
            [_, _, Some(_)] => View::Edit,
            [None, None, None] => View::Play,
        };
        Ok(Self::Levels { codes, view })
    }
}
