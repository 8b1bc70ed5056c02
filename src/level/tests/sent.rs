//! Text as people send it: mazes drawn with spaces, and levels inside messages.

use std::fs;

use crate::level::{Clip, Draft, Kind, Level, Pack, Purpose, Rule, Size, Source, code};

/// Each level's rows with `X` for a wall, or its error with its help.
fn read(text: &str) -> Vec<String> {
    let describe = |level: Result<Level, crate::level::Error>| match level {
        Ok(level) => Draft::from(&level).rows().collect::<Vec<_>>().join("/").replace('#', "X"),
        Err(error) => format!("{} ({})", error.summary(), error.problems[0].help),
    };
    let entries = |text: &str| -> Vec<String> {
        Source::Text(text.into()).entries(Purpose::Solving).map(|entry| describe(entry.level)).collect()
    };
    let found = entries(text);
    for same in [text.replace('\n', "\r\n"), format!("\u{feff}{text}\n")] {
        assert_eq!(entries(&same), found, "{same:?}");
    }
    found
}

#[track_caller]
fn assert_refused(text: &str, words: &str) {
    let found = read(text);
    assert!(found.last().unwrap().contains(words), "{text:?} gave {found:?}");
}

fn code_of(map: &str) -> String {
    code::write(&map.parse().unwrap()).unwrap()
}

#[test]
fn spaces_are_floor_in_a_board_with_no_dot() {
    for (text, rows) in [
        ("#A     B#", "XA.....BX"),
        ("#A  #\n#  ##\n## B#", "XA..X/X..XX/XX.BX"),
        ("A#B\n   \n###", "AXB/.../XXX"),
        ("\t #A##\n\t #\n\n\t #  B  ", "XAXX/X.../X..B"),
        (" \n A#\n# B#\n  \n", ".AX./X.BX"),
        ("█A█\n█\u{a0}B", "XAX/X.B"),
        ("Level(map: [\"A█B\"])", "AXB"),
        ("1 3\nA B", "A.B"),
        ("1 2\nA B", "AB"),
        ("2 4\nA #\nB", "A.X./B..."),
        ("2 4\n A#B\n ###", ".AXB/.XXX"),
        ("2 3\nA#B\n   ", "AXB/..."),
        ("2 3\nA#B\n   \n###", "AXB/XXX"),
        ("Maze\n3 3\n  A#B\n     \n  ###\nSample Output\n4.", "AXB/.../XXX"),
        ("  A#B  \n  ###", "AXB/XXX"),
        ("A\t#\tB", "AXB"),
        ("# # #\n  \nA . B", "XXX/A.B"),
    ] {
        assert_eq!(read(text), [rows], "{text:?}");
    }
    assert_eq!(read("2\n1 4\nM  G\n \n2 2\nM G\n# #"), ["M..G", "MG/XX"]);
}

#[test]
fn spaces_that_could_mean_two_things_are_an_error_that_says_so() {
    assert_refused("A # #\n# # B", "the spaces may be floor or may only separate cells (write floor as `.`");
    assert_refused("#A.#\n#  B", "would be equal if their spaces were cells");
    assert_refused("#  A\n#.B#", "would be equal if their spaces were cells");
    assert_refused("2 4\n#A.#\n#  B", "would be equal if their spaces were cells");
    assert_refused("#A.#\n# B", "make every row the same length");
    assert_refused("A\t\tB", "a tab is not a cell");
    assert_refused("  #A  #\n  # ?B#", "line 2, column 5: `?` is not a cell");
    assert_refused("1 3\nA  ##B", "row 1 has 6 cells");
    assert_refused("####\n#S  E", "if `S` and `E` are the start and the end, write `A` and `B`");
}

