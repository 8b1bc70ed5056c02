//! What fills the window behind every screen: a scenery's backdrop, and the motes that drift over it.

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, Extent3d, RenderPipelineDescriptor, TextureDimension, TextureFormat};
use bevy::shader::ShaderRef;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::board::BoardView;
use crate::app::flow::Screen;
use crate::app::platform::{Ambient, Atmosphere, FrameSystems, Job, Jobs, Kept, Meter, Pace, Settings, Work};
use crate::app::ui::{Content, Element, Interface, Marker, Room, art};
use crate::level::Scenery;
use crate::look::{Art, Backdrop};
use crate::solver::Cancelled;

const SHADER: Handle<Shader> = uuid_handle!("0f6a2c94-51d7-4b3e-a8c0-7e94d2b6f135");
const MATERIAL: Handle<BackdropMaterial> = uuid_handle!("8c41e7b2-96d0-4f5a-b3e8-1a7c0d59f264");

/// What a picture is multiplied by when it has no light.
const DARK: Vec4 = Vec4::new(0.03, 0.04, 0.12, 1.0);
/// How long a new picture takes to light up.
const FADING: f32 = 0.4;
const MOTES: u8 = 14;

const PICTURE: Marker = Marker {
    name: "backdrop",
    insert: |entity| {
        entity.insert(MaterialNode(MATERIAL));
    },
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Behind::night(Scenery::default())).init_resource::<Hanging>();
    app.add_systems(Update, follow_board.in_set(FrameSystems::Follow));
    let draw = draw.run_if(resource_exists::<Assets<BackdropMaterial>>);
    app.add_systems(Update, (draw, describe).chain().in_set(FrameSystems::DescribeDialog));
}

pub(super) fn render_plugin(app: &mut App) {
    let shader = Shader::from_wesl(include_str!("../../../assets/shaders/backdrop.wesl"), "backdrop.wesl");
    let _ = app.world_mut().resource_mut::<Assets<Shader>>().insert(&SHADER, shader);
    app.add_plugins(UiMaterialPlugin::<BackdropMaterial>::default());
}

/// What is to be behind the screen. One that shows no board says so itself.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Behind {
    pub picture: Backdrop,
    /// From 0 to 1.
    pub light: f32,
}

impl Behind {
    pub fn night(scenery: Scenery) -> Self {
        Self { picture: Backdrop::Night(scenery), light: 1.0 }
    }

    /// For a screen with small words all over it. It has no motes.
    pub fn dim(scenery: Scenery) -> Self {
        Self { light: 0.08, ..Self::night(scenery) }
    }
}

#[derive(Asset, AsBindGroup, TypePath, Clone, Debug, Default, PartialEq)]
struct BackdropMaterial {
    #[uniform(0)]
    tint: Vec4,
    #[uniform(1)]
    stretch: Vec4,
    #[texture(2)]
    picture: Handle<Image>,
}

impl UiMaterial for BackdropMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn specialize(descriptor: &mut RenderPipelineDescriptor, _: UiMaterialKey<Self>) {
        super::board::make_opaque(descriptor);
    }
}

/// A picture at a size in pixels.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct DrawBackdrop {
    picture: Backdrop,
    size: [u32; 2],
}

impl Work for DrawBackdrop {
    type Answer = (Self, ByteBuf);
    const NAME: &str = "Drawing the backdrop";

    fn run(self, _: &Meter) -> Result<Self::Answer, Cancelled> {
        let [width, height] = self.size;
        Ok((self, self.picture.draw(width, height).take().into()))
    }
}

/// The picture that is up, which stays while another is drawn.
#[derive(Resource, Default)]
struct Hanging {
    shown: Option<DrawBackdrop>,
    image: Handle<Image>,
    /// How far it has lit up since it was hung, from 0 to 1.
    lit: f32,
    asked: Option<DrawBackdrop>,
    job: Option<Job<(DrawBackdrop, ByteBuf)>>,
}

fn follow_board(screen: Res<State<Screen>>, view: Res<BoardView>, mut behind: ResMut<Behind>) {
    match screen.get() {
        Screen::Title | Screen::Play | Screen::Watch => *behind = Behind::night(view.scene.scenery()),
        Screen::Editor => *behind = Behind::dim(view.scene.scenery()),
        Screen::Picker | Screen::Ending => {}
    }
}

