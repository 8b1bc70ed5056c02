//! The messages for common mistakes.

use super::forms::read;

fn report(cases: &[(&str, &[u8])]) -> String {
    let message = |(name, bytes): &(&str, &[u8])| {
        read(name, bytes).into_iter().find_map(Result::err).unwrap_or_else(|| panic!("{name} was accepted")).to_string()
    };
    cases.iter().map(message).collect::<Vec<_>>().join("\n\n")
}

#[test]
fn in_ron() {
    let messages = report(&[
        ("misspelt.ron", b"Level(\n    nmae: \"x\",\n    map: [\"MG\"],\n)"),
        ("misspelt-rule.ron", b"Level(rules: (ghost_speed: 1), map: [\"MG\"])"),
        ("misplaced-rule.ron", b"Level(m_steps: 1, map: [\"MG\"])"),
        ("stored-par.ron", b"Level(solution: 1, map: [\"MG\"])"),
        ("twice.ron", b"Level(name: \"a\", name: \"b\", map: [\"MG\"])"),
        ("no-map.ron", b"Level(name: \"a\")"),
        ("no-comma.ron", b"Level(map: [\n    \"M.\"\n    \".G\",\n])"),
        ("no-field-comma.ron", b"Level(\n    name: \"a\"\n    map: [\"MG\"],\n)"),
        ("open-quote.ron", b"Level(map: [\n    \"M.,\n    \".G\",\n])"),
        ("no-quotes.ron", b"Level(map: [\n    M.,\n    .G,\n])"),
        ("curly-quotes.ron", "Level(name: “a”, map: [\"MG\"])".as_bytes()),
        ("web-spaces.ron", "Level(\n\u{a0}\u{a0}map: [\"MG\"])".as_bytes()),
        ("unclosed.ron", b"Level(map: [\"MG\"]\n"),
        ("equals.ron", b"Level(map = [\"MG\"])"),
        ("lower-case.ron", b"level(map: [\"MG\"])"),
        ("one-string.ron", b"Level(map: \"MG\")"),
        ("backslash.ron", b"Level(name: \"C:\\maps\", map: [\"MG\"])"),
        ("quoted-number.ron", b"Level(rules: (m_steps: \"3\"), map: [\"MG\"])"),
        ("negative.ron", b"Level(rules: (m_steps: -1), map: [\"MG\"])"),
        ("nobody-moves.ron", b"Level(rules: (m_steps: 0, g_steps: 0), map: [\"MG\"])"),
        ("all-at-once.ron", "Level(map: [\n    \"M.\",\n    \"é M\",\n    \"D.o\",\n])".as_bytes()),
        ("mixed.ron", b"Level(map: [\"M.B\"])"),
        ("door-steps.ron", b"Level(rules: (m_steps: 6), map: [\"MD1G\"])"),
        ("no-rows.ron", b"Level(map: [])"),
        ("two-levels.ron", b"Level(map: [\"MG\"])\nLevel(map: [\"MG\"])"),
        ("latin-1.ron", b"Level(name: \"caf\xe9\", map: [\"MG\"])"),
        ("plain-rows.ron", b"M..\n..G"),
        ("empty.ron", b""),
    ]);
    insta::assert_snapshot!(messages);
}

#[test]
fn in_text_and_codes() {
    let long = format!("M{}?{}G", ".".repeat(300), ".".repeat(300));
    let wide_doors = format!("MD1G{}", ".".repeat(70));
    let messages = report(&[
        ("empty", b" \n"),
        ("binary", b"\x89PNG\r\n\x1a\n\0\0"),
        ("billion", b"1000000000 5\nM...G"),
        ("two-ms", b"2 3\nM.G\n. . M"),
        ("ragged", b"M..\n..\n..G"),
        ("escape", b"M\x1b[2JG"),
        ("clipped", long.as_bytes()),
        ("few-rows", b"2\n3 3\nM.G\n...\n1 2\nMG"),
        ("many-rows", b"1 2\nMG\n..\n.."),
        ("swapped", b"3 2\nM..\n..G"),
        ("few-boards", b"3\n1 2\nMG\n1 2\nMG"),
        ("many-boards", b"1\n1 2\nMG\n1 2\nMG\n1 2\nMG"),
        ("no-count", b"1 2\nMG\n1 2\nMG"),
        ("no-size", b"1\nMG"),
        ("trailing", b"1 2\nMG\nThanks!"),
        ("no-plate", b"M..\n.DG"),
        ("wide-doors", wide_doors.as_bytes()),
        ("cut-code", b"nm1-Y2ZgZGZkYm"),
    ]);
    insta::assert_snapshot!(messages);
}