#[test]
fn rows_of_plates_are_not_numbers_and_headings_are_not_rows() {
    for (text, rows) in [
        ("MD.G\n1111", "MD.G/1111"),
        ("1111\nMD.G", "1111/MD.G"),
        ("11\n22\nMG\nDE", "11/22/MG/DE"),
        ("M\n1\nD\nG", "M/1/D/G"),
        ("M .\n1 2\nD G", "M./12/DG"),
        ("A\n1\n1 2\nMG", "MG"),
        ("Ex\n1 2\nMG", "MG"),
    ] {
        assert_eq!(read(text), [rows], "{text:?}");
    }
}

#[test]
fn codes_are_found_wherever_they_stand() {
    let (one, two) = (code_of("M..G"), code_of("A#B\n..."));
    let (head, tail) = two.split_at(17);
    for text in [
        format!("Hi! Try `{one}` and then {two}."),
        format!("Level 1: {one}\n(hard) {two}"),
        format!("Bad egg\n\n_{one}_ **{two}**"),
        format!("https://example.org/play/#{one},{two}&watch"),
        format!("You wrote:\n> > {one}\n> > {head}\n> > {tail}\n\nNice one"),
        format!("{one} {head}=\n{tail} is next, and all start with `nm1-`."),
        format!("N{}\nnm1-\n{}", &one[1..], &two[4..]),
        format!("```\n{one}\n```\nand ```{two}```"),
    ] {
        assert_eq!(read(&text), ["M..G", "AXB/..."], "{text}");
        assert_eq!(Source::from(std::ffi::OsStr::new(&text)), Source::Text(text.clone()));
    }
    for width in 1..two.len() {
        let pieces: Vec<_> = two.as_bytes()[4..].chunks(width).map(String::from_utf8_lossy).collect();
        assert_eq!(read(&format!("nm1-{}\nThanks", pieces.join("\n> "))), ["AXB/..."]);
    }
}

#[test]
fn a_damaged_code_is_never_passed_over_and_hides_no_other() {
    let good = code_of("M..G");
    for (bad, words) in [
        (&good[..20], "line 2, column 1: this share code is damaged"),
        (&good[2..], "this is not a share code"),
        (&good.replace("nm1", "nm2"), "from a newer Nightmaze"),
    ] {
        let found = read(&format!("{good}\n{bad}\nand so on {good}"));
        assert!(found.len() == 3 && found[1].contains(words) && found[2] == "M..G", "{found:?}");
    }
}

#[test]
fn a_code_in_a_level_files_comment_is_only_a_comment() {
    let comment = format!("// Was {}\n", code_of("M..G"));
    assert_eq!(read(&format!("{comment}Level(intro: \"```\", map: [\"MG\"])")), ["MG"]);
    assert_refused(&format!("{comment}Level(map: [\"M?G\"])"), "`?` is not a cell");
    assert_eq!(read(&format!("1 2\nMG\nSample Output\n{comment}")), ["MG"]);
}

#[test]
fn a_fenced_block_is_read_as_the_whole_input() {
    for text in [
        "My first:\n\n```ron\nLevel(map: [\"M.G\", \"X..\"])\n```\n\nToo easy?",
        "Level two\n```\n2 3\nM G\n#\n```",
        "> ```text\n> M.G\n> X..\n> ```",
        "Look ```M.G\nX..``` there",
        "Sample Input\n```\n1\n2 3\nM.G\nX..\n```\nSample Output\n```\n1\n```",
        "```\nM.G\nX..",
    ] {
        assert_eq!(read(text), ["M.G/X.."], "{text}");
    }
    assert_refused("Hello\n\n```\nM..\n\n.?G\n```", "line 6, column 2: `?` is not a cell");
}

#[test]
fn headings_title_a_pack_and_its_chapters() {
    let code = code_of("M.G");
    let pack =
        Pack::from_text(&format!("# For ``` you\n{code}\n## Early\n{code} {code}\n\n## Late\n{code}\n##\n{code}"));
    for pack in [&pack, &Pack::from_text(&pack.to_codes().unwrap())] {
        let chapters: Vec<_> = pack.entries.iter().map(|entry| entry.chapter.as_str()).collect();
        assert_eq!((pack.title.as_str(), chapters), ("For ``` you", vec!["", "Early", "Early", "Late", ""]));
    }
}

