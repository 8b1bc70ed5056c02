//! Which part of the board is in view, and how large.

use bevy::prelude::*;

use super::middle;
use crate::level::{Cell, Direction, Size};
use crate::look::{Detail, Layout, Lie, RIM};

/// The largest cell, in interface units and in pixels.
const LARGEST_CELL: f32 = 84.0;
const LARGEST_CELL_PIXELS: f32 = 252.0;
/// A board whose cells would be smaller than the first, in interface units, is played at the second.
const SMALLEST_PLAYABLE_CELL: f32 = 13.0;
const CLOSE_CELL: f32 = 30.0;
/// On cells that are smaller than this, single ghosts are not worth a figure each.
const SMALLEST_CLOSE_CELL: f32 = 20.0;

/// A board is turned only if its cells grow by more than this.
const LEAST_GAIN: f32 = 1.02;

/// Moves the camera.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    ZoomIn,
    ZoomOut,
    Fit,
    Pan(Direction),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Zoom {
    #[default]
    Fit,
    /// Fit, unless that is too small to play on.
    Playable,
    /// Interface units a cell.
    At(f32),
}

/// Lengths are in physical pixels, and places on the board in cells.
#[derive(Clone, Debug, Default)]
pub struct Camera {
    board: Vec2,
    /// Empty until the screen has been laid out.
    pub viewport: Rect,
    /// Physical pixels an interface unit.
    pub unit: f32,
    margin: f32,
    pub lie: Lie,
    zoom: Zoom,
    centre: Vec2,
    /// A place that is being brought into view.
    target: Option<Vec2>,
}

impl Camera {
    pub fn over(size: Size) -> Self {
        let board = Vec2::new(size.width as f32, size.height as f32);
        Self { board, centre: board / 2.0, ..default() }
    }

    /// Starts close enough to play, on this cell.
    pub fn start_on(&mut self, cell: Cell) {
        self.zoom = Zoom::Playable;
        self.centre = middle(cell);
    }

    /// Fits the board into a rectangle, less a margin in interface units, and says whether that is a change.
    /// If it `may_turn`, a wide board lies on its side where that makes its cells larger.
    pub(super) fn set_viewport(&mut self, viewport: Rect, unit: f32, margin: f32, may_turn: bool) -> bool {
        let old = (self.viewport, self.unit, self.margin, self.lie);
        self.viewport = viewport;
        self.unit = unit;
        self.margin = (margin * unit).round();
        let size = self.window().size();
        let gains = self.board.x > self.board.y && self.fitting_in(size.yx()) > LEAST_GAIN * self.fitting_in(size);
        self.lie = if may_turn && gains { Lie::Turned } else { Lie::AsWritten };
        old != (self.viewport, self.unit, self.margin, self.lie)
    }

    /// A heading on the board as one in the window.
    pub fn turn(&self, heading: Vec2) -> Vec2 {
        match self.lie {
            Lie::AsWritten => heading,
            Lie::Turned => heading.perp(),
        }
    }

    fn turn_back(&self, heading: Vec2) -> Vec2 {
        match self.lie {
            Lie::AsWritten => heading,
            Lie::Turned => -heading.perp(),
        }
    }

    /// The window's size along the board's rows and its columns.
    fn extent(&self) -> Vec2 {
        self.turn(self.window().size()).abs()
    }

    /// The part of the window that the board may cover.
    pub fn window(&self) -> Rect {
        self.viewport.inflate(-self.margin)
    }

    pub fn is_ready(&self) -> bool {
        self.window().size().min_element() >= 8.0 && self.board != Vec2::ZERO
    }

    fn largest(&self) -> f32 {
        (LARGEST_CELL * self.unit).min(LARGEST_CELL_PIXELS)
    }

    fn fitting(&self) -> f32 {
        self.fitting_in(self.extent())
    }

    fn fitting_in(&self, extent: Vec2) -> f32 {
        (extent / (self.board + 2.0 * RIM)).min_element().min(self.largest())
    }

    /// Pixels a cell: a whole number wherever tiles show, so that they are sharp.
    pub fn scale(&self) -> f32 {
        let scale = match self.zoom {
            Zoom::Playable if self.fitting() < SMALLEST_PLAYABLE_CELL * self.unit => CLOSE_CELL * self.unit,
            Zoom::Fit | Zoom::Playable => self.fitting(),
            Zoom::At(units) => (units * self.unit).min(self.largest()).max(self.fitting()),
        };
        if scale >= Detail::SMALLEST_TILE { scale.floor() } else { scale }
    }

    pub fn layout(&self) -> Layout {
        Layout::new(Size::new(self.board.x as usize, self.board.y as usize), Detail::at(self.scale()))
    }

    /// Whether the board can be seen from so far that its cells are flat colours.
    pub fn can_go_far(&self) -> bool {
        self.fitting() < Detail::SMALLEST_TILE
    }

