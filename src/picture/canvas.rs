//! Paints a scene into pixels.

use std::collections::HashMap;

use resvg::tiny_skia::{Pixmap, PixmapPaint, Transform};

use crate::level::{Cell, Level, Person, Scenery, Size, Style};
use crate::look::{Art, Atlas, Detail, Layout, Mood, Pixel, RIM, Scene, Tile, blend, light, print};
use crate::rules::Wakings;

/// A figure is never drawn smaller than this, so that it can be found on a large board.
const SMALLEST_FIGURE: u32 = 18;

/// How large a board is drawn.
#[derive(Clone, Copy)]
pub struct Scale {
    layout: Layout,
    /// Pixels a square's side.
    pixels: usize,
}

impl Scale {
    /// The largest at which a board fits in `room`.
    pub fn fitting(board: Size, room: Size, largest_cell: usize) -> Self {
        let along = |room: usize, cells: usize| room as f32 / (cells as f32 + 2.0 * RIM);
        let scale = along(room.width, board.width).min(along(room.height, board.height)).min(largest_cell as f32);
        let layout = Layout::new(board, Detail::at(scale));
        Self { layout, pixels: ((scale * layout.cells as f32) as usize).max(1) }
    }

    /// The pixels that a cell takes.
    pub fn cell(self) -> f32 {
        self.pixels as f32 / self.layout.cells as f32
    }

    /// How many pixels of the rim are cut off at each edge.
    fn cut(self) -> usize {
        self.layout.rim * (self.pixels - (self.pixels as f32 * RIM) as usize)
    }

    /// The picture's size in pixels.
    pub fn size(self) -> Size {
        let squares = self.layout.size();
        Size::new(squares.width * self.pixels - 2 * self.cut(), squares.height * self.pixels - 2 * self.cut())
    }

    pub fn blank(self) -> Pixmap {
        Pixmap::new(self.size().width as u32, self.size().height as u32).expect("a board has cells")
    }

    /// The middle of a cell, in pixels from the picture's top left.
    pub fn centre(self, cell: Cell) -> (i32, i32) {
        let first = self.layout.rim * self.pixels - self.cut();
        let along = |at: u16| (first + (2 * usize::from(at) + 1) * self.pixels / (2 * self.layout.cells)) as i32;
        (along(cell.col), along(cell.row))
    }
}

/// Draws boards, and keeps the art that it has drawn for them.
#[derive(Default)]
pub struct Brush {
    /// In the light look: the letters that the two are known by.
    printed: Option<Style>,
    /// That look from afar.
    printed_colours: Option<Atlas>,
    /// Each by its side in pixels.
    atlases: HashMap<(Scenery, usize), Atlas>,
    figures: HashMap<(Art, u32), Pixmap>,
}

impl Brush {
    pub fn for_print(style: Style) -> Self {
        Self { printed: Some(style), ..Self::default() }
    }

    /// Repaints the chunks that have changed since they were last painted, by the lanterns of people on these cells.
    pub fn paint(&mut self, scene: &mut Scene, scale: Scale, people: [Cell; 2], pixmap: &mut Pixmap) {
        let Scale { layout, pixels: side, .. } = scale;
        let scenery = scene.scenery();
        let is_printed = self.printed.is_some();
        let draw_tiles = || if is_printed { Atlas::for_print(side as u32) } else { Atlas::new(scenery, side as u32) };
        let atlas = match (layout.has_tiles, is_printed) {
            (true, _) => &*self.atlases.entry((scenery, side)).or_insert_with(draw_tiles),
            (false, true) => &*self.printed_colours.get_or_insert_with(Atlas::colours_for_print),
            (false, false) => Atlas::colours(scenery),
        };

        let mut pixels = vec![[0; 4]; side * side];
        for chunk in scene.chunks().cells() {
            if !scene.take_change(chunk) {
                continue;
            }
            let (corner, size) = scene.chunk(chunk);
            let (first, squares) = layout.squares_for(corner, size);
            for square in squares.cells_from(first) {
                match (layout.has_tiles, is_printed) {
                    (true, false) => compose(scene, atlas, layout, square, people, &mut pixels),
                    (true, true) => {
                        scene.tiles(layout.cell(square)).into_iter().for_each(|tile| lay(&mut pixels, atlas, tile))
                    }
                    (false, _) => pixels.fill(scene.colour(layout.cell(square), layout.cells, atlas)),
                }

                put_square(&pixels, square, scale, pixmap);
            }
        }
    }