#[test]
fn an_unclosed_quote_is_blamed_on_its_own_line() {
    for (text, place) in [
        ("Level(\n  map: [\n    \"M..,\n    \"..G\",\n  ],\n)", "line 3, column 5"),
        ("Level(\n  map: [\n    \"M..\",\n    \"..G,\n  ],\n)", "line 4, column 5"),
        ("Level(\n  name: \"One,\n  map: [\"MG\"],\n)", "line 2, column 9"),
        ("Level(name: \"One, map: [\"MG\"])", "line 1, column 13"),
    ] {
        assert_refused(text, &format!("{place}: a quote is not closed"));
    }
    assert_refused("Level(\n  intro: \"Two\nlines\"\n  map: [\"MG\"],\n)", "expected a comma");
}

#[test]
fn a_zip_file_and_misnamed_levels_are_called_what_they_are() {
    assert_refused("PK\u{3}\u{4}\u{14}\0\0\0nm1-x", "this is a zip file");
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("1.ron.txt"), "Level(map: [\"MG\"])").unwrap();
    let error = Pack::open(&folder).entries[0].level.clone().unwrap_err();
    assert_eq!(error.summary(), "this folder has no levels: `1.ron.txt` ends in `.txt`, not `.ron`");
}

#[cfg(unix)]
#[test]
fn folders_that_link_to_each_other_are_each_read_once() {
    let top = tempfile::tempdir().unwrap();
    let folder = |number: usize| top.path().join(format!("room{number}"));
    for number in 0..12 {
        fs::create_dir(folder(number)).unwrap();
        fs::write(folder(number).join("1.ron"), "Level(map: [\"MG\"])").unwrap();
        for other in 0..12 {
            std::os::unix::fs::symlink(folder(other), folder(number).join(format!("to{other}"))).unwrap();
        }
    }
    let chapters: Vec<_> = Pack::open(&top).entries.into_iter().map(|entry| entry.chapter).collect();
    assert_eq!(chapters, (0..12).map(|number| format!("room{number}")).collect::<Vec<_>>());
    assert_eq!(Pack::open(folder(3)).entries.len(), 12);
}

#[cfg(unix)]
#[test]
fn a_broken_link_keeps_its_place_in_a_pack_that_is_itself_a_link() {
    let top = tempfile::tempdir().unwrap();
    let (folder, link) = (top.path().join("pack"), top.path().join("link"));
    fs::create_dir(&folder).unwrap();
    std::os::unix::fs::symlink(&folder, &link).unwrap();
    for number in [1, 3, 4] {
        fs::write(folder.join(format!("{number}.ron")), "Level(map: [\"MG\"])").unwrap();
    }
    std::os::unix::fs::symlink("nowhere", folder.join("2.ron")).unwrap();
    let opens: Vec<_> = Pack::open(&link).entries.iter().map(|entry| entry.level.is_ok()).collect();
    assert_eq!(opens, [true, false, true, true]);
}

#[test]
fn any_copied_map_pastes_back_the_same() {
    use rand::RngExt;
    let rng = &mut crate::solver::tests::boards::rng(33);
    for _ in 0..3000 {
        let mut draft = Draft::filled(Size::new(rng.random_range(1..5), rng.random_range(1..5)), Kind::Floor);
        for cell in draft.size().cells() {
            draft.set(cell, Kind::ALL[rng.random_range(0..Kind::ALL.len())]);
        }
        if rng.random() {
            draft.rules.set(Rule::ALL[rng.random_range(0..3)], rng.random_range(-1..5));
        }
        draft.about.name = "Board".into();
        draft.about.intro = "Kept".into();
        let mut cleared = draft.resized(Size::new(1, 1), 0, 0);
        cleared.rules = Default::default();
        let text = Clip::write(&draft);
        assert!(Clip::read(&text).unwrap().over(&cleared).same_as(&draft), "{text}");
    }
}
