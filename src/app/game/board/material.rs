//! Gets the scene to the GPU: a texture of cells, of which only changed chunks in view are uploaded.

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{
    AsBindGroup, Extent3d, Origin3d, RenderPipelineDescriptor, TexelCopyBufferLayout, TexelCopyTextureInfo,
    TextureDimension, TextureFormat,
};
use bevy::render::renderer::RenderQueue;
use bevy::render::texture::GpuImage;
use bevy::render::{MainWorld, Render, RenderApp, RenderSystems};
use bevy::shader::ShaderRef;
use rayon::prelude::*;

use super::BoardView;
use crate::app::platform::FrameSystems;
use crate::level::{Cell, Size};
use crate::look::{Atlas, CHUNK, Detail, Scene, Tile};

const SHADER: Handle<Shader> = uuid_handle!("6d1b0c5e-3f4a-4c8e-9b27-51a0e7d3c942");

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Surface>().init_resource::<Uploads>();
    app.add_systems(Update, refresh.run_if(resource_exists::<Assets<BoardMaterial>>).in_set(FrameSystems::Show));
}

pub fn render_plugin(app: &mut App) {
    let shader = Shader::from_wgsl(include_str!("../../../../assets/shaders/board.wgsl"), "board.wgsl");
    let _ = app.world_mut().resource_mut::<Assets<Shader>>().insert(&SHADER, shader);
    app.add_plugins(UiMaterialPlugin::<BoardMaterial>::default());
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.init_resource::<Uploads>().add_systems(ExtractSchedule, take_uploads);
        renderer.add_systems(Render, upload.in_set(RenderSystems::PrepareResources));
    }
}

/// `assets/shaders/board.wgsl` says what these are.
#[derive(Asset, AsBindGroup, TypePath, Clone, Debug, Default, PartialEq)]
pub struct BoardMaterial {
    #[uniform(0)]
    place: Vec4,
    #[texture(1, sample_type = "u_int")]
    cells: Handle<Image>,
    #[texture(2, dimension = "2d_array")]
    tiles: Handle<Image>,
}

impl UiMaterial for BoardMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    /// The board is opaque, and blending costs a software renderer dearly.
    fn specialize(descriptor: &mut RenderPipelineDescriptor, _: UiMaterialKey<Self>) {
        for target in descriptor.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets).flatten() {
            target.blend = None;
        }
    }
}

/// The board's material, and what its textures were made for.
#[derive(Resource, Default)]
pub struct Surface {
    material: BoardMaterial,
    size: Size,
    tile_side: u32,
    /// Cells a texel's side, where texels are flat colours and not lists of tiles.
    square: Option<usize>,
}

impl Surface {
    pub const MATERIAL: Handle<BoardMaterial> = uuid_handle!("b3e8f6a1-7c52-4d09-8a64-2f9c1d5e70b8");
}

/// Rectangles of texels on their way to the render world.
#[derive(Resource, Default)]
struct Uploads(Vec<Upload>);

struct Upload {
    image: AssetId<Image>,
    corner: Cell,
    size: Size,
    texels: Vec<[u8; 8]>,
}

fn extent(size: Size, layers: usize) -> Extent3d {
    Extent3d { width: size.width as u32, height: size.height as u32, depth_or_array_layers: layers as u32 }
}

fn refresh(
    mut view: ResMut<BoardView>,
    mut surface: ResMut<Surface>,
    mut uploads: ResMut<Uploads>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<BoardMaterial>>,
) {
    let BoardView { scene, camera, .. } = &mut *view;
    if !camera.is_ready() {
        return;
    }
    let (tile_side, square) = match Detail::at(camera.scale()) {
        Detail::Tiles(side) => (side, None),
        Detail::Colours(square) => (surface.tile_side.max(1), Some(square)),
    };
    if surface.tile_side != tile_side {
        surface.tile_side = tile_side;
        surface.material.tiles = images.add(tiles_image(tile_side));
    }
    let per_texel = square.unwrap_or(1);
    if surface.size != scene.size() || surface.square != square {
        surface.size = scene.size();
        surface.square = square;
        surface.material.cells = images.add(cells_image(in_texels(scene.size(), per_texel)));
        scene.touch_all();
    }
    let origin = camera.to_window(Vec2::ZERO);
    surface.material.place = Vec4::new(origin.x, origin.y, camera.scale() * per_texel as f32, tile_side as f32);
    if materials.get(&Surface::MATERIAL) != Some(&surface.material) {
        let _ = materials.insert(&Surface::MATERIAL, surface.material.clone());
    }

    let chunk_of = |cell: Cell| Cell::new(usize::from(cell.row) / CHUNK, usize::from(cell.col) / CHUNK);
    let [first, last] = camera.cells_in_view().map(chunk_of);
    let in_view = (first.row..=last.row).flat_map(|row| (first.col..=last.col).map(move |col| Cell { row, col }));
    let changed: Vec<_> = in_view.filter(|&chunk| scene.take_change(chunk)).collect();
    // Neighbours in a row go as one rectangle, since each upload has a cost of its own.
    let runs: Vec<_> = changed.chunk_by(|left, right| left.row == right.row && left.col + 1 == right.col).collect();
    let (scene, image) = (&*scene, surface.material.cells.id());
    uploads.0.par_extend(runs.into_par_iter().map(|run| {
        let (corner, first_size) = scene.chunk(run[0]);
        let size = Size { width: run.iter().map(|&chunk| scene.chunk(chunk).1.width).sum(), ..first_size };
        Upload {
            image,
            corner: Cell::new(usize::from(corner.row) / per_texel, usize::from(corner.col) / per_texel),
            size: in_texels(size, per_texel),
            texels: size.cells_from(corner, per_texel).map(|cell| texel(scene, cell, square)).collect(),
        }
    }));
}

fn in_texels(cells: Size, per_texel: usize) -> Size {
    Size::new(cells.width.div_ceil(per_texel), cells.height.div_ceil(per_texel))
}

/// Every tile, a layer each.
fn tiles_image(side: u32) -> Image {
    let extent = extent(Size::new(side as usize, side as usize), Tile::COUNT);
    let pixels = Atlas::new(side).pixels.into_flattened();
    Image::new(extent, TextureDimension::D2, pixels, TextureFormat::Rgba8Unorm, RenderAssetUsages::RENDER_WORLD)
}

fn cells_image(size: Size) -> Image {
    Image::new_uninit(extent(size, 1), TextureDimension::D2, TextureFormat::Rg32Uint, RenderAssetUsages::RENDER_WORLD)
}

fn texel(scene: &Scene, cell: Cell, square: Option<usize>) -> [u8; 8] {
    let mut texel = [0; 8];
    if let Some(side) = square {
        texel[4..].copy_from_slice(&scene.colour(cell, side));
    } else {
        for (byte, tile) in texel.iter_mut().zip(scene.tiles(cell)) {
            *byte = tile.0;
        }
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
        queue.write_texture(target, texels.as_flattened(), layout, extent(size, 1));
    }
}
