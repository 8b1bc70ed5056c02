//! The board as a part of a screen: its frame, its surface, the figures on it and its rulers.

use bevy::prelude::*;

use super::material::MATERIAL;
use super::{BoardView, Camera, Figure, middle};
use crate::app::ui::{Content, Element, Marker, art, text, type_style};
use crate::level::{Area, Cell};
use crate::look::{Art, Detail, Lie, palette, ruler_step};

/// A person is never drawn smaller than this, in interface units.
const SMALLEST_FIGURE: f32 = 22.0;

/// The node that the board is fitted into.
#[derive(Component)]
pub struct Viewport;

const VIEWPORT: Marker = Marker {
    name: "viewport",
    insert: |entity| {
        entity.insert(Viewport);
    },
};

const SURFACE: Marker = Marker {
    name: "surface",
    insert: |entity| {
        entity.insert(MaterialNode(MATERIAL));
    },
};

pub fn element(view: &BoardView) -> Element {
    let camera = &view.camera;
    let viewport = Element::new(Content::Marked(VIEWPORT)).grow().least_height(0.0);
    let viewport = viewport.with(|node| node.align_self = AlignSelf::Stretch);
    if !view.can_be_drawn() {
        return viewport.clipped();
    }
    // Figures may lean out of a board that is all in view, but not walk out of one that is not.
    let viewport = if camera.shows_all() { viewport } else { viewport.clipped() };

    let mut figures = Vec::new();
    if camera.scale() < Detail::SMALLEST_TILE {
        figures.extend(view.scene.landmarks.iter().map(|&cell| Figure::new(Art::GHOST, middle(cell))));
    }
    figures.extend(&view.figures);
    let figures = figures.into_iter().filter_map(|shown| figure(camera, shown));

    let surface = place(camera, Element::new(Content::Marked(SURFACE)), camera.framed().intersect(camera.window()));
    let layer = || Element::default().cover();
    let rulers = if view.has_rulers { rulers(camera) } else { Vec::new() };
    viewport.children([layer().children(frame(camera)), surface, layer().children(figures), layer().children(rulers)])
}

/// Puts a label just above a cell or just below it, as asked if there is room. It goes over the board's element.
pub fn beside(view: &BoardView, cell: Cell, prefers_above: bool, label: Element) -> Element {
    /// The room that a label is centred in, in interface units.
    const ROOM: Vec2 = Vec2::new(230.0, 34.0);
    let camera = &view.camera;
    let (room, centre) = (ROOM * camera.unit, camera.to_window(middle(cell)));
    let inside = Rect::from_center_size(camera.viewport.center(), (camera.viewport.size() - room).max(Vec2::ZERO));
    let apart = (camera.scale().max(SMALLEST_FIGURE * camera.unit) + room.y) / 2.0;
    let is_above = if prefers_above { centre.y - apart >= inside.min.y } else { centre.y + apart > inside.max.y };
    let at = Vec2::new(centre.x.clamp(inside.min.x, inside.max.x), centre.y + if is_above { -apart } else { apart });
    place(camera, Element::default().centred().child(label), Rect::from_center_size(at, room))
}

/// Lays an element over as much of some cells as is in view. It too goes over the board's element.
pub fn over(view: &BoardView, area: Area, element: Element) -> Option<Element> {
    let camera = &view.camera;
    let cells =
        Rect::from_corners(camera.to_window(middle(area.corner) - 0.5), camera.to_window(middle(area.last()) + 0.5));
    Some(cells.intersect(camera.window()))
        .filter(|part| camera.is_ready() && !part.is_empty())
        .map(|part| place(camera, element, part))
}

