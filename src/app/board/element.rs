//! The board as a part of a screen: its frame, its surface, the figures on it and its rulers.

use bevy::prelude::*;

use super::{BoardView, Camera, Figure, middle};
use crate::app::theme::{Content, El, art, text};
use crate::look::{Art, Detail, palette};

/// A person is never drawn smaller than this, in interface units.
const SMALLEST_FIGURE: f32 = 22.0;

/// The node that the board is fitted into.
#[derive(Component)]
pub struct Viewport;

pub fn element(world: &World) -> El {
    let view = world.resource::<BoardView>();
    let camera = &view.camera;
    // Figures may lean out of a board that is all in view, but not walk out of one that is not.
    let overflow = if camera.is_ready() && camera.shows_all() { Overflow::visible() } else { Overflow::clip() };
    let viewport = El::new(Content::Viewport)
        .grow()
        .with(|node| (node.overflow, node.min_height, node.align_self) = (overflow, px(0), AlignSelf::Stretch));
    if !camera.is_ready() {
        return viewport;
    }

    let is_far = camera.scale() < Detail::SMALLEST_TILE;
    let landmarks = view.scene.landmarks.iter().filter(|_| is_far).map(|&cell| Figure::new(Art::GHOST, middle(cell)));
    let (glows, figures): (Vec<Figure>, Vec<Figure>) =
        landmarks.chain(view.figures.iter().copied()).partition(|figure| matches!(figure.art, Art::Glow(_)));
    let draw = |figures: Vec<Figure>| {
        figures.into_iter().filter_map(|figure| self::figure(camera, figure)).collect::<Vec<_>>()
    };
    // Light falls only on the board.
    let offset = (camera.viewport.min - camera.covered().min) / camera.unit;
    let light = El::default().at(offset.x, offset.y).children(draw(glows));
    let surface = place(camera, El::new(Content::Surface), camera.covered())
        .with(|node| node.overflow = Overflow::clip())
        .children([light]);
    let layer = |children: Vec<El>| El::default().cover().children(children);

    viewport.children([
        layer(frame(camera).into()),
        surface,
        layer(draw(figures)),
        layer(if view.rulers { rulers(camera) } else { Vec::new() }),
    ])
}

/// Four strips. One panel behind the board would have every pixel of it drawn twice.
fn frame(camera: &Camera) -> [El; 4] {
    let Rect { min, max } = camera.covered().inflate((5.0 * camera.unit).round());
    let (left, top) = (min.x + 12.0 * camera.unit, min.y + 12.0 * camera.unit);
    let (right, bottom) = (max.x - 12.0 * camera.unit, max.y - 12.0 * camera.unit);
    let strips = [
        (min.x, min.y, max.x, top),
        (min.x, bottom, max.x, max.y),
        (min.x, min.y, left, max.y),
        (right, min.y, max.x, max.y),
    ];
    strips.map(|(x0, y0, x1, y1)| {
        place(camera, El::default().fill(palette::BUTTON).radius(6.0), Rect::new(x0, y0, x1, y1))
    })
}

/// Puts an element on a rectangle of the window.
fn place(camera: &Camera, element: El, rect: Rect) -> El {
    let (corner, size) = ((rect.min - camera.viewport.min) / camera.unit, rect.size() / camera.unit);
    element.at(corner.x, corner.y).size(size.x, size.y)
}

fn figure(camera: &Camera, mut figure: Figure) -> Option<El> {
    let mut side = (camera.scale().max(SMALLEST_FIGURE * camera.unit) * figure.size).round();
    let mut centre = camera.to_window(figure.at) + figure.nudge * side;
    if !camera.window().inflate(side / 4.0).contains(camera.to_window(figure.at)) {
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
    }
    let mut element = art(figure.art, side / camera.unit).opacity(figure.opacity);
    element.transform =
        UiTransform { scale: Vec2::splat(figure.scale), rotation: Rot2::radians(figure.tilt), ..default() };
    Some(place(camera, element, Rect::from_center_size(centre, Vec2::splat(side))))
}

/// Row and column numbers from 1, as many as have room.
fn rulers(camera: &Camera) -> Vec<El> {
    let ([first, last], covered, unit) = (camera.cells_in_view(), camera.covered(), camera.unit);
    let every = [1, 2, 5, 10, 20, 50, 100, 200, 500]
        .into_iter()
        .find(|&every| f32::from(every) * camera.scale() >= 26.0 * unit)
        .unwrap_or(1000);
    let numbers = |first: u16, last: u16| (first + 1..=last + 1).filter(move |number| number % every == 0);
    let along = |number: u16| camera.to_window(Vec2::splat(f32::from(number) - 0.5));
    let label = |number: u16, centre: Vec2| {
        let label = El::default().centred().children([text(number.to_string(), 10.0, palette::MUTED).one_line()]);
        place(camera, label, Rect::from_center_size(centre, Vec2::new(26.0, 14.0) * unit))
    };
    let cols = numbers(first.col, last.col).map(|col| label(col, Vec2::new(along(col).x, covered.min.y - 15.0 * unit)));
    cols.chain(numbers(first.row, last.row).map(|row| label(row, Vec2::new(covered.min.x - 17.0 * unit, along(row).y))))
        .collect()
}
