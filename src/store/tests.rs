//! Nothing stored is lost: not to another copy, a damaged file or a failed write.

use std::collections::BTreeMap;
use std::{fs, io};

use super::{Best, Document, DraftSlot, Home, Medal, Record, Resume, SaveError, Shelf, Stored, keep_pasted};
use crate::disk::write_atomically;
use crate::generate::Difficulty;
use crate::level::{Level, Pack, limits};

fn won(medal: Medal, turn: u32, moves: &str) -> Record {
    Record::won(Best { medal, turn, moves: moves.into() })
}

#[test]
fn two_copies_keep_each_others_progress() {
    let home = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for (copy, medal) in [Medal::Unaided, Medal::Met].into_iter().enumerate() {
            let home = home.path();
            scope.spawn(move || {
                for level in 0..20 {
                    let pack = format!("{copy} {level}").into();
                    Stored::<Shelf>::new(home).update(|shelf| shelf.packs.push(pack)).unwrap();
                    let file = Record::file(home, &format!("{level:016x}"));
                    file.update(|record| record.absorb(won(medal, 9, "R"))).unwrap();
                }
            });
        }
    });
    let mut records = BTreeMap::new();
    assert_eq!(Record::load_all(home.path(), &mut records), None);
    assert_eq!(Vec::from_iter(records.into_values()), vec![won(Medal::Unaided, 9, "R"); 20]);
    assert_eq!(Stored::<Shelf>::new(home.path()).load().0.packs.len(), 40);
}

#[test]
fn only_a_better_game_replaces_the_best() {
    let mut record = Record::default();
    for (medal, turn, moves) in [(Medal::Met, 9, "slow"), (Medal::Unaided, 5, "best"), (Medal::AtPar, 5, "aid")] {
        record.absorb(won(medal, turn, moves));
    }
    record.absorb(Record::paused("R".into(), true));
    assert_eq!((record.best.unwrap().moves.as_str(), record.unfinished.as_str()), ("best", "R"));
}

#[test]
fn a_stored_file_of_any_size_is_read_again() {
    let home = tempfile::tempdir().unwrap();
    let text = format!("(version: 1, content: (packs: [\"kept\"])) // {}\n", " ".repeat(limits::BYTES));
    fs::write(home.path().join("progress.ron"), text).unwrap();
    let (shelf, trouble) = Stored::<Shelf>::new(home.path()).load();
    assert_eq!((shelf.packs.len(), trouble), (1, None));
}

#[test]
fn a_pasted_pack_gets_one_file_and_replaces_none() {
    let folder = tempfile::tempdir().unwrap();
    let keep = |map: &str| {
        let pack = Pack::from_text(&format!("Level(name: \"../x\", map: [{map:?}])"));
        let path = keep_pasted(&Home::at(folder.path()), &pack).unwrap();
        assert_eq!(Pack::open(&path).level(0), pack.level(0));
        path.file_name().unwrap().to_string_lossy().into_owned()
    };
    assert_eq!(["MG", "M.G", "MG"].map(keep), ["x.txt", "x 2.txt", "x.txt"]);
}

#[test]
fn the_first_record_and_endless_run_still_open() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("records")).unwrap();
    fs::write(home.path().join("records/8d148ece88f04cb4.ron"), include_str!("../../tests/fixtures/record-1.ron"))
        .unwrap();
    fs::write(home.path().join("continue.ron"), include_str!("../../tests/fixtures/continue-1.ron")).unwrap();
    let mut records = BTreeMap::new();
    assert_eq!(Record::load_all(home.path(), &mut records), None);
    assert_eq!(
        records["8d148ece88f04cb4"],
        Record { unfinished: "R".into(), hinted: true, ..won(Medal::AtPar, 1, "RR") }
    );
    let (resume, trouble) = Stored::<Resume>::new(home.path()).load();
    let run = resume.endless.unwrap();
    assert_eq!((trouble, resume.in_endless, resume.level.unwrap().level), (None, true, 3));
    assert_eq!(
        (run.difficulty, run.doors, run.number, run.record.unfinished.as_str()),
        (Difficulty::Hard, true, 4, "R")
    );
    assert!(run.code.parse::<Level>().is_ok());
}

#[test]
fn the_first_record_of_a_daily_puzzle_still_opens() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("records")).unwrap();
    let stored = include_str!("../../tests/fixtures/records-by-date-1/2027-01-03.ron");
    fs::write(home.path().join("records/2027-01-03.ron"), stored).unwrap();
    let mut records = BTreeMap::new();
    assert_eq!(Record::load_all(home.path(), &mut records), None);
    assert_eq!(records["2027-01-03"], won(Medal::Unaided, 2, "RRRl RRRl"));
}

#[test]
fn a_bookmark_with_a_name_still_opens() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("continue.ron"), include_str!("../../tests/fixtures/continue-2.ron")).unwrap();
    let (resume, trouble) = Stored::<Resume>::new(home.path()).load();
    assert_eq!((trouble, resume.level.unwrap().built_in_name()), (None, Some("Quiet, please")));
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
        let stored = Stored::<Shelf>::new(home.path());
        stored.update(|progress| progress.packs.push("kept".into())).unwrap();
        let (progress, notice) = stored.load();
        assert!(notice.unwrap().contains(why) && progress.packs.len() == 1);
        assert_eq!(fs::read_to_string(home.path().join("progress.ron")).unwrap(), text);
    }
}

#[test]
fn the_first_released_progress_and_draft_still_open() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("drafts")).unwrap();
    fs::write(home.path().join("progress.ron"), include_str!("../../tests/fixtures/progress-1.ron")).unwrap();
    fs::write(home.path().join("drafts/1.ron"), include_str!("../../tests/fixtures/draft-1.ron")).unwrap();
    let (progress, notice) = Stored::<Shelf>::new(home.path()).load();
    let record = &progress.levels[&"XZ..X\nM.G..".parse::<Level>().unwrap().fingerprint().to_string()];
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
    std::assert_matches!(document.save(&many, false), Err(SaveError::Conflict));
}

#[cfg(unix)]
#[test]
fn saving_through_a_link_changes_its_target() {
    let folder = tempfile::tempdir().unwrap();
    let (target, link) = (folder.path().join("target.ron"), folder.path().join("link.ron"));
    fs::write(&target, "(map: [\"M.G\"])").unwrap();
    std::os::unix::fs::symlink(&target, &link).unwrap();
    let mut document = Document::open(&link).unwrap();
    document.draft.set(crate::Cell::new(0, 1), crate::Kind::Wall);
    document.save(&link, false).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), "(map: [\"MXG\"])");
    fs::remove_file(&target).unwrap();
    document.save(&link, false).unwrap();
    assert!(link.is_symlink() && target.exists());
}

#[test]
fn both_versions_of_a_draft_say_the_same_of_its_rows() {
    let rows = |text: &str| Document::recover(super::stored::decode(text.as_bytes()).unwrap()).unwrap().rows;
    assert_eq!(
        rows(include_str!("../../tests/fixtures/draft-1.ron")),
        rows(include_str!("../../tests/fixtures/draft-2.ron"))
    );
}