    /// Whether it is zoomed in, or the board is large enough to need that.
    pub fn invites_zooming(&self) -> bool {
        self.is_ready() && (!self.shows_all() || self.fitting() < SMALLEST_PLAYABLE_CELL * self.unit)
    }

    pub fn shows_all(&self) -> bool {
        self.scale() <= self.fitting()
    }

    /// The centre, moved as little as keeps the board from leaving a gap.
    fn clamped(&self, centre: Vec2) -> Vec2 {
        let half = (self.extent() / self.scale() - 2.0 * RIM).min(self.board) / 2.0;
        centre.max(half).min(self.board - half)
    }

    /// Where a place on the board is in the window.
    pub fn to_window(&self, place: Vec2) -> Vec2 {
        let origin = self.window().center() - self.turn(self.clamped(self.centre)) * self.scale();
        origin.round() + self.turn(place) * self.scale()
    }

    pub fn to_board(&self, point: Vec2) -> Vec2 {
        self.turn_back(point - self.to_window(Vec2::ZERO)) / self.scale()
    }

    /// The part of the window that the board does cover.
    pub fn covered(&self) -> Rect {
        Rect::from_corners(self.to_window(Vec2::ZERO), self.to_window(self.board)).intersect(self.window())
    }

    /// Where the whole board is with its rim, in view or not.
    pub fn framed(&self) -> Rect {
        let rim = (RIM * self.scale()).floor() * self.layout().rim as f32;
        Rect::from_corners(self.to_window(Vec2::ZERO), self.to_window(self.board)).inflate(rim)
    }

    /// The cells in view, unless they are too small for what moves on them to be followed.
    pub fn cells_seen_closely(&self) -> impl Iterator<Item = Cell> + use<> {
        let is_close = self.is_ready() && self.scale() >= SMALLEST_CLOSE_CELL * self.unit;
        let [first, last] = self.cells_in_view();
        (first.row..=last.row)
            .filter(move |_| is_close)
            .flat_map(move |row| (first.col..=last.col).map(move |col| Cell { row, col }))
    }

    /// The first and the last cell in view.
    pub fn cells_in_view(&self) -> [Cell; 2] {
        let [one, other] =
            [self.covered().min + 0.01, self.covered().max - 0.01].map(|corner| self.nearest_cell(corner));
        [Cell { row: one.row.min(other.row), ..one }, Cell { row: one.row.max(other.row), ..other }]
    }

    pub fn nearest_cell(&self, point: Vec2) -> Cell {
        let place = self.to_board(point).min(self.board - 1.0).max(Vec2::ZERO);
        Cell::new(place.y as usize, place.x as usize)
    }

    pub fn cell_at(&self, point: Vec2) -> Option<Cell> {
        (self.is_ready() && self.covered().contains(point)).then(|| self.nearest_cell(point))
    }

    pub fn look(&mut self, look: Look) {
        match look {
            Look::ZoomIn => self.zoom_by(1.4, self.window().center()),
            Look::ZoomOut => self.zoom_by(1.0 / 1.4, self.window().center()),
            Look::Fit => self.zoom = Zoom::Fit,
            Look::Pan(way) => {
                let (rows, cols) = way.offset();
                self.pan(Vec2::new(cols.into(), rows.into()) * -120.0 * self.unit);
            }
        }
    }

    /// Zooms so that the place under `point` stays there.
    pub fn zoom_by(&mut self, factor: f32, point: Vec2) {
        if self.is_ready() {
            let place = self.to_board(point);
            let exact = if let Zoom::At(units) = self.zoom { units * self.unit } else { self.scale() };
            let scale = (exact * factor).min(self.largest());
            self.zoom = if scale <= self.fitting() { Zoom::Fit } else { Zoom::At(scale / self.unit) };
            self.centre = place - self.turn_back(point - self.window().center()) / self.scale();
        }
    }

    /// Drags the board.
    pub fn pan(&mut self, by: Vec2) {
        if self.is_ready() {
            self.centre = self.clamped(self.centre) - self.turn_back(by) / self.scale();
            self.target = None;
        }
    }

    pub fn follow(&mut self, cell: Cell) {
        self.target = Some(middle(cell));
    }

    /// Moves until the target is in the middle half of the view, and says whether it is still moving.
    pub(super) fn glide(&mut self, seconds: f32) -> bool {
        let Some(target) = self.target.filter(|_| self.is_ready()) else { return false };
        let (centre, slack) = (self.clamped(self.centre), self.extent() / self.scale() / 4.0);
        let goal = self.clamped(centre.max(target - slack).min(target + slack));
        self.centre = centre.lerp(goal, 1.0 - (-10.0 * seconds).exp());
        if self.centre.distance(goal) * self.scale() < 1.0 {
            self.centre = goal;
            self.target = None;
        }
        self.target.is_some()
    }
}
