//! Undo and redo under any run of edits.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Editor;
use super::arrange::Arrange;
use super::tools::{Mirror, Tool};
use crate::app::game::board::Brushing;
use crate::level::{Direction, Kind};
use crate::solver::tests::boards;
use crate::store::Document;

#[test]
fn any_run_of_edits_undoes_to_the_start_and_redoes_to_the_end() {
    let rng = &mut boards::rng(20);
    for _ in 0..60 {
        let mut editor = Editor::new(Document::copy_of(&boards::small(rng, true)), None);
        let (start, rows) = (editor.draft().clone(), editor.document.rows.clone());
        for _ in 0..25 {
            editor.brush = *Kind::ALL.choose(rng).unwrap();
            editor.tool = *Tool::ALL.choose(rng).unwrap();
            if rng.random_ratio(1, 16) {
                editor.undo();
            }
            let size = editor.draft().size();
            let [cell, to] = [(); 2].map(|()| size.cell(rng.random_range(0..size.area())));
            editor.mirror = *Mirror::ALL.choose(rng).unwrap();
            match rng.random_range(0..6) {
                5 => editor.arrange(*Arrange::ALL.choose(rng).unwrap()),
                0 => editor.resize(*Direction::ALL.choose(rng).unwrap(), rng.random_range(-3..=3_i32) as isize),
                roll => {
                    for stroke in [Brushing::Begin { cell, erase: roll == 1 }, Brushing::To(to), Brushing::End] {
                        editor.stroke(stroke);
                    }
                }
            }
        }
        (0..30).for_each(|_| editor.redo());
        let end = editor.draft().clone();
        (0..30).for_each(|_| editor.undo());
        assert_eq!((editor.draft(), &editor.document.rows), (&start, &rows));
        (0..30).for_each(|_| editor.redo());
        assert_eq!(editor.draft(), &end);
    }
}
