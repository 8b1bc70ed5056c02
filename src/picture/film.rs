//! A game or a search as a series of captioned frames.

use resvg::tiny_skia::Pixmap;
use serde::{Deserialize, Serialize};

use super::canvas::{Brush, Scale};
use crate::level::{Cell, Level, Lock, Person, Scenery, Size, printable};
use crate::look::{Art, Backdrop, Lettering, Mood, Openness, Scene, SearchLook, Stroke, blend, light, palette};
use crate::rules::{Haunting, Moves, Position, Referee};
use crate::solver::{Cancel, Cancelled, Ending, Search};
use crate::words::capitalised;

/// The most room that a board takes, and the largest cell, in pixels.
const ROOM: Size = Size::new(1280, 1024);
const LARGEST_CELL: usize = 44;
const MARGIN: u32 = 20;
const HEADER: u32 = 62;
/// Enough for a caption.
const NARROWEST: u32 = 460;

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
    scale: Scale,
    board: Pixmap,
    /// The cells that the lanterns were on when the board was last painted.
    lanterns: [Cell; 2],
    /// What every frame has behind the board and the words.
    backdrop: Pixmap,
}

impl<'a> Film<'a> {
    pub fn new(level: &'a Level, scenery: Scenery, subject: Subject, cancel: &Cancel) -> Result<Self, Cancelled> {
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
        let scale = Scale::fitting(level.size(), ROOM, LARGEST_CELL);
        let board = scale.blank();
        let (width, height) = ((board.width() + 2 * MARGIN).max(NARROWEST), HEADER + board.height() + MARGIN);
        let mut backdrop = Backdrop::Night(scenery).draw(width, height);
        // It is darkened, so that the words stand out.
        for pixel in backdrop.data_mut().as_chunks_mut().0 {
            *pixel = blend(*pixel, [0, 0, 0, 130]);
        }
        Ok(Self {
            level,
            haunting,
            reel,
            scene,
            brush: Brush::default(),
            scale,
            board,
            lanterns: level.starts,
            backdrop,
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
        (self.backdrop.width(), self.backdrop.height())
    }

    /// Where the board's top left is in a frame.
    pub fn origin(&self) -> (i32, i32) {
        (((self.size().0 - self.board.width()) / 2) as i32, HEADER as i32)
    }

    #[cfg(test)]
    pub fn centre(&self, cell: Cell) -> (i32, i32) {
        let ((left, top), (x, y)) = (self.origin(), self.scale.centre(cell));
        (left + x, top + y)
    }

    pub fn frame(&mut self, stage: usize) -> Pixmap {
        let (caption, cells, moods) = self.seek(stage);
        for cell in self.lanterns.into_iter().chain(cells) {
            self.scene.touch_around(cell, light::REACH.ceil() as usize);
        }
        self.lanterns = cells;
        self.brush.paint(&mut self.scene, self.scale, cells, &mut self.board);

        let ((width, _), (left, top)) = (self.size(), self.origin());
        let mut frame = self.backdrop.clone();
        let lines = frame.data_mut().chunks_mut(4 * width as usize).skip(top as usize);
        for (line, board) in lines.zip(self.board.data().chunks(4 * self.board.width() as usize)) {
            line[4 * left as usize..][..board.len()].copy_from_slice(board);
        }
        self.brush.people(&mut frame, self.scale, (left, top), cells, moods);
        if let Reel::Search(look) = &self.reel
            && let Some(Ending::Met(solution)) = look.ending()
        {
            let (x, y) = self.scale.centre(solution.meeting);
            self.brush.figure(&mut frame, self.scale, Art::Heart, (left + x, top + y));
        }
        let name = printable(&self.level.about.name);
        for (text, lettering, baseline, colour) in [
            (&*name, Lettering::new(23.0, 700.0), 28.0, palette::TEXT),
            (&caption, Lettering::new(18.0, 450.0), 50.0, palette::MUTED),
        ] {
            lettering.write(
                &mut frame,
                &lettering.fit(text, (width - 2 * MARGIN) as f32),
                MARGIN as f32,
                baseline,
                colour,
            );
        }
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
        let caption = capitalised(&outcome.describe(position.turn));
        (caption, position.cells, Person::BOTH.map(|person| Mood::of(outcome, person)))
    }
}
