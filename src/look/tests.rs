//! The tiles, and that every scenery can be read at a glance.

use super::ground::Parts;
use super::{Atlas, Backdrop, Detail, Layout, Pixel, Scene, Tile, blend};
use crate::level::{Cell, Level, Person, Scenery, Size};

const SIDE: u32 = 40;

fn grey(pixel: Pixel) -> f32 {
    0.3 * f32::from(pixel[0]) + 0.59 * f32::from(pixel[1]) + 0.11 * f32::from(pixel[2])
}

fn mean(greys: &[f32]) -> f32 {
    greys.iter().sum::<f32>() / greys.len() as f32
}

/// Some tiles laid on each other, in grey.
fn greys(atlas: &Atlas, tiles: &[Tile]) -> Vec<f32> {
    let pixel = |at: usize| tiles.iter().fold([0; 4], |under, &tile| blend(under, atlas.tile(tile)[at]));
    (0..atlas.side * atlas.side).map(|at| grey(pixel(at))).collect()
}

/// How far apart the lightest and the darkest fifth are.
fn contrast(mut greys: Vec<f32>) -> f32 {
    greys.sort_by(f32::total_cmp);
    let fifth = greys.len() / 5;
    mean(&greys[4 * fifth..]) - mean(&greys[..fifth])
}

#[test]
fn every_number_has_exactly_one_picture() {
    let numbers: Vec<_> = Tile::all().iter().map(|(tile, _)| usize::from(tile.0)).collect();
    assert_eq!(numbers, (1..Tile::COUNT).collect::<Vec<_>>());
}

#[test]
fn every_scenery_draws_all_its_parts_and_fills_its_backdrop() {
    assert!(Scenery::all().count() >= 6);
    for scenery in Scenery::all() {
        for (name, part) in Parts::new(scenery, SIDE).drawn {
            let is_base = name.starts_with("floor") || name.starts_with("top");
            let least = if is_base { SIDE * SIDE } else { 1 };
            let drawn = part.pixels().iter().filter(|pixel| pixel.alpha() >= if is_base { 255 } else { 20 });
            assert!(drawn.count() >= least as usize, "{scenery}: {name}");
        }
        for (width, height) in [(90, 40), (40, 90)] {
            let backdrop = Backdrop::Night(scenery).draw(width, height);
            assert!(backdrop.pixels().iter().all(|pixel| pixel.is_opaque()), "{scenery}");
        }
    }
}

#[test]
fn in_grey_every_scenery_shows_its_walls_its_cells_the_stripes_and_the_marks() {
    let level: Level = "M..XXX\n...XXX\n..GXXX".parse().unwrap();
    for scenery in Scenery::all() {
        let (scene, atlas) = (Scene::of(&level, scenery), Atlas::new(scenery, SIDE));
        let [floor, wall] = [1, 4].map(|col| scene.tiles(Cell::new(1, col))[0]);
        let bare = greys(&atlas, &[floor]);
        assert!(mean(&greys(&atlas, &[wall])) > mean(&bare) + 35.0, "{scenery}: walls");
        assert!(mean(&bare[..SIDE as usize]) < mean(&bare) - 12.0, "{scenery}: the line between cells");
        for ground in [floor, wall] {
            assert!(contrast(greys(&atlas, &[ground, Tile::FORECAST])) > 90.0, "{scenery}: stripes");
        }
        let middle = (SIDE * SIDE / 2 + SIDE / 2) as usize;
        for mark in Person::BOTH.into_iter().flat_map(|person| [Tile::reach(person), Tile::fatal(person)]) {
            assert!(greys(&atlas, &[floor, mark])[middle] > mean(&bare) + 120.0, "{scenery}: {mark:?}");
        }
    }
}

#[test]
fn the_chunks_squares_cover_a_layout_once() {
    for (width, height) in [(1, 1), (32, 33), (70, 5), (2047, 2)] {
        let level: Level = format!("MG{}\n{}", ".".repeat(width), format!("..{}\n", ".".repeat(width)).repeat(height))
            .parse()
            .unwrap();
        let scene = Scene::of(&level, Scenery::default());
        for detail in [Detail::Tiles(10), Detail::Colours(1), Detail::Colours(8)] {
            let layout = Layout::new(level.size(), detail);
            let squares = |(first, size): (Cell, Size)| size.cells_from(first);
            let of_chunk = |chunk| {
                let (corner, size) = scene.chunk(chunk);
                squares(layout.squares_for(corner, size))
            };
            let mut covered: Vec<_> = scene.chunks().cells().flat_map(of_chunk).collect();
            covered.sort();
            assert_eq!(covered, layout.size().cells().collect::<Vec<_>>(), "{} {detail:?}", level.size());
            assert!(layout.size().longest_side() <= level.size().longest_side().max(2048));
        }
    }
}
