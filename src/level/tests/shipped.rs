//! The levels that come with the game.

use std::collections::HashSet;

use crate::analysis::{Analysis, Note, shape};
use crate::level::{Direction, Kind, Level, Person, builtin};
use crate::rules::{Haunting, Move, Outcome, Position, Referee};
use crate::solver::{Cancel, IDEAS_SIDE, par};

fn analyse(level: &Level) -> Analysis {
    Cancel::never(|cancel| Analysis::of(level, cancel))
}

#[test]
fn every_level_is_solvable_free_of_notes_and_unlike_the_rest() {
    let (mut shapes, mut names) = (HashSet::new(), HashSet::new());
    for pack in builtin::packs() {
        assert!(!pack.entries.is_empty(), "{}", pack.title);
        for level in pack.entries.into_iter().map(|entry| entry.level.unwrap()) {
            let analysis = analyse(&level);
            // These two have a door that the best game does without. A new map would lose their players' progress.
            let has_spare_door = ["Airlock", "Daybreak"].contains(&level.about.name.as_str());
            let is_clean =
                matches!((&analysis.notes[..], has_spare_door), ([], false) | ([Note::DoorUnneeded(..)], true));
            assert!(analysis.ideas.is_some() || level.size().longest_side() > IDEAS_SIDE, "{}", level.about.name);
            assert!(analysis.survey.is_ok() && is_clean, "{}: {analysis:?}", level.about.name);
            assert!(
                shapes.insert(shape(&level)) && names.insert(level.about.name.clone()),
                "{} is there twice",
                level.about.name
            );
        }
    }
}

#[test]
fn the_campaign_has_its_shape() {
    let campaign = builtin::campaign();
    let chapters: Vec<_> = campaign.entries.chunk_by(|a, b| a.chapter == b.chapter).map(<[_]>::len).collect();
    assert_eq!(chapters, [8; 6]);
    let levels: Vec<_> = (0..48).map(|index| campaign.level(index).unwrap()).collect();
    let is_raised =
        |level: &Level| par(level) > par(&level.without(|_, kind| matches!(kind, Kind::Ghost | Kind::Door(_))));
    assert!(levels.iter().filter(|level| is_raised(level)).count() >= 36);
    assert!(levels.iter().filter(|level| level.board.has_doors()).count() >= 14);
    assert!(levels.iter().all(|level| level.size().width <= 21 && level.size().height <= 13));
    assert_eq!([0, 1].map(|index| levels[index].board.ghosts().len()), [0, 1]);
    assert!(wins_by_steps_alone(levels[1]) && !wins_by_steps_alone(levels[2]), "level 3 needs Space");
    assert!(!analyse(levels[4]).walking_straight_wins);
}

/// For a level whose ghosts end every game.
fn wins_by_steps_alone(level: &Level) -> bool {
    let referee = Referee { level, haunting: &Haunting::of(level) };
    let (mut stack, mut seen) = (vec![Position::start(level)], HashSet::new());
    while let Some(position) = stack.pop() {
        if referee.outcome(position) == Outcome::Met {
            return true;
        }
        let steps = Person::BOTH.into_iter().flat_map(|person| Direction::ALL.map(|way| Move::Step(person, way)));
        stack.extend(steps.filter_map(|step| referee.play(position, step).ok()).filter(|&next| seen.insert(next)));
    }
    false
}
