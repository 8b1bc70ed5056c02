//! The board's material, and what its shader is told in each frame.

use bevy::asset::uuid_handle;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, RenderPipelineDescriptor, ShaderType};
use bevy::shader::ShaderRef;

use super::BoardView;
use super::squares::{self, Squares};
use super::tiles::{self, Tiles};
use crate::app::platform::{Ambient, FrameSystems};
use crate::level::Person;
use crate::look::{Art, Layout, Lie, Tile, light};

const SHADER: Handle<Shader> = uuid_handle!("6d1b0c5e-3f4a-4c8e-9b27-51a0e7d3c942");
pub(super) const MATERIAL: Handle<BoardMaterial> = uuid_handle!("b3e8f6a1-7c52-4d09-8a64-2f9c1d5e70b8");

/// Light spreads as if a cell had at least this many interface units.
const SMALLEST_LIT_CELL: f32 = 10.0;

pub fn render_plugin(app: &mut App) {
    let source = include_str!("../../../../assets/shaders/board.wesl").to_owned() + &constants();
    let _ = app.world_mut().resource_mut::<Assets<Shader>>().insert(&SHADER, Shader::from_wesl(source, "board.wesl"));
    app.add_plugins((UiMaterialPlugin::<BoardMaterial>::default(), squares::render_plugin)).init_resource::<Tiles>();
    app.add_systems(Update, tiles::follow.after(FrameSystems::Animate).before(FrameSystems::DescribeScreen));
    let can_draw = |view: Res<BoardView>| view.can_be_drawn();
    app.add_systems(Update, (squares::follow, refresh).chain().run_if(can_draw).in_set(FrameSystems::Show));
}

/// What the shader has to agree on with `look`.
fn constants() -> String {
    let tiles = [
        ("FIRST_UNLIT", Tile::FIRST_UNLIT),
        ("FIRST_GHOSTLY", Tile::FIRST_GHOSTLY),
        ("FIRST_BOBBING", Tile::FIRST_BOBBING),
        ("FIRST_WATCHING", Tile::FIRST_WATCHING),
        ("WASH", Tile::WASH),
    ];
    let numbers = [
        ("REACH", light::REACH),
        ("GLOW", light::GLOW),
        ("FOG_SIDE", light::FOG_SIDE as f32),
        ("FOG_CELLS", light::FOG_CELLS),
    ];
    let mut lines = Vec::new();
    lines.extend(tiles.map(|(name, Tile(number))| format!("const {name}: u32 = {number}u;\n")));
    lines.extend(numbers.map(|(name, number)| format!("const {name}: f32 = {number:?};\n")));
    for person in Person::BOTH {
        let [red, green, blue] = light::tint(person);
        lines.push(format!("const {person}_TINT = vec3<f32>({red:?}, {green:?}, {blue:?});\n"));
    }
    lines.concat()
}

/// `assets/shaders/board.wesl` says what these are.
#[derive(Asset, AsBindGroup, TypePath, Clone, Debug, PartialEq)]
pub struct BoardMaterial {
    #[uniform(0)]
    board: Board,
    #[texture(1, sample_type = "u_int")]
    squares: Handle<Image>,
    #[texture(2, dimension = "2d_array")]
    tiles: Handle<Image>,
    #[texture(3)]
    fog: Handle<Image>,
}

#[derive(ShaderType, Clone, Debug, PartialEq)]
struct Board {
    origin: Vec2,
    turned: f32,
    square: f32,
    cell: f32,
    middle: Vec2,
    half_size: Vec2,
    corner: f32,
    clock: f32,
    liveliness: f32,
    brightness: f32,
    m: Vec3,
    g: Vec3,
    meeting: Vec3,
}

impl UiMaterial for BoardMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn specialize(descriptor: &mut RenderPipelineDescriptor, _: UiMaterialKey<Self>) {
        make_opaque(descriptor);
    }
}

/// Blending costs a software renderer dearly.
pub fn make_opaque(descriptor: &mut RenderPipelineDescriptor) {
    for target in descriptor.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets).flatten() {
        target.blend = None;
    }
}

fn refresh(
    view: Res<BoardView>,
    ambient: Res<Ambient>,
    tiles: Res<Tiles>,
    squares: Res<Squares>,
    mut materials: ResMut<Assets<BoardMaterial>>,
) {
    let camera = &view.camera;
    let Layout { cells, rim, .. } = camera.layout();
    let lantern = |person: Person| {
        let holder = view.figures.iter().find(|figure| matches!(figure.art, Art::Person(who, _) if who == person));
        holder.map_or(Vec3::ZERO, |figure| camera.to_window(figure.at).extend(figure.light))
    };
    let cell = camera.scale().max(SMALLEST_LIT_CELL * camera.unit);
    let (first, squares_size) = (Vec2::splat(-(rim as f32)), camera.layout().size());
    let last = first + Vec2::new(squares_size.width as f32, squares_size.height as f32) * cells as f32;
    let board = Board {
        origin: camera.to_window(first).min(camera.to_window(last)),
        turned: f32::from(camera.lie == Lie::Turned),
        square: camera.scale() * cells as f32,
        cell,
        middle: camera.framed().center(),
        half_size: camera.framed().half_size(),
        corner: (0.25 * camera.scale() * rim as f32).max(2.5),
        clock: ambient.clock,
        liveliness: ambient.liveliness,
        brightness: 1.0 - view.lighting.dimming,
        m: lantern(Person::M),
        g: lantern(Person::G),
        meeting: camera.to_window(view.lighting.meeting).extend(view.lighting.radius * camera.scale()),
    };
    let material =
        BoardMaterial { board, squares: squares.image.clone(), tiles: tiles.image.clone(), fog: tiles.fog.clone() };
    if materials.get(&MATERIAL) != Some(&material) {
        let _ = materials.insert(&MATERIAL, material);
    }
}
