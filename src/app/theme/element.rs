//! A description of a piece of interface.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Field, colour};
use crate::app::action::Action;
use crate::level::{Level, printable};
use crate::look::Art;
use crate::look::palette::Rgb;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Content {
    #[default]
    Nothing,
    Text {
        text: String,
        size: f32,
        bold: bool,
        colour: Rgb,
        layout: (Justify, LineBreak),
    },
    /// With its side.
    Art(Art, f32),
    /// With the room that it has.
    Thumbnail(Arc<Level>, Vec2),
    /// What art and thumbnails become once they are drawn.
    Image(Handle<Image>),
    Field(Field, String),
    Viewport,
    Surface,
    Timeline,
}

/// How a button is filled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Plain,
    /// The one that is most likely wanted. The focus starts on it.
    Primary,
    /// The chosen one of a set.
    Chosen,
    /// No fill until it is pointed at.
    Quiet,
}

#[derive(Clone, Debug, PartialEq)]
pub struct El {
    pub node: Node,
    pub content: Content,
    pub fill: Color,
    pub outline: Color,
    pub opacity: f32,
    pub transform: UiTransform,
    /// What pressing it does.
    pub action: Option<Action>,
    pub style: Style,
    /// Whether the focus starts here.
    pub first: bool,
    pub children: Vec<El>,
}

impl Default for El {
    fn default() -> Self {
        Self::new(Content::Nothing)
    }
}

pub fn row(children: impl IntoIterator<Item = El>) -> El {
    El::default().children(children).gap(8.0).with(|node| node.align_items = AlignItems::Center)
}

pub fn column(children: impl IntoIterator<Item = El>) -> El {
    El::default().children(children).gap(8.0).with(|node| node.flex_direction = FlexDirection::Column)
}

/// Text that wraps.
pub fn text(text: impl AsRef<str>, size: f32, colour: Rgb) -> El {
    let text = printable(text.as_ref()).into();
    El::new(Content::Text { text, size, bold: false, colour, layout: (Justify::Left, LineBreak::WordOrCharacter) })
}

pub fn art(art: Art, side: f32) -> El {
    El::new(Content::Art(art, side)).size(side, side)
}

impl El {
    pub fn new(content: Content) -> Self {
        Self {
            node: Node::default(),
            content,
            fill: Color::NONE,
            outline: Color::NONE,
            opacity: 1.0,
            transform: UiTransform::default(),
            action: None,
            style: Style::Plain,
            first: false,
            children: Vec::new(),
        }
    }

    pub fn with(mut self, change: impl FnOnce(&mut Node)) -> Self {
        change(&mut self.node);
        self
    }

    pub fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn gap(self, gap: f32) -> Self {
        self.with(|node| (node.row_gap, node.column_gap) = (px(gap), px(gap)))
    }

    pub fn pad(self, across: f32, down: f32) -> Self {
        self.with(|node| node.padding = UiRect::axes(px(across), px(down)))
    }

    pub fn width(self, width: f32) -> Self {
        self.with(|node| (node.width, node.flex_shrink) = (px(width), 0.0))
    }

    pub fn height(self, height: f32) -> Self {
        self.with(|node| (node.height, node.flex_shrink) = (px(height), 0.0))
    }

    pub fn size(self, width: f32, height: f32) -> Self {
        self.width(width).height(height)
    }

    /// Takes an equal share of the room that is left.
    pub fn grow(self) -> Self {
        self.with(|node| (node.flex_grow, node.flex_shrink, node.flex_basis, node.min_width) = (1.0, 1.0, px(0), px(0)))
    }

    pub fn centred(self) -> Self {
        self.with(|node| (node.align_items, node.justify_content) = (AlignItems::Center, JustifyContent::Center))
    }

    /// Lets its children run on to further lines.
    pub fn wrapping(self) -> Self {
        self.with(|node| (node.flex_wrap, node.align_content) = (FlexWrap::Wrap, AlignContent::Start))
    }

    /// Takes it out of the flow, to this place in its parent.
    pub fn at(self, left: f32, top: f32) -> Self {
        self.with(|node| (node.position_type, node.left, node.top) = (PositionType::Absolute, px(left), px(top)))
    }

    /// Lays it over the whole of its parent.
    pub fn cover(self) -> Self {
        self.at(0.0, 0.0).with(|node| (node.width, node.height) = (percent(100), percent(100)))
    }

    pub fn radius(self, radius: f32) -> Self {
        self.with(|node| node.border_radius = BorderRadius::all(px(radius)))
    }

    pub fn fill(self, fill: Rgb) -> Self {
        Self { fill: colour(fill), ..self }
    }

    pub fn outline(self, outline: Rgb) -> Self {
        Self { outline: colour(outline), ..self }.with(|node| node.border = UiRect::all(px(2)))
    }

    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    pub fn bold(mut self) -> Self {
        if let Content::Text { bold, .. } = &mut self.content {
            *bold = true;
        }
        self
    }

    pub fn one_line(self) -> Self {
        self.laid_out(Justify::Left, LineBreak::NoWrap).with(|node| node.flex_shrink = 0.0)
    }

    pub fn centre_text(self) -> Self {
        self.laid_out(Justify::Center, LineBreak::WordOrCharacter)
    }

    fn laid_out(mut self, justify: Justify, breaks: LineBreak) -> Self {
        if let Content::Text { layout, .. } = &mut self.content {
            *layout = (justify, breaks);
        }
        self
    }

    /// Makes it a button.
    pub fn does(self, action: impl Into<Action>) -> Self {
        Self { action: Some(action.into()), ..self }.radius(10.0).with(|node| node.border = UiRect::all(px(2)))
    }

    pub fn styled(self, style: Style, is: bool) -> Self {
        if is { Self { style, first: self.first || style == Style::Primary, ..self } } else { self }
    }

    pub fn primary(self) -> Self {
        self.styled(Style::Primary, true)
    }

    pub fn first(self, first: bool) -> Self {
        Self { first, ..self }
    }

    /// Dims a button that would do nothing now. It can still hold the focus.
    pub fn useful(self, useful: bool) -> Self {
        self.opacity(if useful { 1.0 } else { 0.4 })
    }

    /// Visits it and then all within it.
    pub fn visit(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        self.children.iter_mut().for_each(|child| child.visit(visit));
    }
}
