//! Art and thumbnails as images, drawn at exactly the size they are shown. Thumbnails are drawn by jobs.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use resvg::tiny_skia::Pixmap;

use super::{Content, Interface, Room};
use crate::app::platform::{Job, Jobs, Meter, Work};
use crate::level::{Fingerprint, Level, Size};
use crate::look::Art;
use crate::picture::Thumbnailer;
use crate::solver::Cancelled;

/// Past this many of either kind, those that are not on screen are dropped.
const MOST_KEPT: usize = 200;

#[derive(Resource, Default)]
pub(super) struct Pictures {
    /// By side in pixels.
    art: HashMap<(Art, u32), Handle<Image>>,
    /// Each level's latest, with the room that it was drawn for. It stands in while another size is drawn.
    thumbnails: HashMap<Fingerprint, (Size, Handle<Image>)>,
    /// The one that is being drawn. One at a time leaves the frames a core.
    drawing: Option<((Fingerprint, Size), Job<Pixmap>)>,
}

struct DrawThumbnail {
    level: Arc<Level>,
    room: Size,
}

impl Work for DrawThumbnail {
    type Answer = Pixmap;
    const NAME: &str = "Drawing a level’s picture";

    fn run(self, meter: &Meter) -> Result<Pixmap, Cancelled> {
        /// It keeps the tiles that it has drawn from one job to the next.
        static THUMBNAILER: LazyLock<Mutex<Thumbnailer>> = LazyLock::new(Mutex::default);
        let mut thumbnailer = THUMBNAILER.lock().unwrap_or_else(PoisonError::into_inner);
        meter.cancel.check()?;
        Ok(thumbnailer.draw(&self.level, self.room))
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
    if let Some(((fingerprint, size), job)) = &mut pictures.drawing
        && let Some(pixmap) = job.take()
    {
        pictures.thumbnails.insert(*fingerprint, (*size, upload(pixmap, &mut images)));
    }
    if pictures.art.len() > MOST_KEPT {
        pictures.art.clear();
    }
    let pixels = room.pixels;
    let mut shown = Vec::new();
    let mut missing = None;
    interface.whole.visit(&mut |element| match element.content.clone() {
        Content::Art { art, side } => {
            let side = (side * pixels).round() as u32;
            let image = pictures.art.entry((art, side)).or_insert_with(|| upload(art.draw(side), &mut images));
            element.content = Content::Image(image.clone());
        }
        Content::Thumbnail { level, fingerprint, room } => {
            let room = Size::new((room.x * pixels) as usize, (room.y * pixels) as usize);
            let size = Thumbnailer::size(level.size(), room);
            element.node.width = px(size.width as f32 / pixels);
            element.node.height = px(size.height as f32 / pixels);
            let latest = pictures.thumbnails.get(&fingerprint);
            element.content = latest.map_or(Content::Nothing, |(_, image)| Content::Image(image.clone()));
            if missing.is_none() && latest.is_none_or(|(drawn_for, _)| *drawn_for != room) {
                missing = Some((fingerprint, DrawThumbnail { level, room }));
            }
            shown.push(fingerprint);
        }
        _ => {}
    });
    if pictures.thumbnails.len() > MOST_KEPT {
        pictures.thumbnails.retain(|fingerprint, _| shown.contains(fingerprint));
    }
    let wanted = missing.as_ref().map(|(fingerprint, work)| (*fingerprint, work.room));
    if pictures.drawing.as_ref().map(|(key, _)| *key) != wanted {
        pictures.drawing = missing.map(|(fingerprint, work)| ((fingerprint, work.room), jobs.start(work)));
    }
}

fn upload(pixmap: Pixmap, images: &mut Assets<Image>) -> Handle<Image> {
    let extent = Extent3d { width: pixmap.width(), height: pixmap.height(), depth_or_array_layers: 1 };
    let format = TextureFormat::Rgba8UnormSrgb;
    images.add(Image::new(
        extent,
        TextureDimension::D2,
        pixmap.take_demultiplied(),
        format,
        RenderAssetUsages::default(),
    ))
}
