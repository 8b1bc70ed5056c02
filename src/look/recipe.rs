//! Draws a picture from an SVG, at any size.
//!
//! One SVG holds several pictures: its elements of class `part` are hidden unless a picture names
//! their other class, and `currentColor` is the colour of a person or a lock.

use include_dir::{Dir, include_dir};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::palette::{self, Rgb};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/art");

pub(super) struct Recipe {
    svg: &'static str,
    /// The parts that show.
    pub parts: Vec<&'static str>,
    pub colour: Rgb,
    /// CSS that moves or fades some of them.
    pub style: String,
}

impl Recipe {
    pub fn new(svg: &'static str, parts: &[&'static str]) -> Self {
        Self { svg, parts: parts.to_vec(), colour: palette::TEXT, style: String::new() }
    }

    /// From a file in `assets/art`.
    pub fn of_art(file: &str, parts: &[&'static str]) -> Self {
        let svg = FILES.get_file(format!("{file}.svg")).and_then(|file| file.contents_utf8());
        Self::new(svg.expect("every recipe names a file"), parts)
    }

    pub fn coloured(self, colour: Rgb) -> Self {
        Self { colour, ..self }
    }

    /// The picture, as large as covers that many pixels. What is left over is cut from both sides alike.
    pub fn render(&self, width: u32, height: u32) -> Pixmap {
        let [red, green, blue] = self.colour;
        let mut style = format!("svg{{color:rgb({red},{green},{blue})}} .part{{display:none}}");
        style.extend(self.parts.iter().map(|part| format!(" .{part}{{display:inline}}")));
        style.push_str(&self.style);
        let options = usvg::Options { style_sheet: Some(style), ..usvg::Options::default() };
        let tree = usvg::Tree::from_data(self.svg.as_bytes(), &options, &usvg::Resolvers::default())
            .expect("the art is valid SVG");

        let mut pixmap = blank(width, height);
        let (width, height, drawn) = (pixmap.width() as f32, pixmap.height() as f32, tree.size());
        let scale = (width / drawn.width()).max(height / drawn.height());
        let (left, top) = ((width - scale * drawn.width()) / 2.0, (height - scale * drawn.height()) / 2.0);
        resvg::render(&tree, Transform::from_scale(scale, scale).post_translate(left, top), &mut pixmap.as_mut());
        pixmap
    }
}

pub(super) fn blank(width: u32, height: u32) -> Pixmap {
    Pixmap::new(width.max(1), height.max(1)).expect("neither side is 0")
}
