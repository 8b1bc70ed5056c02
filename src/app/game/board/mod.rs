//! The board view: a scene of plain data, a camera over it, and the figures that stand on it.

mod camera;
mod element;
mod gestures;
mod material;
mod squares;
mod tiles;

use bevy::prelude::*;

pub use camera::{Camera, Look};
pub use element::{Viewport, beside, element, over};
pub use gestures::{Brushing, CellClicked, Swiped, way_of};
pub use material::{make_opaque, render_plugin};

use crate::app::input::{AddBindings, Binding, Context};
use crate::app::platform::{FrameSystems, Kept, Pace, Settings};
use crate::app::ui::{Pointing, Room, Shape};
use crate::level::{Cell, Direction};
use crate::look::{Art, Scene};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BoardView>().add_plugins(gestures::plugin).add_observer(look);
    app.add_systems(Update, move_camera.in_set(FrameSystems::Animate));
    app.add_systems(PostUpdate, measure.after(bevy::ui::UiSystems::Layout));
    let key = |look: Look, keys, pad| Binding::new(Context::Board, look, keys, pad).repeats();
    app.add_bindings([
        key(Look::ZoomIn, "+ =", "RT").named("Zoom in", "Board: Zoom in"),
        key(Look::ZoomOut, "-", "LT").named("Zoom out", "Board: Zoom out"),
        key(Look::Fit, "0", "").named("Fit", "Board: Fit"),
        key(Look::Pan(Direction::Up), "Ctrl+ArrowUp", "").named("Pan up", "Board: Pan up"),
        key(Look::Pan(Direction::Down), "Ctrl+ArrowDown", "").named("Pan down", "Board: Pan down"),
        key(Look::Pan(Direction::Left), "Ctrl+ArrowLeft", "").named("Pan left", "Board: Pan left"),
        key(Look::Pan(Direction::Right), "Ctrl+ArrowRight", "").named("Pan right", "Board: Pan right"),
    ]);
}

/// A picture that moves freely over the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub art: Art,
    /// Its middle, in cells from the board's top left corner.
    pub at: Vec2,
    /// Its side in cells, which sets how finely it is drawn.
    pub size: f32,
    /// A passing change of size.
    pub scale: f32,
    /// The same, of its height alone.
    pub stretch: f32,
    pub opacity: f32,
    pub tilt: f32,
    /// How far it is moved from `at`, in its own sides.
    pub nudge: Vec2,
    /// How brightly a person's lantern shines.
    pub light: f32,
}

impl Figure {
    pub fn new(art: Art, at: Vec2) -> Self {
        Self { art, at, size: 1.0, scale: 1.0, stretch: 1.0, opacity: 1.0, tilt: 0.0, nudge: Vec2::ZERO, light: 0.8 }
    }
}

/// The middle of a cell.
pub fn middle(cell: Cell) -> Vec2 {
    Vec2::new(f32::from(cell.col), f32::from(cell.row)) + 0.5
}

/// The light on the whole board, as a game ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lighting {
    /// Where the two have met, and how many cells the light of that has spread.
    pub meeting: Vec2,
    pub radius: f32,
    /// From 0 to 1.
    pub dimming: f32,
}

#[derive(Resource, Default)]
pub struct BoardView {
    pub scene: Scene,
    pub camera: Camera,
    pub figures: Vec<Figure>,
    pub lighting: Lighting,
    pub has_rulers: bool,
    /// Whether a drag on it paints, instead of panning.
    pub is_canvas: bool,
    /// Whether its scenery's tiles are still being drawn.
    awaits_tiles: bool,
}

impl BoardView {
    /// Shows another scene. The camera stays where it is only if it is told to and the size is the same.
    pub fn show(&mut self, scene: Scene, keep_camera: bool) {
        if !keep_camera || scene.size() != self.scene.size() {
            self.camera = Camera::over(scene.size());
        }
        self.scene = scene;
        self.figures.clear();
        self.lighting = Lighting::default();
        self.has_rulers = false;
        self.is_canvas = false;
    }

    fn can_be_drawn(&self) -> bool {
        self.camera.is_ready() && !self.awaits_tiles
    }

    /// The part of the window that it hides whole, which is short of its rounded corners.
    pub fn opaque_part(&self) -> Option<Rect> {
        self.can_be_drawn().then(|| self.camera.covered().inflate(-4.0)).filter(|part| !part.is_empty())
    }

    pub fn pointed_cell(&self, pointing: &Pointing) -> Option<Cell> {
        self.camera.cell_at(pointing.point()?)
    }
}

fn look(look: On<Look>, mut view: ResMut<BoardView>) {
    view.camera.look(*look);
}

fn measure(
    viewport: Single<(&ComputedNode, &UiGlobalTransform), With<Viewport>>,
    room: Res<Room>,
    mut view: ResMut<BoardView>,
    mut pace: ResMut<Pace>,
) {
    let (node, place) = *viewport;
    let rect = Rect::from_center_size(place.translation, node.size());
    let margin = if view.has_rulers { 22.0 } else { 2.0 };
    // The editor's edges are named as the map is written.
    let may_turn = room.shape == Shape::Upright && !view.is_canvas;
    let has_changed = view.camera.set_viewport(rect, room.pixels, margin, may_turn);
    pace.keep_awake_if(has_changed);
}

fn move_camera(time: Res<Time>, settings: Res<Kept<Settings>>, mut view: ResMut<BoardView>, mut pace: ResMut<Pace>) {
    // With reduced motion, it is there in one frame.
    let seconds = if settings.reduced_motion { 10.0 } else { time.delta_secs() };
    let is_moving = view.camera.glide(seconds);
    pace.keep_awake_if(is_moving);
}
