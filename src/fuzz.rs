//! Every reader, on good inputs that have been damaged at random. `NIGHTMAZE_FUZZ` sets how many, and seeds them.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use crate::analysis::Analysis;
use crate::level::{Draft, Level, Pack, code, linked, ron};
use crate::link::Link;
use crate::rules::{Verdict, verify};
use crate::solver::tests::boards;
use crate::solver::{Cancel, solve};
use crate::store::Transfer;

const LEVEL: &str =
    r#"Level(name: "Ä “b”", scenery: Cellar, rules: (m_steps: 2), map: ["M.~.1X.S", ".X.D...G", "Z......."])"#;
const PIECES: [&str; 24] = [
    "\n",
    "\r\n",
    " ",
    "\t",
    "█",
    "```",
    "> ",
    "## ",
    "#",
    "nm1-",
    "&",
    "%",
    "%0A",
    ",",
    ":",
    "\"",
    "(",
    "S",
    "~",
    "D",
    "\u{feff}",
    "0",
    "65536",
    "99999999999999999999",
];

fn rounds() -> u64 {
    std::env::var("NIGHTMAZE_FUZZ").map_or(2000, |count| count.parse().unwrap())
}

fn damaged(good: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = good.to_vec();
    for _ in 0..rng.random_range(1..=3) {
        let start = rng.random_range(0..=bytes.len());
        let end = bytes.len().min(start + rng.random_range(0..4));
        let instead = match rng.random_range(0..4) {
            0 => Vec::new(),
            1 => vec![rng.random(); end - start],
            2 => bytes[rng.random_range(0..=start)..end].to_vec(),
            _ => PIECES.choose(rng).unwrap().as_bytes().to_vec(),
        };
        bytes.splice(start..end, instead);
    }
    bytes
}

/// Whatever is read as a level can be analysed, won as the solver says, and written again.
fn assert_is_sound(level: &Level) {
    Cancel::never(|cancel| Analysis::of(level, cancel));
    if let Some(best) = solve(level) {
        assert_eq!(verify(level, &best.moves), Verdict::Met { turn: best.par });
    }
    for written in [code::write(level).unwrap(), ron::write(&Draft::from(level))] {
        assert_eq!(written.parse::<Level>().unwrap().fingerprint(), level.fingerprint(), "{written}");
    }
}

#[test]
fn damaged_text_is_a_sound_level_or_an_error() {
    let code = code::write(&LEVEL.parse().unwrap()).unwrap();
    let texts = [
        LEVEL.into(),
        "2\n2 4\nM.~S\n1D.G\n1 3\nA#B\n".into(),
        "  █████\n  █A  █\n   \n  █ █B█\n".into(),
        "Try:\n```\nM..Z\n.X.G\n```\nBye".into(),
        format!("# Pack\n## One\nHello `{code}`.\n## Two\n> {}\n> {}", &code[..20], &code[20..]),
        format!("https://example.org/#{code},{code}&title=A%20b&chapters=1:C,2:D&moves=RRl."),
    ];
    let (rng, mut levels, mut errors) = (&mut boards::rng(rounds()), 0, 0);
    for _ in 0..rounds() {
        let bytes = damaged(texts.choose(rng).unwrap().as_bytes(), rng);
        let text = String::from_utf8_lossy(&bytes);
        let text = match linked::fragment_of(&text).map(Link::from_fragment) {
            Some(Ok(Link::Levels { codes, .. })) => codes.into(),
            _ => text,
        };
        for entry in Pack::from_text(&text).entries {
            match entry.level {
                Ok(level) => {
                    assert_is_sound(&level);
                    levels += 1;
                }
                Err(error) => {
                    assert!(error.render(&annotate_snippets::Renderer::plain()).starts_with("error"), "{text}");
                    errors += 1;
                }
            }
        }
    }
    assert!(levels.min(errors) > rounds() / 10, "{levels} levels and {errors} errors");
}

/// Damage to a code itself stops at its checksum.
#[test]
fn what_a_code_packs_is_a_sound_level_or_an_error() {
    let good = postcard::to_vec(&LEVEL.parse::<Level>().unwrap()).unwrap();
    let rng = &mut boards::rng(rounds());
    let read = (0..5 * rounds()).filter_map(|_| postcard::from_bytes::<Level>(&damaged(&good, rng)).ok());
    assert!(read.inspect(assert_is_sound).count() > 100);
}

#[test]
fn damaged_progress_is_refused_or_names_only_files_of_its_own() {
    let (rng, folder, mut taken) = (&mut boards::rng(rounds()), tempfile::tempdir().unwrap(), 0);
    let path = folder.path().join("progress.ron");
    for _ in 0..rounds() {
        std::fs::write(&path, damaged(include_bytes!("../tests/fixtures/nightmaze-progress-1.ron"), rng)).unwrap();
        if let Ok(transfer) = Transfer::read(&path) {
            assert!(transfer.records.keys().flat_map(|key| key.chars()).all(|it| it.is_ascii_hexdigit() || it == '-'));
            taken += 1;
        }
    }
    assert!((10..rounds() / 2).contains(&taken), "{taken} were taken");
}
