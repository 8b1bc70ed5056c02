//! Seeded property tests: what is written reads back, and what is damaged is never misread.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::level::{
    About, Draft, Kind, Level, Pack, PackEntry, RonFile, RowOrigins, Rule, Scenery, Size, code, ron, text,
};
use crate::solver::tests::boards::{self, Rng};

fn words(rng: &mut Rng) -> String {
    let pieces =
        ["a", " ", "\"", "\\", "\n", "\r", "\0", "é", "Ночь", "👻", "//", "/*", ")", "map", "\\u{41}", "'", "\u{feff}"];
    (0..rng.random_range(0..6)).map(|_| *pieces.choose(rng).unwrap()).collect()
}

fn any_scenery(rng: &mut Rng) -> Option<Scenery> {
    Scenery::all().nth(rng.random_range(0..10))
}

fn any_level(rng: &mut Rng) -> Level {
    let doors = rng.random();
    let level = boards::small(rng, doors);
    Level {
        about: About { name: words(rng), author: words(rng), intro: words(rng) },
        scenery: any_scenery(rng),
        ..level
    }
}

#[test]
fn any_level_survives_ron_codes_and_text() {
    let rng = &mut boards::rng(30);
    for _ in 0..2000 {
        let level = any_level(rng);
        assert_eq!(ron::write(&Draft::from(&level)).parse(), Ok(level.clone()));
        assert_eq!(code::write(&level).unwrap().parse(), Ok(level.clone()));
        assert_eq!(
            text::write(&level).parse().map(|read: Level| (read.board, read.starts)),
            Ok((level.board, level.starts))
        );
    }
}

#[test]
fn codes_are_short_and_damage_is_detected() {
    let rng = &mut boards::rng(31);
    for _ in 0..40 {
        let mut level = boards::level(rng, Size::new(21, 15), 4, true);
        level.about.name = "The long way round".into();
        let code = code::write(&level).unwrap();
        assert!(code.len() < 150, "{code}");
        for at in code::PREFIX.len()..code.len() {
            let other = if &code[at..=at] == "A" { "B" } else { "A" };
            for damaged in [
                code[..at].to_owned(),
                format!("{}{other}{}", &code[..at], &code[at + 1..]),
                format!("{}{}", &code[..at], &code[at + 1..]),
            ] {
                assert!(damaged.parse::<Level>().is_err(), "{damaged}");
            }
        }
    }
}

#[test]
fn the_first_titled_folder_and_link_to_a_pack_still_open() {
    let outline = |pack: Pack| {
        let place = |entry: &PackEntry| {
            let mark = if entry.is_optional { "?" } else { "" };
            format!("{} > {}{mark}", entry.chapter, entry.level.as_ref().unwrap().about.name)
        };
        format!("{} = {}", pack.title, pack.entries.iter().map(place).collect::<Vec<_>>().join("; "))
    };
    let folder = Pack::open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/pack-1"));
    assert_eq!(outline(folder), "Night school: 50% = What? how > Hall; What? how > Nook?");
    let link = Pack::from_text(include_str!("../../../tests/fixtures/pack-link-1.txt"));
    assert_eq!(outline(link), "Night school: 50% =  > Board; What, & why? > Ночь \"1\"");
}

#[test]
fn the_first_released_level_and_code_still_open() {
    let level: Level = include_str!("../../../tests/fixtures/level-1.ron").parse().unwrap();
    assert_eq!(include_str!("../../../tests/fixtures/code-1.txt").parse(), Ok(level.clone()));
    assert_eq!((level.fingerprint().to_string().as_str(), crate::par(&level)), ("0bf98a8fc3d99a04", Some(3)));
    let plain: Level = "XZ..X\nM.G..".parse().unwrap();
    assert_eq!(
        (plain.fingerprint().to_string().as_str(), code::write(&plain).unwrap().as_str()),
        ("8d148ece88f04cb4", "nm1-Y2ViZmRidcpPLEphYGASZGAWMBQCALWVhKQ")
    );
}

#[test]
fn any_edit_is_spliced_in_and_keeps_every_comment() {
    let files = [
        "// one\nLevel( // two\n\tname: r\"x\", /* three */\n\trules: ( // four\n\t\tg_steps: 1,\n\t),\n\tmap: [ // five\n\t\t\"M.#\", // six\n\t\t// seven\n\t\t\"..g\",\n\t\t\"Z..\" // eight\n\t]\n) // nine",
        "(map:[\"M.#\",\"..g\"/* one */,\"Z..\"],rules:(),scenery:\"cellar\",intro:Some(\"\"))",
        "Level(\r\n  map: [\r\n    \"M.#\",\r\n    \"..g\",\r\n    \"Z..\",\r\n  ],\r\n)\r\n",
    ];
    let rng = &mut boards::rng(32);
    for (round, text) in files.iter().cycle().take(1500).enumerate() {
        let utf16: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let bytes = if round % 5 == 0 { utf16 } else { text.as_bytes().to_vec() };
        let file = RonFile::decode("", bytes.clone()).unwrap();
        let old = file.draft("", "stem").unwrap();
        assert_eq!(
            file.with(&old, "stem", &RowOrigins::shifted(old.size().height, 0)),
            Some(bytes.clone()),
            "no edit, no change"
        );

        let above = rng.random_range(-4..4_i32) as isize;
        let mut draft = old.resized(Size::new(rng.random_range(1..5), rng.random_range(1..7)), above, 0);
        draft.set(draft.size().cell(0), Kind::Wall);
        draft.scenery = any_scenery(rng);
        for field in [&mut draft.about.name, &mut draft.about.author, &mut draft.about.intro] {
            *field = if rng.random() { words(rng) } else { field.clone() };
        }
        for _ in 0..rng.random_range(0..3) {
            draft.rules.set(*Rule::ALL.choose(rng).unwrap(), rng.random_range(-1..200));
        }
        let saved = file
            .with(&draft, "stem", &RowOrigins::shifted(draft.size().height, above))
            .unwrap_or_else(|| panic!("{text}\n{draft:?} {above}"));
        let written = encoding_rs::UTF_8.decode(&saved).0.into_owned();
        assert!(RonFile::decode("", saved.clone()).unwrap().draft("", "stem").unwrap().same_as(&draft));
        assert_eq!(saved[0], bytes[0], "the encoding is kept");
        assert_eq!(
            written.matches('\n').count() == written.matches("\r\n").count(),
            text.matches('\n').count() == text.matches("\r\n").count()
        );
        for comment in [
            "// one",
            "/* one */",
            "// two",
            "/* three */",
            "// four",
            "// five",
            "// six",
            "// seven",
            "// eight",
            "// nine",
        ] {
            assert_eq!(written.contains(comment), text.contains(comment), "{written}");
        }
    }
}

/// Fingerprints are stored, and hash these words.
#[test]
fn a_board_of_any_size_gives_its_rows_as_words() {
    let rng = &mut boards::rng(12);
    for (width, height) in [(2, 1), (7, 9), (8, 8), (63, 7), (64, 16), (65, 17), (129, 9)] {
        let level = boards::level(rng, Size::new(width, height), 1, false);
        let word = |letters: &[u8]| letters.iter().rfold(0, |word, &letter| word << 1 | u64::from(letter != b'X'));
        let draft = Draft::from(&level);
        let expected: Vec<_> = draft.rows().flat_map(|row| row.as_bytes().chunks(64).map(word)).collect();
        assert_eq!(level.board.open_words().collect::<Vec<_>>(), expected);
    }
}
