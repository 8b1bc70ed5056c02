//! Files as people really save or type them.

use std::fs;

use crate::level::{Error, Level, Pack, Purpose, Source, code};

const BARE: &str = "XZ..X\nM.G..\n";
const RON: &str = "Level(\n    map: [\n        \"XZ..X\",\n        \"M.G..\",\n    ],\n)\n";

pub fn read(name: &str, bytes: impl AsRef<[u8]>) -> Vec<Result<Level, Error>> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    let shorten = |error: Error| Error { origin: name.into(), ..error };
    Source::Path(folder.path().join(name)).entries(Purpose::Solving).map(|entry| entry.level.map_err(shorten)).collect()
}

#[test]
fn every_form_and_encoding_is_the_same_level() {
    let clean: Level = BARE.parse().unwrap();
    let forms = [
        BARE.to_owned(),
        format!("2 5\n{BARE}"),
        format!("1\n2 5\n{BARE}"),
        format!("Sample Input\n1\n\n2\t5\n{BARE}\nSample Output\n1\n"),
        format!("Example:\n 2  5 \n{BARE}SAMPLE OUTPUT:\n-1"),
        "\n\n  # z . . x  \n\n\tm\t.\tg\t.\t.\n\n".into(),
        "\u{a0}XZ..X\u{a0}\n\u{3000}\nM.G..".into(),
        RON.into(),
        format!("\n// A comment\n/* and another */ {}", RON.replace("Level", "")),
        format!(
            "#![enable(implicit_some)]\n{}",
            RON.replace("map", "name: Some(\"x\"), rules: Rules(m_steps: 3), map")
        ),
        RON.replace("\"XZ..X\"", "r##\"#z..x\"##"),
        format!("\n  {}  \n", code::write(&clean).unwrap()),
    ];
    for form in forms {
        let utf16 = |to: fn(u16) -> [u8; 2]| format!("\u{feff}{form}").encode_utf16().flat_map(to).collect::<Vec<_>>();
        let [windows, old_mac] = ["\r\n", "\r"].map(|ending| form.replace('\n', ending));
        let texts = [form.clone(), windows, old_mac, format!("\u{feff}{form}"), form.trim_end().into()];
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        {
            let levels: Vec<_> = read("level", &bytes).into_iter().map(|level| level.unwrap().fingerprint()).collect();
            assert_eq!(levels, [clean.fingerprint()], "{form}");
        }
    }
}

#[test]
fn a_row_of_plates_is_not_a_header() {
    assert_eq!("3 2\nM G\n1 2\nD E".parse::<Level>().unwrap().board.fixtures().len(), 4);
}

#[test]
fn line_numbers_hold_across_buffers() {
    for ending in ["\n", "\r\n"] {
        let text = format!(
            "9000{ending}{}1 3{ending}M?G",
            format!("4 3{ending}...{ending}M.G{ending}.#.{ending}...{ending}").repeat(8999)
        );
        let boards = read("many", text);
        assert_eq!(boards.iter().filter(|board| board.is_ok()).count(), 8999);
        assert_eq!(boards[8999].as_ref().unwrap_err().summary(), "line 44998, column 2: `?` is not a cell");
    }
}

#[test]
fn rules_and_names_have_their_defaults() {
    let level = |text: &str| read("my level.ron", text).remove(0).unwrap();
    let maze = level("(rules: (g_steps: 2), map: [\"a.b\"])");
    assert_eq!((maze.about.name.as_str(), maze.rules.steps, maze.rules.ghost_spread), ("my level", [1, 2], 2));
    assert_eq!(
        maze.fingerprint(),
        level("(name: \"x\", rules: (m_steps: 1, g_steps: 2), map: [\"M.G\"])").fingerprint()
    );
    assert_ne!(maze.fingerprint(), level("(map: [\"A.B\"])").fingerprint());
}

#[test]
fn a_folder_is_read_in_natural_order_with_chapters() {
    let folder = tempfile::tempdir().unwrap();
    for file in [
        "10.ron",
        "2.ron",
        "2b.RON",
        ".hidden.ron",
        "notes.txt",
        "10 Late/1.ron",
        "2-Early/1.ron",
        "3D/1.ron",
        ".git/1.ron",
    ] {
        let path = folder.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, RON).unwrap();
    }
    let pack = Pack::read(&Source::Path(folder.path().into()));
    let found: Vec<_> = pack
        .entries
        .iter()
        .map(|entry| format!("{}/{}", entry.chapter, entry.level.as_ref().unwrap().about.name))
        .collect();
    assert_eq!(found, ["/2", "/2b", "/10", "Early/1", "3D/1", "Late/1"]);
}

#[test]
#[cfg(unix)]
fn a_level_opened_through_a_link_is_read_again_under_the_same_name() {
    let folder = tempfile::tempdir().unwrap();
    let (target, link) = (folder.path().join("target.txt"), folder.path().join("link.ron"));
    std::fs::write(&target, r#"Level(map: ["M.G"])"#).unwrap();
    std::os::unix::fs::symlink(&target, &link).unwrap();
    let again = Pack::read(&Source::Path(Pack::read(&Source::Path(link)).path.unwrap()));
    assert_eq!(again.level(0).unwrap().about.name, "link");
}

#[test]
fn each_limit_holds_from_both_sides() {
    let accepts = |text: String, purpose| Source::Text(text).one(None, purpose).is_ok();
    for (purpose, door, side) in
        [(Purpose::Solving, "..", 16_384), (Purpose::Drawing, "..", 2_048), (Purpose::Solving, "D1", 64)]
    {
        for (side, fits) in [(side, true), (side + 1, false)] {
            let row = format!("MG{door}{}", ".".repeat(side - 4));
            let column: Vec<_> = row.chars().map(String::from).collect();
            let forms = [
                row.clone(),
                format!("1 {side}\n{row}"),
                format!("(map: [{row:?}])"),
                column.join("\n"),
                format!("{side} 1\n{}", column.join("\n")),
                format!("(map: {column:?})"),
            ];
            forms.into_iter().for_each(|form| assert_eq!(accepts(form, purpose), fits, "{purpose:?} {side}"));
        }
    }
    for (rules, map, fits) in [
        ("m_steps: 100, g_steps: 100, ghost_spread: 100", "MG", true),
        ("ghost_spread: 101", "MG", false),
        ("m_steps: 0, ghost_spread: 0", "MG", true),
        ("m_steps: 0", "AB", false),
        ("m_steps: 5", "MGD1", true),
        ("m_steps: 6", "MGD1", false),
    ] {
        assert_eq!(accepts(format!("(rules: ({rules}), map: [{map:?}])"), Purpose::Solving), fits, "{rules}");
    }
}

#[test]
fn the_limit_on_plates_holds_from_both_sides() {
    let board = |more: &str| format!("{}MG{more}{}", ("1".repeat(4096) + "\n").repeat(1024), ".".repeat(4093));
    assert!(board(".").parse::<Level>().is_ok());
    assert!(board("2").parse::<Level>().unwrap_err().to_string().contains("more than 4194304 plates"));
}
