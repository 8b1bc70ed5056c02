//! Small pieces of English that the commands, the pictures and the window share.

/// `1 step`, `2 steps`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The words with a capital first.
pub fn capitalised(words: &str) -> String {
    let mut words = words.to_owned();
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    words
}

/// A message for a terminal as a sentence for the window, with its backticks as quotation marks.
pub fn quoted(message: &str) -> String {
    let mut sentence = String::new();
    for (index, part) in message.split('`').enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            sentence.extend(["“", part, "”"]);
        } else {
            sentence.push_str(part);
        }
    }
    capitalised(&sentence)
}
