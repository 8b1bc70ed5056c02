//! The commands that need no window: their output, their errors and their exit statuses.

use std::fs;
use std::io::{Read, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Ran, run};

const BOARDS: &str = "3\n1 3\nM.G\n1 3\nMXG\n2 3\nA#B\n...\n";

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn with_input(arguments: &str, input: &str) -> Ran {
    run(folder(&[]).path(), &arguments.split(' ').collect::<Vec<_>>(), input)
}

fn done(out: &str) -> Ran {
    Ran { status: 0, out: out.into(), err: String::new() }
}

#[track_caller]
fn assert_refused(ran: &Ran, words: &str) {
    assert!(ran.status == 2 && ran.err.contains(words) && !ran.err.contains("panicked"), "{ran:?}");
}

#[test]
fn solve_prints_one_line_a_board() {
    assert_eq!(with_input("solve", BOARDS), done("1\n-1\n4\n"));
    assert_eq!(with_input("solve --moves -", BOARDS), done("1\tRR\n-1\n4\tDRRU\n"));
    assert_eq!(with_input("solve --case 3", BOARDS), done("4\n"));
    let answers: Vec<Value> =
        with_input("solve --json", BOARDS).out.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(
        answers[0],
        json!({"case": 1, "name": "Board 1", "par": 1, "moves": "RR", "meeting": {"row": 0, "col": 2}})
    );
    assert_eq!(
        answers[1],
        json!({"case": 2, "name": "Board 2", "par": -1, "moves": null, "meeting": null, "reason": "they are walled apart"})
    );
}

#[test]
fn answers_keep_their_order_and_those_before_a_bad_board_are_printed() {
    let lengths = (0..3000).map(|board| 1 + board * 37 % 900);
    let boards: String =
        lengths.clone().map(|length| format!("1 {}\nA{}B\n", length + 1, ".".repeat(length - 1))).collect();
    let ran = with_input("solve", &format!("3002\n{boards}1 2\nA?\n1 2\nAB"));
    assert_eq!(ran.out, lengths.map(|length| format!("{length}\n")).collect::<String>());
    assert_refused(&ran, "<stdin>:6003:2");
}

#[test]
fn a_closed_pipe_and_an_endless_input_both_end_it() {
    for (start, repeated, status, words) in [
        ("999999999\n", "1 2\nMG\n", 0, ""),
        ("", ".", 2, "longer than the limit"),
        ("Level(", " ", 2, "64 MiB"),
        ("", "MG\n", 2, "16384"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nightmaze"));
        let mut child =
            command.arg("solve").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut input, mut err) = (child.stdin.take().unwrap(), String::new());
        drop(child.stdout.take());
        std::thread::spawn(move || {
            let chunk = repeated.repeat(10_000);
            std::iter::once(start)
                .chain(std::iter::repeat(&*chunk))
                .try_for_each(|text| input.write_all(text.as_bytes()))
        });
        child.stderr.take().unwrap().read_to_string(&mut err).unwrap();
        assert_eq!(
            (child.wait().unwrap().code(), err.contains(words), err.is_empty()),
            (Some(status), true, words.is_empty()),
            "{err}"
        );
    }
}

#[test]
fn a_closed_pipe_keeps_the_status_earned_so_far() {
    let folder = folder(&[("bad", "M?G"), ("lost", "MXG")]);
    for (arguments, status) in
        [(["check", "bad", "lost"], 2), (["check", "lost", "lost"], 1), (["verify", "lost", "."], 1)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_nightmaze"));
        assert_eq!(
            command.args(arguments).current_dir(&folder).stdout(writer).output().unwrap().status.code(),
            Some(status)
        );
    }
}

#[test]
fn verify_says_how_moves_end() {
    let folder = folder(&[("level", "Z...M..G"), ("moves", "\u{feff}l\r\nRR\r\n"), ("boards", BOARDS)]);
    let verify = |arguments: &[&str], input| run(folder.path(), &[&["verify"], arguments].concat(), input);
    assert_eq!(verify(&["level", "@moves"], ""), done("met on turn 1 (par 1)\n"));
    assert_eq!(verify(&["level", "-"], "R. RR"), done("met on turn 2 (par 1)\n"));
    for (moves, words) in [(".", "M was caught on turn 2"), ("R", "unfinished"), ("RU", "move 2 (`U`) is illegal")] {
        let ran = verify(&["level", moves], "");
        assert!(ran.status == 1 && ran.out.contains(words), "{ran:?}");
    }
    assert_refused(&verify(&["level", "R?"], ""), "move 2 is `?`");
    assert_refused(&verify(&["-", "-"], ""), "only once");
    assert_refused(&verify(&["boards", "RR"], ""), "--case N");
    assert_refused(&verify(&["boards", "RR", "--case", "4"], ""), "no case 4");
    assert_refused(&verify(&["missing", "RR"], ""), "cannot read");
}

