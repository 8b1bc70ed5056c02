//! Art and thumbnails as images, drawn at exactly the size they are shown. Thumbnails are drawn by jobs.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use resvg::tiny_skia::Pixmap;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{Content, Interface, Room};
use crate::app::platform::{Job, Jobs, Meter, Work};
use crate::level::{Fingerprint, Level, Scenery, Size};
use crate::look::Art;
use crate::picture::Brush;
use crate::solver::Cancelled;

/// Past this many of either kind, those that are not on screen are dropped.
const MOST_KEPT: usize = 200;

/// What a thumbnail is of.
type Subject = (Fingerprint, Scenery);

#[derive(Resource, Default)]
pub(super) struct Pictures {
    /// By height in pixels.
    art: HashMap<(Art, u32), Handle<Image>>,
    /// Each level's latest, with the room that it was drawn for. It stands in while another size is drawn.
    thumbnails: HashMap<Subject, (Size, Handle<Image>)>,
    /// The one that is being drawn. One at a time leaves the frames a core.
    drawing: Option<((Subject, Size), Job<Picture>)>,
}

#[derive(Serialize, Deserialize)]
struct DrawThumbnail {
    level: Arc<Level>,
    scenery: Scenery,
    room: Size,
}

impl Work for DrawThumbnail {
    type Answer = Picture;
    const NAME: &str = "Drawing a level’s picture";

    fn run(self, meter: &Meter) -> Result<Picture, Cancelled> {
        /// It keeps the tiles that it has drawn from one job to the next.
        static BRUSH: LazyLock<Mutex<Brush>> = LazyLock::new(Mutex::default);
        let mut brush = BRUSH.lock().unwrap_or_else(PoisonError::into_inner);
        meter.cancel.check()?;
        Ok(brush.thumbnail(&self.level, self.scenery, self.room).into())
    }
}

/// Turns the interface's art and thumbnails into images. A thumbnail that is not ready keeps its room.
pub(super) fn draw(
    mut interface: ResMut<Interface>,
    mut pictures: ResMut<Pictures>,
    mut images: ResMut<Assets<Image>>,
    room: Res<Room>,
    jobs: Res<Jobs>,
) {
    let pictures = &mut *pictures;
    if let Some(((subject, size), job)) = &mut pictures.drawing
        && let Some(picture) = job.take()
    {
        pictures.thumbnails.insert(*subject, (*size, upload(picture, &mut images)));
    }
    if pictures.art.len() > MOST_KEPT {
        pictures.art.clear();
    }
    let pixels = room.pixels;
    let mut shown = Vec::new();
    let mut missing = None;
    interface.whole.visit(&mut |element| match element.content.clone() {
        Content::Art { art, height } => {
            let height = (height * pixels).round() as u32;
            let image =
                pictures.art.entry((art, height)).or_insert_with(|| upload(art.draw(height).into(), &mut images));
            element.content = Content::Image(image.clone());
        }
        Content::Thumbnail { level, fingerprint, scenery, room } => {
            let subject = (fingerprint, scenery);
            let room = Size::new((room.x * pixels) as usize, (room.y * pixels) as usize);
            let size = Brush::thumbnail_scale(level.size(), room).size();
            element.node.width = px(size.width as f32 / pixels);
            element.node.height = px(size.height as f32 / pixels);
            let latest = pictures.thumbnails.get(&subject);
            element.content = latest.map_or(Content::Nothing, |(_, image)| Content::Image(image.clone()));
            if missing.is_none() && latest.is_none_or(|(drawn_for, _)| *drawn_for != room) {
                missing = Some((subject, DrawThumbnail { level, scenery, room }));
            }
            shown.push(subject);
        }
        _ => {}
    });
    if pictures.thumbnails.len() > MOST_KEPT {
        pictures.thumbnails.retain(|subject, _| shown.contains(subject));
    }
    let wanted = missing.as_ref().map(|(subject, work)| (*subject, work.room));
    if pictures.drawing.as_ref().map(|(key, _)| *key) != wanted {
        pictures.drawing = missing.map(|(subject, work)| ((subject, work.room), jobs.start(work)));
    }
}

/// Pixels as an image holds them.
#[derive(Serialize, Deserialize)]
struct Picture {
    width: u32,
    height: u32,
    bytes: ByteBuf,
}

impl From<Pixmap> for Picture {
    fn from(pixmap: Pixmap) -> Self {
        Self { width: pixmap.width(), height: pixmap.height(), bytes: pixmap.take_demultiplied().into() }
    }
}

fn upload(picture: Picture, images: &mut Assets<Image>) -> Handle<Image> {
    let extent = Extent3d { width: picture.width, height: picture.height, depth_or_array_layers: 1 };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
    images.add(Image::new(extent, TextureDimension::D2, picture.bytes.into_vec(), format, usage))
}
