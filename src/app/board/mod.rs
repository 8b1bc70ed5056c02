//! The board view: a scene of plain data, a camera over it, and the figures that stand on it.

mod camera;
mod element;
mod material;

use bevy::prelude::*;

pub use camera::{Camera, Look};
pub use element::{Viewport, element};
pub use material::{Surface, render_plugin};

use super::FrameSystems;
use super::pace::Pace;
use crate::level::Cell;
use crate::look::{Art, Scene};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BoardView>().add_plugins(material::plugin);
    app.add_systems(Update, move_camera.in_set(FrameSystems::Animate));
    app.add_systems(PostUpdate, measure.after(bevy::ui::UiSystems::Layout));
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
    pub opacity: f32,
    pub tilt: f32,
    /// How far it is moved from `at`, in its own sides.
    pub nudge: Vec2,
}

impl Figure {
    pub fn new(art: Art, at: Vec2) -> Self {
        Self { art, at, size: 1.0, scale: 1.0, opacity: 1.0, tilt: 0.0, nudge: Vec2::ZERO }
    }
}

/// The middle of a cell.
pub fn middle(cell: Cell) -> Vec2 {
    Vec2::new(f32::from(cell.col), f32::from(cell.row)) + 0.5
}

#[derive(Resource, Default)]
pub struct BoardView {
    pub scene: Scene,
    pub camera: Camera,
    pub figures: Vec<Figure>,
    pub rulers: bool,
}

impl BoardView {
    /// Shows another scene. The camera stays where it is only if it is told to and the size is the same.
    pub fn show(&mut self, scene: Scene, keep_camera: bool) {
        if !keep_camera || scene.size() != self.scene.size() {
            self.camera = Camera::over(scene.size());
        }
        (self.scene, self.rulers) = (scene, false);
        self.figures.clear();
    }
}

fn measure(
    viewport: Single<(&ComputedNode, &UiGlobalTransform), With<Viewport>>,
    room: Res<super::settings::Room>,
    mut view: ResMut<BoardView>,
    mut pace: ResMut<Pace>,
) {
    let rect = Rect::from_center_size(viewport.1.translation, viewport.0.size());
    let margin = if view.rulers { 26.0 } else { 7.0 };
    pace.keep_awake_if(view.camera.set_viewport(rect, room.pixels, margin));
}

fn move_camera(
    time: Res<Time>,
    settings: Res<super::saves::Kept<super::settings::Settings>>,
    mut view: ResMut<BoardView>,
    mut pace: ResMut<Pace>,
) {
    pace.keep_awake_if(view.camera.glide(if settings.reduced_motion { 10.0 } else { time.delta_secs() }));
}