/// Four strips round a board that has no rim. One panel behind it would have every pixel of it drawn twice.
fn frame(camera: &Camera) -> Vec<Element> {
    if camera.layout().rim > 0 {
        return Vec::new();
    }
    let thickness = (2.0 * camera.unit).round();
    let Rect { min, max } = camera.covered().inflate(thickness);
    let strips = [
        Rect::new(min.x, min.y, max.x, min.y + thickness),
        Rect::new(min.x, max.y - thickness, max.x, max.y),
        Rect::new(min.x, min.y, min.x + thickness, max.y),
        Rect::new(max.x - thickness, min.y, max.x, max.y),
    ];
    strips.map(|strip| place(camera, Element::default().fill(palette::OUTLINE), strip)).into()
}

/// Puts an element on a rectangle of the window.
fn place(camera: &Camera, element: Element, rect: Rect) -> Element {
    let corner = (rect.min - camera.viewport.min) / camera.unit;
    let size = rect.size() / camera.unit;
    element.at(corner.x, corner.y).size(size.x, size.y)
}

fn figure(camera: &Camera, mut figure: Figure) -> Option<Element> {
    let mut side = (camera.scale().max(SMALLEST_FIGURE * camera.unit) * figure.size).round();
    let anchor = camera.to_window(figure.at);
    // A figure at rest is on whole pixels, and so is sharp.
    let mut centre = (anchor - side / 2.0).round() + side / 2.0 + figure.nudge * side;
    if !camera.window().inflate(side / 4.0).contains(anchor) {
        // Someone out of view becomes an arrow at the edge that points to them, and a heart waits there.
        side = (30.0 * camera.unit).round();
        let inside = camera.window().inflate(-0.6 * side);
        let bearing = centre - inside.center();
        centre = inside.center() + bearing * (inside.half_size() / bearing.abs()).min_element();
        figure = match figure.art {
            Art::Person(person, _) => Figure { tilt: bearing.to_angle(), ..Figure::new(Art::Arrow(person), figure.at) },
            Art::Heart => Figure::new(Art::Heart, figure.at),
            _ => return None,
        };
    } else if figure.nudge.y < 0.0 && !matches!(figure.art, Art::Person(..)) {
        // What floats above someone stays out of the header.
        centre.y = centre.y.max(camera.viewport.min.y + side * figure.scale / 2.0);
    }
    if figure.art == Art::Dash {
        figure.tilt = camera.turn(Vec2::from_angle(figure.tilt)).to_angle();
    }
    let corner = (centre - side / 2.0 - camera.viewport.min) / camera.unit;
    let mut element = art(figure.art, side / camera.unit).at(0.0, 0.0).moved(corner).opacity(figure.opacity);
    element.transform.scale = figure.scale * Vec2::new(1.0, figure.stretch);
    element.transform.rotation = Rot2::radians(figure.tilt);
    Some(element)
}

/// Row and column numbers from 1, as many as have room.
fn rulers(camera: &Camera) -> Vec<Element> {
    let [first, last] = camera.cells_in_view();
    let (corner, unit) = (camera.framed().min.max(camera.window().min), camera.unit);
    let every = ruler_step(camera.scale() / unit);

    let numbers = |first: u16, last: u16| (first + 1..=last + 1).filter(move |number| number % every == 0);
    let along = |number: u16| camera.to_window(Vec2::splat(f32::from(number) - 0.5));
    let label = |number: u16, centre: Vec2| {
        let label = Element::default().centred().child(text(number.to_string(), type_style::RULER).one_line());
        place(camera, label, Rect::from_center_size(centre, Vec2::new(26.0, 14.0) * unit))
    };
    let above = |number: u16| label(number, Vec2::new(along(number).x, corner.y - 11.0 * unit));
    let beside = |number: u16| label(number, Vec2::new(corner.x - 13.0 * unit, along(number).y));
    let (cols, rows) = (numbers(first.col, last.col), numbers(first.row, last.row));
    let (across, down) = match camera.lie {
        Lie::AsWritten => (cols, rows),
        Lie::Turned => (rows, cols),
    };
    across.map(above).chain(down.map(beside)).collect()
}
