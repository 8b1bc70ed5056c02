//! A pack in a link: `PAGE#CODE,CODE…&title=…&chapters=1:…,6:…`, where each number is a chapter's first level.

use std::collections::HashMap;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::{CodeFile, Pack, code};

/// What follows the `#`, if the text is a link and nothing else.
pub fn fragment_of(text: &str) -> Option<&str> {
    let text = Some(text.trim()).filter(|text| text.starts_with("http") || text.starts_with("file:"))?;
    text.split_once('#').map(|(_, fragment)| fragment).filter(|_| !text.contains(char::is_whitespace))
}

pub fn decoded(part: &str) -> String {
    percent_decode_str(part).decode_utf8_lossy().into()
}

/// The value of a fragment's option.
pub fn option<'a>(fragment: &'a str, name: &str) -> Option<&'a str> {
    let mut options = fragment.split('&').skip(1).map(|option| option.split_once('=').unwrap_or((option, "")));
    options.find(|&(own, _)| own == name).map(|(_, value)| value)
}

/// A fragment's levels as a file of codes, if it starts with a code. The codes have yet to be checked.
pub fn to_codes(fragment: &str) -> Option<String> {
    let codes = fragment.split('&').next().map(decoded).filter(|codes| codes.starts_with(code::PREFIX))?;
    let start =
        |entry: &str| entry.split_once(':').and_then(|(number, title)| Some((number.parse().ok()?, decoded(title))));
    let mut starts: HashMap<usize, _> =
        option(fragment, "chapters").unwrap_or("").split(',').filter_map(start).collect();
    let mut file = option(fragment, "title").map_or_default(|title| CodeFile::titled(&decoded(title)));
    let mut chapter = String::new();
    for (number, code) in (1..).zip(codes.split(',')) {
        chapter = starts.remove(&number).unwrap_or(chapter);
        file.push(&chapter, code);
    }
    Some(file.text)
}

/// The fragment for a pack's readable levels, unless one is too large for a code.
pub fn of_pack(pack: &Pack) -> Option<String> {
    let encoded = |words| utf8_percent_encode(words, NON_ALPHANUMERIC);
    let (mut codes, mut starts, mut chapter) = (Vec::new(), Vec::new(), "");
    for entry in &pack.entries {
        let Ok(level) = &entry.level else { continue };
        codes.push(code::write(level)?);
        if entry.chapter != chapter {
            chapter = &entry.chapter;
            starts.push(format!("{}:{}", codes.len(), encoded(chapter)));
        }
    }
    let chapters = if starts.is_empty() { String::new() } else { format!("&chapters={}", starts.join(",")) };
    Some(format!("{}&title={}{chapters}", codes.join(","), encoded(&pack.title)))
}
