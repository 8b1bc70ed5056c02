//! Nothing stored is lost: not to another copy, a damaged file or a failed write.

use std::{fs, io};

use super::{Document, DraftSlot, Home, Medal, Progress, SaveError, Stored, write_atomically};
use crate::level::{Cell, Fingerprint, Kind, Level};

fn fingerprint(length: usize) -> Fingerprint {
    format!("M{}G", ".".repeat(length)).parse::<Level>().unwrap().fingerprint()
}

#[test]
fn two_copies_keep_each_others_progress() {
    let home = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for copy in 0..2 {
            let stored = Stored::<Progress>::new(home.path());
            scope.spawn(move || {
                (0..20).for_each(|level| {
                    stored.update(|progress| progress.win(fingerprint(2 * level + copy), Medal::Met, 9, "R")).unwrap()
                })
            });
        }
    });
    let progress = Stored::<Progress>::new(home.path()).load().0;
    assert!((0..40).all(|level| progress.medal(fingerprint(level)) == Some(Medal::Met)));
}

#[test]
fn only_a_better_game_replaces_the_best() {
    let mut progress = Progress::default();
    for (medal, turn, moves) in [(Medal::Met, 9, "slow"), (Medal::Unaided, 5, "best"), (Medal::AtPar, 5, "aid")] {
        progress.win(fingerprint(0), medal, turn, moves);
    }
    progress.pause(fingerprint(0), "R", true);
    assert_eq!(progress.record(fingerprint(0)).unwrap().best.as_ref().unwrap().moves, "best");
}

#[test]
fn a_damaged_or_newer_file_is_left_alone() {
    for (text, why) in [
        ("(version: 1, content: (lev", "damaged"),
        ("", "damaged"),
        ("(version: 2, content: (extra: Future(1)))", "newer"),
    ] {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("progress.ron"), text).unwrap();
        let stored = Stored::<Progress>::new(home.path());
        stored.update(|progress| progress.win(fingerprint(0), Medal::Met, 1, "R")).unwrap();
        let (progress, notice) = stored.load();
        assert!(notice.unwrap().contains(why) && progress.medal(fingerprint(0)).is_some());
        assert_eq!(fs::read_to_string(home.path().join("progress.ron")).unwrap(), text);
    }
}

#[test]
fn the_first_released_progress_and_draft_still_open() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("drafts")).unwrap();
    fs::write(home.path().join("progress.ron"), include_str!("../../tests/fixtures/progress-1.ron")).unwrap();
    fs::write(home.path().join("drafts/1.ron"), include_str!("../../tests/fixtures/draft-1.ron")).unwrap();
    let (progress, notice) = Stored::<Progress>::new(home.path()).load();
    let record = progress.record("XZ..X\nM.G..".parse::<Level>().unwrap().fingerprint()).unwrap();
    assert_eq!(
        (notice, record.unfinished.as_str(), record.hinted, record.best.as_ref().unwrap().medal),
        (None, "R", true, Medal::AtPar)
    );
    assert_eq!((progress.packs.len(), progress.last.unwrap().level), (1, 3));

    let (_slot, recovery) = DraftSlot::abandoned(&Home::at(home.path())).unwrap();
    assert!(DraftSlot::abandoned(&Home::at(home.path())).is_none(), "a draft whose editor lives is not offered");
    let path = home.path().join("saved.ron");
    Document::recover(recovery).unwrap().save(&path, false).unwrap();
    assert_eq!(
        fs::read_to_string(path).unwrap(),
        "\u{feff}// Kept.\nLevel(name: \"Draft\", map: [\"...\", \"M#G\"])\n"
    );
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, "old").unwrap();
    let fail = |file: &mut dyn io::Write| file.write_all(&[0; 100_000]).and(Err(io::ErrorKind::StorageFull.into()));
    assert!(write_atomically(&path, fail).is_err() && write_atomically(&folder.path().join("new"), fail).is_err());
    assert!(write_atomically(folder.path(), |_| Ok(())).is_err());
    assert_eq!((fs::read_to_string(&path).unwrap().as_str(), fs::read_dir(&folder).unwrap().count()), ("old", 1));
}

#[test]
fn a_file_with_many_boards_is_never_the_one_saved_to() {
    let folder = tempfile::tempdir().unwrap();
    let (one, many) = (folder.path().join("one.txt"), folder.path().join("many.txt"));
    fs::write(&one, "M.G").unwrap();
    fs::write(&many, "2\n1 2\nMG\n1 2\nMG").unwrap();
    let mut document = Document::open(&one).unwrap();
    assert!(document.path.is_none() && Document::open(&many).is_err());
    assert!(matches!(document.save(&many, false), Err(SaveError::Conflict)));
}

#[cfg(unix)]
#[test]
fn saving_through_a_link_changes_its_target() {
    let folder = tempfile::tempdir().unwrap();
    let (target, link) = (folder.path().join("target.ron"), folder.path().join("link.ron"));
    fs::write(&target, "(map: [\"M.G\"])").unwrap();
    std::os::unix::fs::symlink(&target, &link).unwrap();
    let mut document = Document::open(&link).unwrap();
    document.draft.set(Cell::new(0, 1), Kind::Wall);
    document.save(&link, false).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), "(map: [\"MXG\"])");
    fs::remove_file(&target).unwrap();
    document.save(&link, false).unwrap();
    assert!(link.is_symlink() && target.exists());
}
