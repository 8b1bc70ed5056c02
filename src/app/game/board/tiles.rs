//! Keeps a texture of the scenery's tiles at the size shown. A job draws them, and meanwhile the last are stretched.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use super::BoardView;
use crate::app::platform::{Job, Jobs, Meter, Pace, Work};
use crate::level::Scenery;
use crate::look::{Atlas, Detail, Tile, light};
use crate::solver::Cancelled;

#[derive(Resource, Default)]
pub(super) struct Tiles {
    /// Every tile, a layer each.
    pub image: Handle<Image>,
    pub fog: Handle<Image>,
    /// What they were drawn for.
    drawn: Option<DrawTiles>,
    asked: Option<DrawTiles>,
    job: Option<Job<(DrawTiles, Atlas)>>,
}

#[derive(Clone, Copy, PartialEq)]
struct DrawTiles {
    scenery: Scenery,
    side: u32,
    /// Whether the scenery's colours from afar are wanted too.
    is_far: bool,
}

impl Work for DrawTiles {
    type Answer = (Self, Atlas);
    const NAME: &str = "Drawing the tiles";

    fn run(self, _: &Meter) -> Result<Self::Answer, Cancelled> {
        // Both are drawn when first asked for, and that is not to be in a frame.
        std::sync::LazyLock::force(&light::FOG);
        if self.is_far {
            Atlas::colours(self.scenery);
        }
        Ok((self, Atlas::new(self.scenery, self.side)))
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
    if let Some((drawn, atlas)) = Job::finish(&mut tiles.job) {
        if tiles.drawn.replace(drawn).is_none() {
            tiles.fog = images.add(texture(light::FOG_SIDE, 1, light::FOG.data().to_vec()));
        }
        tiles.image = images.add(texture(drawn.side, Tile::COUNT, atlas.pixels.into_flattened()));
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