    pub fn figure(&mut self, pixmap: &mut Pixmap, scale: Scale, art: Art, (x, y): (i32, i32)) {
        let side = (scale.pixels as u32).max(SMALLEST_FIGURE);
        let figure = self.figures.entry((art, side)).or_insert_with(|| match (self.printed, art) {
            (None, _) => art.draw(side),
            (Some(style), Art::Person(person, _)) => print::person(person, style, side),
            (Some(_), _) => print::draw(art, side),
        });
        let half = figure.width() as i32 / 2;
        pixmap.draw_pixmap(x - half, y - half, figure.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
    }

    /// Draws the two people on a board whose top left is at `origin`: side by side if they share a cell.
    pub fn people(
        &mut self,
        pixmap: &mut Pixmap,
        scale: Scale,
        origin: (i32, i32),
        cells: [Cell; 2],
        moods: [Mood; 2],
    ) {
        let apart = if cells[0] == cells[1] { (scale.pixels as i32).max(SMALLEST_FIGURE as i32) / 4 } else { 0 };
        for person in Person::BOTH {
            let (x, y) = scale.centre(cells[person]);
            let aside = if person == Person::M { -apart } else { apart };
            self.figure(pixmap, scale, Art::person(person, moods[person]), (origin.0 + x + aside, origin.1 + y));
        }
    }

    /// How large a board's thumbnail is in `room`.
    pub fn thumbnail_scale(board: Size, room: Size) -> Scale {
        Scale::fitting(board, room, room.height / 4)
    }

    /// The level on its first turn, as large as fits in `room`.
    pub fn thumbnail(&mut self, level: &Level, scenery: Scenery, room: Size) -> Pixmap {
        /// Resizing a window goes through many scales.
        const MOST_ATLASES: usize = 24;
        if self.atlases.len() > MOST_ATLASES {
            *self = Self::default();
        }
        let scale = Self::thumbnail_scale(level.size(), room);
        let mut scene = Scene::of(level, scenery);
        let mut pixmap = scale.blank();
        scene.haunt(1, Wakings::default());
        self.paint(&mut scene, scale, level.starts, &mut pixmap);
        self.people(&mut pixmap, scale, (0, 0), level.starts, [Mood::Calm; 2]);
        pixmap
    }
}

fn lay(pixels: &mut [Pixel], atlas: &Atlas, tile: Tile) {
    for (under, &over) in pixels.iter_mut().zip(atlas.tile(tile)) {
        *under = blend(*under, over);
    }
}

/// Lays a square's tiles on each other, as the board's shader does at rest.
fn compose(scene: &Scene, atlas: &Atlas, layout: Layout, square: Cell, people: [Cell; 2], pixels: &mut [Pixel]) {
    let side = atlas.side;
    // Places are in squares, from the layout's top left.
    let corner = [square.col, square.row].map(f32::from);
    let place =
        |at: usize| [corner[0] + (at % side) as f32 / side as f32, corner[1] + (at / side) as f32 / side as f32];
    let lanterns = people.map(|cell| [cell.col, cell.row].map(|along| f32::from(along) + layout.rim as f32 + 0.5));
    let is_near = |[x, y]: [f32; 2]| (x - corner[0] - 0.5).hypot(y - corner[1] - 0.5) < light::REACH + 1.0;

    let tiles = scene.tiles(layout.cell(square));
    let (ground, rest) = tiles.split_at(tiles.partition_point(|&tile| tile < Tile::FIRST_UNLIT));
    for &tile in ground {
        lay(pixels, atlas, tile);
    }
    if lanterns.into_iter().any(is_near) {
        for (at, pixel) in pixels.iter_mut().enumerate() {
            *pixel = light::lit(*pixel, place(at), lanterns);
        }
    }
    for &tile in rest {
        lay(pixels, atlas, tile);
        if tile == Tile::WASH {
            for (at, pixel) in pixels.iter_mut().enumerate() {
                *pixel = blend(*pixel, light::fog(place(at)));
            }
        }
    }
}

/// Copies in as much of a square as the picture shows.
fn put_square(pixels: &[Pixel], square: Cell, scale: Scale, pixmap: &mut Pixmap) {
    let (side, cut, size) = (scale.pixels, scale.cut(), scale.size());
    let (left, top) = (usize::from(square.col) * side, usize::from(square.row) * side);
    let across = left.max(cut)..(left + side).min(cut + size.width);
    let picture = pixmap.data_mut().as_chunks_mut::<4>().0;
    for y in top.max(cut)..(top + side).min(cut + size.height) {
        let line = &pixels[(y - top) * side + across.start - left..][..across.len()];
        picture[(y - cut) * size.width + across.start - cut..][..across.len()].copy_from_slice(line);
    }
}
