//! Keeps a texture of the scenery's tiles at the size shown. A job draws them, and meanwhile the last are stretched.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::BoardView;
use crate::app::platform::{Job, Jobs, Meter, Pace, Work};
use crate::level::Scenery;
use crate::look::{Atlas, Detail, Pixel, Tile, light};
use crate::solver::Cancelled;

/// It is odd, since WebGL would take a multiple of six layers for cubes.
const LAYERS: usize = Tile::COUNT | 1;

#[derive(Resource, Default)]
pub(super) struct Tiles {
    /// Every tile, a layer each.
    pub image: Handle<Image>,
    pub fog: Handle<Image>,
    /// What they were drawn for.
    drawn: Option<DrawTiles>,
    asked: Option<DrawTiles>,
    job: Option<Job<Drawn>>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct DrawTiles {
    scenery: Scenery,
    side: u32,
    /// Whether the scenery's colours from afar are wanted too.
    is_far: bool,
}

#[derive(Serialize, Deserialize)]
struct Drawn {
    asked: DrawTiles,
    tiles: ByteBuf,
    fog: ByteBuf,
    colours: Option<Vec<Pixel>>,
}

impl Work for DrawTiles {
    type Answer = Drawn;
    const NAME: &str = "Drawing the tiles";

    fn run(self, _: &Meter) -> Result<Drawn, Cancelled> {
        let Atlas { side, mut pixels } = Atlas::new(self.scenery, self.side);
        pixels.resize(LAYERS * side * side, [0; 4]);
        Ok(Drawn {
            asked: self,
            tiles: pixels.into_flattened().into(),
            fog: light::FOG.data().to_vec().into(),
            colours: self.is_far.then(|| Atlas::colours(self.scenery).pixels.clone()),
        })
    }
}

fn texture(side: u32, layers: usize, bytes: Vec<u8>) -> Image {
    let extent = Extent3d { width: side, height: side, depth_or_array_layers: layers as u32 };
    Image::new(extent, TextureDimension::D2, bytes, TextureFormat::Rgba8Unorm, RenderAssetUsages::RENDER_WORLD)
}

pub(super) fn follow(
    jobs: Res<Jobs>,
    mut view: ResMut<BoardView>,
    mut tiles: ResMut<Tiles>,
    mut images: ResMut<Assets<Image>>,
    mut pace: ResMut<Pace>,
) {
    if let Some(drawn) = Job::finish(&mut tiles.job) {
        if tiles.drawn.replace(drawn.asked).is_none() {
            tiles.fog = images.add(texture(light::FOG_SIDE, 1, drawn.fog.into_vec()));
        }
        if let Some(colours) = drawn.colours {
            Atlas::adopt_colours(drawn.asked.scenery, colours);
        }
        tiles.image = images.add(texture(drawn.asked.side, LAYERS, drawn.tiles.into_vec()));

        pace.keep_awake();
    }
    let scenery = view.scene.scenery();
    let is_far = view.camera.is_ready() && view.camera.can_go_far();
    view.awaits_tiles = tiles.drawn.is_none_or(|drawn| drawn.scenery != scenery || is_far && !drawn.is_far);
    if !view.camera.is_ready() {
        return;
    }
    let side = match Detail::at(view.camera.scale()) {
        Detail::Tiles(side) => side,
        Detail::Colours(_) => Detail::SMALLEST_TILE as u32,
    };
    let wanted = DrawTiles { scenery, side, is_far };
    // One at a time, so that zooming starts no crowd of them.
    if tiles.job.is_none() && tiles.asked != Some(wanted) {
        tiles.asked = Some(wanted);
        tiles.job = Some(jobs.start(wanted));
    }
}
