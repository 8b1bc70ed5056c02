//! The levels that come with the game.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use crate::analysis::{Analysis, Note, shape};
use crate::level::{Cell, Direction, Draft, Kind, Level, Pack, PackEntry, Person, Size, builtin};
use crate::rules::{Haunting, Ideas, Move, Outcome, Position, Referee};
use crate::solver::{Cancel, IDEAS_SIDE, ideas, par};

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

fn campaign_levels() -> Vec<Arc<Level>> {
    builtin::campaign().entries.into_iter().map(|entry| entry.level.unwrap()).collect()
}

/// Those that the first release did not have.
fn new_levels() -> Vec<Arc<Level>> {
    let released = Pack::from_text(include_str!("../../../tests/fixtures/campaign-1.txt"));
    let is_new =
        |level: &Arc<Level>| released.entries.iter().all(|entry| entry.fingerprint != Some(level.fingerprint()));
    campaign_levels().into_iter().filter(is_new).collect()
}

#[test]
fn the_campaign_has_its_shape() {
    let campaign = builtin::campaign();
    let counts = |chapter: &[PackEntry]| (chapter.len(), chapter.iter().filter(|entry| entry.is_optional).count());
    let chapters: Vec<_> = campaign.entries.chunk_by(|a, b| a.chapter == b.chapter).map(counts).collect();
    assert_eq!(chapters, [(10, 2); 6]);
    let levels = campaign_levels();
    assert_eq!([0, 1].map(|index| levels[index].board.ghosts().len()), [0, 1]);
    assert!(wins_by_steps_alone(&levels[1]) && !wins_by_steps_alone(&levels[2]), "level 3 needs Space");
    assert!(!analyse(&levels[4]).walking_straight_wins);

    let first_door = levels.iter().position(|level| level.board.has_doors()).unwrap();
    let first_sleeper = levels.iter().position(|level| !level.board.sleepers().is_empty()).unwrap();
    assert!(first_door < 9 && first_sleeper < 21);
    assert!([first_door, first_sleeper].iter().all(|&index| levels[index].size().area() < 40));
    let pieces: HashSet<_> = levels[59].piece_kinds().collect();
    assert_eq!((pieces.len(), campaign.entries[59].is_optional), (9, false), "ghost, sleeper, board and three locks");
}

#[test]
fn the_campaign_is_varied_and_deep() {
    let all: Vec<_> = campaign_levels().iter().map(|level| ideas(level).unwrap()).collect();
    let mut uses = HashMap::<Ideas, usize>::new();
    for &set in &all {
        *uses.entry(set).or_default() += 1;
    }
    let as_deep_as = |depth| all.iter().filter(|set| set.depth() >= depth).count();
    assert!(uses.len() >= 42 && uses.values().all(|&count| count <= 3), "{uses:?}");
    assert!(as_deep_as(5) >= 20 && as_deep_as(7) >= 6, "{} and {}", as_deep_as(5), as_deep_as(7));
}

/// Each group of walls that touch side to side.
fn stretches_of_wall(draft: &Draft) -> Vec<Vec<Cell>> {
    let mut left: BTreeSet<_> = draft.find(Kind::Wall).collect();
    let mut stretches = Vec::new();
    while let Some(first) = left.pop_first() {
        let (mut stretch, mut waiting) = (Vec::new(), vec![first]);
        while let Some(cell) = waiting.pop() {
            stretch.push(cell);
            waiting.extend(draft.size().neighbours(cell).filter(|next| left.remove(next)));
        }
        stretches.push(stretch);
    }
    stretches
}

/// A stretch that holds a corner of the board gives the place its outline. Any other has to matter.
#[test]
fn new_levels_are_small_and_no_stretch_of_wall_is_idle() {
    for level in new_levels() {
        let (draft, Size { width, height }) = (Draft::from(&*level), level.size());
        assert!(width <= 15 && height <= 11, "{}", level.about.name);
        let corners = [0, height - 1].map(|row| [0, width - 1].map(|col| Cell::new(row, col)));
        for stretch in stretches_of_wall(&draft) {
            if stretch.iter().any(|cell| corners.as_flattened().contains(cell)) {
                continue;
            }
            let mut opened = draft.clone();
            for &cell in &stretch {
                opened.set(cell, Kind::Floor);
            }
            let opened = opened.to_level().unwrap();
            let matters = par(&opened) != par(&level) || ideas(&opened) != ideas(&level);
            assert!(matters, "{}: the wall at {}", level.about.name, stretch[0]);
        }
    }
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
