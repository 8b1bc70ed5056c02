//! The analysis on levels small enough to work out by eye.

use super::{Analysis, Note, shape};
use crate::level::{Cell, Kind, Level, Lock, Size};
use crate::solver::tests::boards;
use crate::solver::{Cancel, Search};

fn analyse(text: &str) -> Analysis {
    Cancel::never(|cancel| Analysis::of(&text.parse().unwrap(), cancel))
}

#[test]
fn reports_par_meeting_cells_and_walking_straight() {
    assert_eq!(
        analyse("M.G...").phrases(),
        ["par 1", "par 1 without ghosts", "3 meeting cells", "walking straight wins"]
    );
    assert_eq!(
        analyse("M...........G..Z").phrases(),
        ["unsolvable: G is cut off by the ghosts on turn 2", "par 3 without ghosts"]
    );
    assert!(!analyse("1M.D..G").walking_straight_wins, "M has to turn back for the plate");
    assert!(analyse("M1D.G").walking_straight_wins);
}

#[test]
fn notes_what_changes_nothing() {
    assert_eq!(analyse("ZZ.......M.G").notes, [Note::ChangesNothing(Cell::new(0, 0), Kind::Ghost)]);
    assert_eq!(analyse("Z........M.G").notes, []);
    assert_eq!(analyse("1M.G....D").notes, [Note::ChangesNothing(Cell::new(0, 8), Kind::Door(Lock::Circle))]);
    assert_eq!(analyse("M2G").notes, [Note::LonePlate(Cell::new(0, 1), Kind::Plate(Lock::Triangle))]);
}

#[test]
fn notes_a_leaky_door_an_unwoken_sleeper_and_an_idle_board() {
    let leaky = analyse(".......XXXX\n.XXXXX.XXXX\n.XXXXX.XXXX\nM..D..G...1");
    assert!(leaky.notes.contains(&Note::DoorUnneeded(Cell::new(3, 3), Kind::Door(Lock::Circle))), "{leaky:?}");
    assert_eq!(analyse("S.M..G").notes, [Note::NeverWoken(Cell::new(0, 0))]);
    assert_eq!(analyse("S~.....M..G").notes, [Note::ChangesNothing(Cell::new(0, 1), Kind::Creak)]);
}

#[test]
fn a_shape_survives_turning_and_mirroring_and_nothing_else() {
    let shape = |text: &str| shape(&text.parse::<Level>().unwrap());
    let original = shape("MX..\n.Z.G");
    for same in ["..XM\nG.Z.", ".Z.G\nMX..", "M.\nXZ\n..\n.G", "G.\n..\nZX\n.M"] {
        assert_eq!(shape(same), original, "{same}");
    }
    for other in ["GX..\n.Z.M", "M.X.\n.Z.G", "AX..\n.Z.B"] {
        assert_ne!(shape(other), original, "{other}");
    }
    assert_eq!(shape("X..\nM.G\n..."), shape("...\nM.G\nX.."), "poses that tie on the people");
}

#[test]
fn each_suggestion_gives_the_par_and_the_ideas_that_it_says() {
    use super::suggest::{changes, keep_best, try_changes};
    let rng = &mut boards::rng(71);
    let mut count = 0;
    for _ in 0..40 {
        let level = boards::small(rng, true);
        let mut found = Cancel::never(|cancel| try_changes(&level, 0..changes(&level).len(), cancel));
        keep_best(&mut found, 3);
        let worth = |level: &crate::Level| crate::par(level).map(|par| (crate::ideas(level).unwrap().depth(), par));
        for suggestion in found {
            let mut draft = crate::level::Draft::from(&level);
            draft.set(suggestion.cell, suggestion.kind);
            let changed = draft.to_level().unwrap();
            assert_eq!(
                (crate::par(&changed), crate::ideas(&changed)),
                (Some(suggestion.after.par), Some(suggestion.after.ideas))
            );
            assert!(worth(&changed) > worth(&level));
            count += 1;
        }
    }
    assert!(count > 20, "only {count} were found");
}

#[test]
fn notes_are_those_that_a_full_search_for_each_piece_gives() {
    let rng = &mut boards::rng(72);
    let survey = |level: &Level| Search::run(level, |search| search.survey());
    let (mut spare, mut unneeded, mut needed) = (0, 0, 0);
    for round in 0..400 {
        let level = boards::level(rng, Size::new(12, 9), round % 9, true);
        let Some(own) = survey(&level) else { continue };
        let mut expected = Vec::new();
        for (cell, kind) in level.specials().filter(|(_, kind)| matches!(kind, Kind::Ghost | Kind::Door(_))) {
            if survey(&level.without(|other, _| other == cell)).as_ref() == Some(&own) {
                expected.push(Note::ChangesNothing(cell, kind));
                spare += 1;
            } else if kind != Kind::Ghost
                && crate::par(&level.with_walls_for(|other, _| other == cell)) == Some(own.par)
            {
                expected.push(Note::DoorUnneeded(cell, kind));
                unneeded += 1;
            } else {
                needed += 1;
            }
        }
        assert_eq!(Cancel::never(|cancel| super::idle::notes(&level, &own, cancel)), expected, "round {round}");
    }
    assert!(spare.min(unneeded).min(needed) > 20, "{spare}, {unneeded} and {needed}");
}