fn draw(
    behind: Res<Behind>,
    room: Res<Room>,
    jobs: Res<Jobs>,
    time: Res<Time>,
    settings: Res<Kept<Settings>>,
    mut hanging: ResMut<Hanging>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<BackdropMaterial>>,
    mut pace: ResMut<Pace>,
) {
    if let Some((drawn, pixels)) = Job::finish(&mut hanging.job) {
        let [width, height] = drawn.size;
        let extent = Extent3d { width, height, depth_or_array_layers: 1 };
        let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD);
        hanging.image = images.add(Image::new(extent, TextureDimension::D2, pixels.into_vec(), format, usage));
        if hanging.shown.replace(drawn).is_none_or(|old| old.picture != drawn.picture) {
            hanging.lit = 0.0;
        }
        pace.keep_awake();
    }
    // One at a time, so that resizing the window starts no crowd of them.
    let wanted = DrawBackdrop { picture: behind.picture, size: (room.size * room.pixels).round().as_uvec2().into() };
    if hanging.job.is_none() && hanging.asked != Some(wanted) {
        hanging.asked = Some(wanted);
        hanging.job = Some(jobs.start(wanted));
    }
    let Some(shown) = hanging.shown else { return };
    hanging.lit = (hanging.lit + settings.seconds_shown(&time) / FADING).min(1.0);
    pace.keep_awake_if(hanging.lit < 1.0);
    let material = BackdropMaterial {
        tint: DARK.lerp(Vec4::ONE, hanging.lit * behind.light),
        stretch: (UVec2::from(shown.size).as_vec2() / UVec2::from(wanted.size).as_vec2()).extend(0.0).extend(0.0),
        picture: hanging.image.clone(),
    };
    if materials.get(&MATERIAL) != Some(&material) {
        let _ = materials.insert(&MATERIAL, material);
    }
}

fn describe(
    behind: Res<Behind>,
    screen: Res<State<Screen>>,
    view: Res<BoardView>,
    room: Res<Room>,
    ambient: Res<Ambient>,
    mut atmosphere: ResMut<Atmosphere>,
    mut interface: ResMut<Interface>,
) {
    let shows_board = screen.has_board() || *screen == Screen::Title;
    let hidden = view.opaque_part().filter(|_| shows_board).unwrap_or_default();
    let mut layer = Element::default().cover().children(strips_round(hidden, *room));
    if let Backdrop::Night(scenery) = behind.picture {
        atmosphere.scenery = scenery;
        let count = if behind.light < 1.0 { 0 } else { MOTES };
        layer = layer.children((0..count).map(|number| mote(scenery, number.into(), *room, &ambient)));
    }
    interface.backdrop = layer;
}

/// The picture is not drawn behind the board, where it would only cost time.
fn strips_round(hidden: Rect, room: Room) -> [Element; 4] {
    let (min, max) = (hidden.min.round() / room.pixels, hidden.max.round() / room.pixels);
    let strips = [
        Rect::new(0.0, 0.0, room.size.x, min.y),
        Rect::new(0.0, max.y, room.size.x, room.size.y),
        Rect::new(0.0, min.y, min.x, max.y),
        Rect::new(max.x, min.y, room.size.x, max.y),
    ];
    strips.map(|strip| {
        Element::new(Content::Marked(PICTURE)).at(strip.min.x, strip.min.y).size(strip.width(), strip.height())
    })
}

/// It sinks, sways and twinkles. Each keeps to one side, where the board is least likely to hide it.
fn mote(scenery: Scenery, number: f32, room: Room, ambient: &Ambient) -> Element {
    let [aside, start, haste] = [0.618, 0.377, 0.755].map(|step: f32| (number * step).fract());
    let across = if number % 2.0 == 0.0 { 0.22 * aside } else { 1.0 - 0.22 * aside };
    let sway = 0.015 * (ambient.clock * (0.5 + 0.4 * haste) + number).sin();
    let fallen = (start + ambient.clock * (0.012 + 0.014 * haste)).fract();
    let place = Vec2::new(across + sway, 0.12 + 0.68 * fallen) * room.size;
    let twinkle = 0.6 + 0.4 * (ambient.clock * (1.0 + haste) + 2.0 * number).sin();
    let opacity = twinkle * (fallen * std::f32::consts::PI).sin();
    art(Art::Mote(scenery), 22.0).at(0.0, 0.0).moved(place).opacity(opacity)
}
