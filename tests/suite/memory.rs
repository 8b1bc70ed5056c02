//! How much memory `solve` takes, as Linux counts it.

use std::io::Write;
use std::process::{Command, Stdio};

const SIDE: usize = 8192;

/// The most kilobytes that solving this level took.
fn peak(level: &[u8]) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level");
    std::fs::write(&path, level).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_nightmaze"));
    let mut solve =
        command.arg("solve").arg(path).arg("-").stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    // This is more than a pipe holds, so it is written only once the first level is solved. The program then waits.
    let mut input = solve.stdin.take().unwrap();
    input.write_all(&board(2048, 0)).unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", solve.id())).unwrap();
    drop(input);
    assert!(solve.wait().unwrap().success());
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.trim_end_matches("kB").trim().parse().unwrap()
}

/// Open ground with the two in its left corners, and a ghost in each block of 8×8 in this many columns on the right.
fn board(side: usize, haunted: usize) -> Vec<u8> {
    let mut rows = vec![vec![b'.'; side]; side];
    rows[0][0] = b'M';
    rows[side - 1][0] = b'G';
    for row in (4..side).step_by(8) {
        for col in (side - haunted..side).step_by(8) {
            rows[row][col] = b'Z';
        }
    }
    rows.join(&b'\n')
}

#[test]
fn many_ghosts_take_little_more_than_none() {
    let none = peak(&board(SIDE, 0));
    let with_time_to_meet = peak(&board(SIDE, SIDE / 4));
    assert!(with_time_to_meet < 1.15 * none, "{with_time_to_meet} kB against {none}");
    let with_no_time = peak(&board(SIDE, SIDE - 64));
    assert!(with_no_time < none, "{with_no_time} kB against {none}");
}
