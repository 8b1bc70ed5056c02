//! A game or a search as a series of captioned frames.

use resvg::tiny_skia::Pixmap;
use serde::{Deserialize, Serialize};

use super::canvas::Brush;
use super::sheet::{self, Sheet};
use crate::level::{Cell, Level, Lock, Person, Scenery, Size};
use crate::look::{Art, Mood, Openness, Scene, SearchLook, Stroke, light};
use crate::rules::{Haunting, Moves, Position, Referee};
use crate::solver::{Cancel, Cancelled, Ending, Search};
use crate::words::capitalised;

/// How an export is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    /// The stage that a PNG shows, if it is not the last.
    pub at: Option<usize>,
    /// The whole picture's, within [`Self::SMALLEST`] and [`Self::LARGEST`].
    pub size: Option<Size>,
    /// A GIF's stages a second.
    pub speed: Option<f32>,
    pub is_light: bool,
}

impl Options {
    pub const SMALLEST: Size = Size::new(320, 240);
    pub const LARGEST: Size = Size::new(4096, 4096);
}

/// What an export shows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Subject {
    /// The optimal game, or the search if there is none.
    Solution,
    /// These moves, which are legal.
    Moves(Moves),
    Search,
}

enum Reel {
    Game { positions: Vec<Position>, drawn: usize },
    Search(SearchLook),
}

/// Stages are the positions of a game, or the stages of a search.
pub struct Film<'a> {
    level: &'a Level,
    haunting: Haunting,
    reel: Reel,
    scene: Scene,
    brush: Brush,
    pub options: Options,
    sheet: Sheet,
    board: Pixmap,
    /// The cells that the lanterns were on when the board was last painted.
    lanterns: [Cell; 2],
}

impl<'a> Film<'a> {
    pub fn new(
        level: &'a Level,
        scenery: Scenery,
        subject: Subject,
        options: Options,
        cancel: &Cancel,
    ) -> Result<Self, Cancelled> {
        let haunting = Haunting::of(level);
        let search = Search::among(level, haunting.clone(), cancel);
        let mut scene = Scene::of(level, scenery);
        let moves = match subject {
            Subject::Solution => search.solve()?.map(|solution| solution.moves),
            Subject::Moves(moves) => Some(moves),
            Subject::Search => None,
        };
        let reel = match moves {
            Some(moves) => {
                Reel::Game { positions: Referee { level, haunting: &haunting }.positions(&moves).collect(), drawn: 0 }
            }
            None => Reel::Search(SearchLook::new(level, search.trace()?, &mut scene)),
        };
        let legend = options.is_light.then(|| sheet::meanings(level, matches!(reel, Reel::Search(_))));
        let sheet = Sheet::new(level, scenery, options.size, legend);
        let brush = if options.is_light { Brush::for_print(level.style) } else { Brush::default() };
        Ok(Self {
            level,
            haunting,
            reel,
            scene,
            brush,
            options,
            board: sheet.scale.blank(),
            sheet,
            lanterns: level.starts,
        })
    }

    pub fn last_stage(&self) -> usize {
        match &self.reel {
            Reel::Game { positions, .. } => positions.len() - 1,
            Reel::Search(look) => look.last_stage(),
        }
    }

    /// A frame's width and height.
    pub fn size(&self) -> (u32, u32) {
        (self.sheet.blank.width(), self.sheet.blank.height())
    }

    #[cfg(test)]
    pub fn centre(&self, cell: Cell) -> (i32, i32) {
        let ((left, top), (x, y)) = (self.sheet.origin, self.sheet.scale.centre(cell));
        (left + x, top + y)
    }

    pub fn frame(&mut self, stage: usize) -> Pixmap {
        let (caption, cells, moods) = self.seek(stage);
        for cell in self.lanterns.into_iter().chain(cells) {
            self.scene.touch_around(cell, light::REACH.ceil() as usize);
        }
        self.lanterns = cells;
        self.brush.paint(&mut self.scene, self.sheet.scale, cells, &mut self.board);

        let ((width, _), (left, top)) = (self.size(), self.sheet.origin);
        let mut frame = self.sheet.blank.clone();
        let lines = frame.data_mut().chunks_mut(4 * width as usize).skip(top as usize);
        for (line, board) in lines.zip(self.board.data().chunks(4 * self.board.width() as usize)) {
            line[4 * left as usize..][..board.len()].copy_from_slice(board);
        }
        self.brush.people(&mut frame, self.sheet.scale, (left, top), cells, moods);
        if let Reel::Search(look) = &self.reel
            && let Some(Ending::Met(solution)) = look.ending()
        {
            let (x, y) = self.sheet.scale.centre(solution.meeting);
            self.brush.figure(&mut frame, self.sheet.scale, Art::Heart, (left + x, top + y));
        }
        self.sheet.write_caption(&mut frame, &caption);
        frame
    }

    /// Sets the scene, and gives the caption, and the people's cells and moods.
    fn seek(&mut self, stage: usize) -> (String, [Cell; 2], [Mood; 2]) {
        let (positions, drawn) = match &mut self.reel {
            Reel::Game { positions, drawn } => (positions, drawn),
            Reel::Search(look) => {
                look.seek(stage, &mut self.scene);
                return (look.caption(), self.level.starts, [Mood::Calm; 2]);
            }
        };
        if stage < *drawn {
            self.scene.erase_steps(Stroke::Trail, positions[..=*drawn].iter().copied());
            *drawn = 0;
        }
        self.scene.draw_steps(Stroke::Trail, positions[*drawn..=stage].iter().copied());
        *drawn = stage;
        let position = positions[stage];
        self.scene.haunt(position.turn, position.woken);
        let openness = |lock| Openness::at(position.holds_open(&self.level.board, lock).into());
        self.scene.show_locks(Lock::ALL.map(openness), None);
        let outcome = Referee { level: self.level, haunting: &self.haunting }.outcome(position);
        let mut caption = capitalised(&outcome.describe(position.turn));
        if self.options.at.is_some() && stage > 0 {
            caption += &format!(", after move {stage}");
        }
        (caption, position.cells, Person::BOTH.map(|person| Mood::of(outcome, person)))
    }
}