#[test]
fn check_goes_on_past_a_bad_file_and_gives_the_highest_status() {
    let files = [
        ("p/1.ron", "(name: \"\\u{1b}[2J\", map: [\"M.G.\"])"),
        ("p/2.ron", "(map: [\"M\"])"),
        ("p/3.ron", "(map: [\"MXG\"])"),
        ("p/10.ron", "(map: [\".\", \"G\", \".\", \"M\"])"),
    ];
    let folder = folder(&files);
    let ran = run(folder.path(), &["check", "p"], "");
    assert_refused(&ran, "the map has no `G`");
    let summary = "note: p/10.ron: this repeats p/1.ron, perhaps turned or mirrored\n  \
                   1. �[2J: par 1, par 1 without ghosts, 3 meeting cells, walking straight wins\n  2. p/2.ron: 1 error\n  \
                   3. 3: unsolvable: they are walled apart\n  4. 10: par 1, par 1 without ghosts, 3 meeting cells, walking straight wins, 1 note\n";
    let table = "case  size  par  deadline  name  ideas\n   \
                 1   4x1    1         -  �[2J  0\n   3   3x1    -         -  3     -\n   4   1x4    1         -  10    0\n";
    assert_eq!(ran.out.replace('\\', "/"), format!("{summary}\n{table}"));
    assert_eq!(["p/1.ron", "p/3.ron"].map(|file| run(folder.path(), &["check", file], "").status), [0, 1]);
    let rows: Vec<Value> =
        run(folder.path(), &["check", "--json", "p"], "").out.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(
        (&rows[0]["name"], &rows[1]["errors"][0]["column"], &rows[2]["par"]),
        (&json!("\u{1b}[2J"), &json!(7), &json!(-1))
    );
    fs::create_dir(folder.path().join("empty")).unwrap();
    assert_refused(&run(folder.path(), &["check", "empty"], ""), "has no levels");
}

#[test]
fn convert_keeps_the_puzzle_or_refuses() {
    let codes = with_input("convert - --to code", BOARDS).out;
    assert_eq!(with_input("convert - --to text", &codes).out, BOARDS);
    assert_eq!(with_input(&format!("solve {}", codes.lines().last().unwrap()), ""), done("4\n"));
    assert_eq!(
        with_input("convert - --to ron --case 1", &codes),
        done("Level(\n    name: \"Board 1\",\n    map: [\n        \"M.G\",\n    ],\n)\n")
    );
    assert_eq!(with_input("solve --case 2", &format!("nm1-damaged\n{codes}")), done("1\n"));
    assert_refused(&with_input("convert - --to ron", &codes), "--case N");
    assert_refused(&with_input("convert - --to text", "(rules: (m_steps: 2), map: [\"MG\"])"), "its own rules");
    for name in ["Mine", "Boarding house"] {
        assert!(
            with_input("convert - --to text", &format!("(name: {name:?}, map: [\"MG\"])")).err.contains("left out")
        );
    }
    assert_eq!(with_input("convert - --to text", BOARDS), done(BOARDS));
}

#[test]
fn generate_records_its_seed() {
    let first = with_input("generate --difficulty medium", "").out;
    let options = first.lines().next().unwrap().split_once("generate").unwrap().1;
    assert_eq!(with_input(&format!("generate{options}"), ""), done(&first));
    assert_eq!(with_input("check -", &first).status, 0);
    assert_refused(&with_input("generate --difficulty hard --size 3x3", ""), "larger size");
    assert_refused(&with_input("generate --difficulty easy --size 65x13", ""), "from 1 to 64");
}

#[test]
fn a_failed_export_harms_nothing() {
    let wide = format!("MG{}", ".".repeat(2047));
    let folder = folder(&[("level", "M.G"), ("wide", &wide), ("old.png", "old")]);
    let export = |arguments: &[&str]| run(folder.path(), &[&["export"], arguments].concat(), "");
    assert_refused(&export(&["level", "-o", "old.png", "--moves", "L"]), "move 1 (`L`) is illegal");
    assert_refused(&export(&["wide", "-o", "old.png"]), "2048");
    assert_refused(&export(&["level", "-o", "old.jpg"]), ".gif or .png");
    assert_refused(&export(&["level", "-o", "nowhere/new.gif"]), "cannot write");
    assert_eq!(
        (fs::read(folder.path().join("old.png")).unwrap(), fs::read_dir(&folder).unwrap().count()),
        (b"old".to_vec(), 3)
    );
    assert_eq!(export(&["level", "-o", "old.png", "--search"]), done(""));
    assert!(fs::read(folder.path().join("old.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn bad_input_is_refused_before_a_window_opens() {
    assert_refused(&with_input("play -", "M?G"), "`?` is not a cell");
    assert_refused(&with_input("replay - --moves RRR", "M.G"), "move 3 (`R`) is illegal");
    assert_refused(&with_input("edit -", BOARDS), "--case N");
}

#[cfg(any(target_os = "linux", not(feature = "window")))]
#[test]
fn with_no_display_one_message_points_to_solve() {
    let ran = with_input("play -", "M.G");
    assert_refused(&ran, if cfg!(feature = "window") { "there is no display" } else { "this build has no window" });
    assert!(ran.err.lines().count() == 2 && ran.err.contains("nightmaze solve"), "{ran:?}");
}

#[test]
fn every_command_has_an_example_and_completions() {
    let script = with_input("completions bash", "").out;
    for command in ["play", "replay", "edit", "solve", "verify", "check", "convert", "generate", "export"] {
        assert!(
            with_input(&format!("{command} --help"), "").out.contains(&format!("Example:\n  nightmaze {command} "))
                && script.contains(command)
        );
    }
}

#[test]
fn one_board_as_text_is_what_its_contest_program_reads() {
    assert_eq!(with_input("convert - --to text", "M.G"), done("1\n1 3\nM.G\n"));
    assert_eq!(with_input("convert - --to text", "A.B"), done("1 3\nA.B\n"));
}

#[test]
fn a_pack_keeps_its_chapters_as_codes() {
    let folder = folder(&[("Gift/1.ron", "(map: [\"MG\"])"), ("Gift/2 Later/1.ron", "(map: [\"M.G\"])")]);
    let codes = run(folder.path(), &["convert", "Gift", "--to", "code"], "");
    let headings: Vec<_> = codes.out.lines().map(|line| line.split("nm1-").next().unwrap()).collect();
    assert_eq!((headings, codes.err.as_str()), (vec!["# Gift", "", "## Later", ""], ""));
    assert_eq!(with_input("convert - --to code", &codes.out), codes);
}
