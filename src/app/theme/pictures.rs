//! Art and thumbnails as images, drawn at exactly the size they are shown.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use resvg::tiny_skia::Pixmap;

use super::{Content, El};
use crate::level::{Fingerprint, Size};
use crate::look::Art;
use crate::picture::Thumbnailer;

/// Past this many, the store starts again. Images that are on screen live on in their nodes.
const MOST_KEPT: usize = 300;
/// After this much of a frame, the remaining thumbnails wait for the next.
const BUDGET: Duration = Duration::from_millis(25);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Art(Art, u32),
    Thumbnail(Fingerprint, Size),
}

#[derive(Resource, Default)]
pub struct Pictures {
    kept: HashMap<Key, (Handle<Image>, Vec2)>,
    thumbnailer: Thumbnailer,
}

impl Pictures {
    /// Turns the tree's art and thumbnails into images, and says whether some have had to wait.
    pub fn develop(&mut self, root: &mut El, pixels: f32, images: &mut Assets<Image>) -> bool {
        if self.kept.len() > MOST_KEPT {
            *self = Self::default();
        }
        let (began, mut waiting) = (Instant::now(), false);
        root.visit(&mut |element| match &element.content {
            &Content::Art(art, side) => {
                let side = (side * pixels).round() as u32;
                let (image, _) = self.kept.entry(Key::Art(art, side)).or_insert_with(|| upload(art.draw(side), images));
                element.content = Content::Image(image.clone());
            }
            Content::Thumbnail(level, room) => {
                let room = Size::new((room.x * pixels) as usize, (room.y * pixels) as usize);
                let key = Key::Thumbnail(level.fingerprint(), room);
                if !self.kept.contains_key(&key) && began.elapsed() > BUDGET {
                    (element.content, waiting) = (Content::Nothing, true);
                    return;
                }
                let (image, size) =
                    self.kept.entry(key).or_insert_with(|| upload(self.thumbnailer.draw(level, room), images));
                (element.node.width, element.node.height) = (px(size.x / pixels), px(size.y / pixels));
                element.content = Content::Image(image.clone());
            }
            _ => {}
        });
        waiting
    }
}

fn upload(pixmap: Pixmap, images: &mut Assets<Image>) -> (Handle<Image>, Vec2) {
    let extent = Extent3d { width: pixmap.width(), height: pixmap.height(), depth_or_array_layers: 1 };
    let image = Image::new(
        extent,
        TextureDimension::D2,
        pixmap.take_demultiplied(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    (images.add(image), Vec2::new(extent.width as f32, extent.height as f32))
}
