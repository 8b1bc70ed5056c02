//! Paints a scene into pixels.

use std::collections::HashMap;

use resvg::tiny_skia::{Pixmap, PixmapPaint, Transform};

use crate::level::{Cell, Level, Person, Size};
use crate::look::{Art, Atlas, Detail, Mood, Scene, blend};
use crate::rules::Wakings;

/// A figure is never drawn smaller than this, so that it can be found on a large board.
const SMALLEST_FIGURE: u32 = 18;

/// Draws boards at one scale, and keeps the art that it has drawn for it.
pub struct Brush {
    /// Tiles, unless cells are flat colours.
    atlas: Option<Atlas>,
    /// Each square of `cells` a side takes `pixels` a side.
    cells: usize,
    pixels: usize,
    figures: HashMap<Art, Pixmap>,
}

impl Brush {
    /// The cells and pixels a square at the largest scale at which a board fits in `room`.
    fn scale(board: Size, room: Size, largest_cell: usize) -> (usize, usize) {
        let scale = (room.width as f32 / board.width as f32)
            .min(room.height as f32 / board.height as f32)
            .min(largest_cell as f32);
        match Detail::at(scale) {
            Detail::Tiles(side) => (1, side as usize),
            Detail::Colours(cells) => (cells, ((scale * cells as f32) as usize).max(1)),
        }
    }

    pub fn fitting(board: Size, room: Size, largest_cell: usize) -> Self {
        let (cells, pixels) = Self::scale(board, room, largest_cell);
        let has_tiles = cells == 1 && pixels as f32 >= Detail::SMALLEST_TILE;
        Self { atlas: has_tiles.then(|| Atlas::new(pixels as u32)), cells, pixels, figures: HashMap::new() }
    }

    pub fn blank(&self, board: Size) -> Pixmap {
        let side = |cells: usize| (cells.div_ceil(self.cells) * self.pixels) as u32;
        Pixmap::new(side(board.width), side(board.height)).expect("a board has cells")
    }

    /// Repaints the chunks that have changed since they were last painted.
    pub fn paint(&self, scene: &mut Scene, pixmap: &mut Pixmap) {
        let width = pixmap.width() as usize;
        let pixels = pixmap.data_mut().as_chunks_mut::<4>().0;
        for chunk in scene.chunks().cells() {
            if !scene.take_change(chunk) {
                continue;
            }
            let (corner, size) = scene.chunk(chunk);
            for cell in size.cells_from(corner, self.cells) {
                let first =
                    (usize::from(cell.row) / self.cells * width + usize::from(cell.col) / self.cells) * self.pixels;
                let starts = || (0..self.pixels).map(|line| first + line * width);
                let Some(atlas) = &self.atlas else {
                    let colour = scene.colour(cell, self.cells);
                    for start in starts() {
                        pixels[start..][..self.pixels].fill(colour);
                    }
                    continue;
                };
                for tile in scene.tiles(cell) {
                    for (start, line) in starts().zip(atlas.tile(tile).chunks(atlas.side)) {
                        for (under, &over) in pixels[start..].iter_mut().zip(line) {
                            *under = blend(*under, over);
                        }
                    }
                }
            }
        }
    }

    /// The middle of a cell, in pixels from the board's top left.
    pub fn centre(&self, cell: Cell) -> (i32, i32) {
        let along = |at: u16| ((2 * usize::from(at) + 1) * self.pixels / (2 * self.cells)) as i32;
        (along(cell.col), along(cell.row))
    }

    pub fn figure(&mut self, pixmap: &mut Pixmap, art: Art, (x, y): (i32, i32)) {
        let figure = self.figures.entry(art).or_insert_with(|| art.draw((self.pixels as u32).max(SMALLEST_FIGURE)));
        let half = figure.width() as i32 / 2;
        pixmap.draw_pixmap(x - half, y - half, figure.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
    }

    /// Draws the two people on a board whose top left is at `origin`: side by side if they share a cell.
    pub fn people(&mut self, pixmap: &mut Pixmap, origin: (i32, i32), cells: [Cell; 2], moods: [Mood; 2]) {
        let apart = if cells[0] == cells[1] { (self.pixels as i32).max(SMALLEST_FIGURE as i32) / 4 } else { 0 };
        for person in Person::BOTH {
            let (x, y) = self.centre(cells[person]);
            let aside = if person == Person::M { -apart } else { apart };
            self.figure(pixmap, Art::Person(person, moods[person]), (origin.0 + x + aside, origin.1 + y));
        }
    }
}

/// Draws small pictures of levels.
#[derive(Default)]
pub struct Thumbnailer {
    brushes: HashMap<(usize, usize), Brush>,
}

impl Thumbnailer {
    /// The width and the height of a board's picture in `room`.
    pub fn size(board: Size, room: Size) -> Size {
        let (cells, pixels) = Brush::scale(board, room, room.height / 3);
        Size::new(board.width.div_ceil(cells) * pixels, board.height.div_ceil(cells) * pixels)
    }

    /// The level on its first turn, as large as fits in `room`.
    pub fn draw(&mut self, level: &Level, room: Size) -> Pixmap {
        /// Resizing a window goes through many scales.
        const MOST_BRUSHES: usize = 24;
        if self.brushes.len() > MOST_BRUSHES {
            self.brushes.clear();
        }
        let (size, largest) = (level.size(), room.height / 3);
        let scale = Brush::scale(size, room, largest);
        let brush = self.brushes.entry(scale).or_insert_with(|| Brush::fitting(size, room, largest));
        let mut scene = Scene::of(level);
        let mut pixmap = brush.blank(size);

        scene.haunt(1, Wakings::default());
        brush.paint(&mut scene, &mut pixmap);
        brush.people(&mut pixmap, (0, 0), level.starts, [Mood::Calm; 2]);
        pixmap
    }
}
