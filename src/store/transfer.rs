//! Progress as one file, to carry to another machine.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Record, Streak, Versioned, stored};
use crate::level::Source;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Transfer {
    /// By fingerprint or by date.
    pub records: BTreeMap<String, Record>,
    pub streak: Streak,
}

impl Versioned for Transfer {
    const NAME: &str = "nightmaze-progress";
    const VERSION: u32 = 1;
}

impl Transfer {
    pub fn write(&self, path: &Path) -> io::Result<()> {
        stored::write(path, self)
    }

    /// The error is the end of a sentence.
    pub fn read(path: &Path) -> Result<Self, String> {
        let text = Source::Path(path.into()).text().map_err(|error| error.summary())?;
        match stored::decode::<Self>(text.as_bytes()) {
            // Each key becomes a file's name.
            Ok(transfer) if transfer.records.keys().all(|key| Record::is_key(key)) => Ok(transfer),
            Err(stored::Unusable::Newer) => Err("it is from a newer Nightmaze".into()),
            Ok(_) | Err(stored::Unusable::Damaged) => Err("it is not exported progress, or is damaged".into()),
        }
    }
}
