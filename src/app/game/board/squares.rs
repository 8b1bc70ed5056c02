//! Gets the scene to the GPU: a texture of squares, of which only changed chunks in view are uploaded.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{
    Extent3d, Origin3d, TexelCopyBufferLayout, TexelCopyTextureInfo, TextureDimension, TextureFormat,
};
use bevy::render::renderer::RenderQueue;
use bevy::render::texture::GpuImage;
use bevy::render::{MainWorld, Render, RenderApp, RenderSystems};
use rayon::prelude::*;

use super::BoardView;
use crate::level::{Cell, Size};
use crate::look::{Atlas, CHUNK, Layout, Scene};

pub(super) fn render_plugin(app: &mut App) {
    app.init_resource::<Squares>().init_resource::<Uploads>();
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.init_resource::<Uploads>().add_systems(ExtractSchedule, take_uploads);
        renderer.add_systems(Render, upload.in_set(RenderSystems::PrepareResources));
    }
}

/// The texture, and what it was made for.
#[derive(Resource, Default)]
pub(super) struct Squares {
    pub image: Handle<Image>,
    layout: Option<Layout>,
}

/// Rectangles of texels on their way to the render world.
#[derive(Resource, Default)]
pub(super) struct Uploads(Vec<Upload>);

struct Upload {
    image: AssetId<Image>,
    corner: Cell,
    size: Size,
    texels: Vec<[u8; 8]>,
}

fn extent(size: Size) -> Extent3d {
    Extent3d { width: size.width as u32, height: size.height as u32, depth_or_array_layers: 1 }
}

pub(super) fn follow(
    mut view: ResMut<BoardView>,
    mut squares: ResMut<Squares>,
    mut uploads: ResMut<Uploads>,
    mut images: ResMut<Assets<Image>>,
) {
    let BoardView { scene, camera, .. } = &mut *view;
    scene.set_lie(camera.lie);
    let layout = camera.layout();
    if squares.layout.replace(layout) != Some(layout) {
        let (format, usage) = (TextureFormat::Rg32Uint, RenderAssetUsages::RENDER_WORLD);
        squares.image = images.add(Image::new_uninit(extent(layout.size()), TextureDimension::D2, format, usage));
        scene.touch_all();
    }

    let chunk_of = |cell: Cell| Cell::new(usize::from(cell.row) / CHUNK, usize::from(cell.col) / CHUNK);
    let [first, last] = camera.cells_in_view().map(chunk_of);
    let in_view = (first.row..=last.row).flat_map(|row| (first.col..=last.col).map(move |col| Cell { row, col }));
    let changed: Vec<_> = in_view.filter(|&chunk| scene.take_change(chunk)).collect();
    // Neighbours in a row go as one rectangle, since each upload has a cost of its own.
    let runs: Vec<_> = changed.chunk_by(|left, right| left.row == right.row && left.col + 1 == right.col).collect();
    let (scene, image) = (&*scene, squares.image.id());
    uploads.0.par_extend(runs.into_par_iter().map(|run| {
        let (first_cell, first_size) = scene.chunk(run[0]);
        let cells = Size { width: run.iter().map(|&chunk| scene.chunk(chunk).1.width).sum(), ..first_size };
        let (corner, size) = layout.squares_for(first_cell, cells);
        Upload {
            image,
            corner,
            size,
            texels: size.cells_from(corner).map(|square| texel(scene, layout, square)).collect(),
        }
    }));
}

fn texel(scene: &Scene, layout: Layout, square: Cell) -> [u8; 8] {
    let mut texel = [0; 8];
    if layout.has_tiles {
        for (byte, tile) in texel.iter_mut().zip(scene.tiles(layout.cell(square))) {
            *byte = tile.0;
        }
    } else {
        texel[4..].copy_from_slice(&scene.colour(layout.cell(square), layout.cells, Atlas::colours(scene.scenery())));
    }
    texel
}

fn take_uploads(mut main: ResMut<MainWorld>, mut uploads: ResMut<Uploads>) {
    uploads.0.append(&mut main.resource_mut::<Uploads>().0);
}

fn upload(mut uploads: ResMut<Uploads>, images: Res<RenderAssets<GpuImage>>, queue: Res<RenderQueue>) {
    for Upload { image, corner, size, texels } in uploads.0.drain(..) {
        let Some(image) = images.get(image) else { continue };
        let target = TexelCopyTextureInfo {
            origin: Origin3d { x: corner.col.into(), y: corner.row.into(), z: 0 },
            ..image.texture.as_image_copy()
        };
        let layout =
            TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(8 * size.width as u32), rows_per_image: None };
        queue.write_texture(target, texels.as_flattened(), layout, extent(size));
    }
}
