//! A description of a piece of interface.

use std::sync::Arc;

use bevy::prelude::*;

use super::type_style::TypeStyle;
use super::{Field, colour};
use crate::app::flow::Intent;
use crate::level::{Fingerprint, Level, Scenery, printable};
use crate::look::Art;
use crate::look::palette::Rgb;

/// It makes a pill of a button of the usual height.
const BUTTON_RADIUS: f32 = 20.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Content {
    #[default]
    Nothing,
    Text {
        words: String,
        style: TypeStyle,
        justify: Justify,
        breaks: LineBreak,
    },
    Art {
        art: Art,
        height: f32,
    },
    /// A picture of a level, as large as fits in `room`.
    Thumbnail {
        level: Arc<Level>,
        fingerprint: Fingerprint,
        scenery: Scenery,
        room: Vec2,
    },
    /// What art and thumbnails become once they are drawn.
    Image(Handle<Image>),
    Field {
        field: Field,
        value: String,
    },
    /// A press or a drag along it triggers [`Slid`](super::Slid).
    Slider,
    Marked(Marker),
}

/// Components that a lower layer wants on an element's entity.
#[derive(Clone, Copy, Debug)]
pub struct Marker {
    pub name: &'static str,
    pub insert: fn(&mut EntityWorldMut),
}

impl PartialEq for Marker {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// How a button is filled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Emphasis {
    #[default]
    Plain,
    /// The one that is most likely wanted.
    Primary,
    /// The chosen one of a set.
    Chosen,
    /// No fill until it is pointed at.
    Quiet,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    pub node: Node,
    pub content: Content,
    pub fill: Color,
    pub outline: Color,
    pub opacity: f32,
    pub transform: UiTransform,
    /// What pressing it does.
    pub intent: Option<Intent>,
    /// What a screen reader calls a button that has no words.
    pub name: Option<&'static str>,
    pub emphasis: Emphasis,
    pub takes_first_focus: bool,
    pub children: Vec<Element>,
}

impl Default for Element {
    fn default() -> Self {
        Self::new(Content::Nothing)
    }
}

pub fn row(children: impl IntoIterator<Item = Element>) -> Element {
    Element::default().children(children).gap(8.0).aligned(AlignItems::Center)
}

pub fn column(children: impl IntoIterator<Item = Element>) -> Element {
    Element::default().children(children).gap(8.0).with(|node| node.flex_direction = FlexDirection::Column)
}

/// Text that wraps.
pub fn text(words: impl AsRef<str>, style: TypeStyle) -> Element {
    let words = printable(words.as_ref()).into();
    Element::new(Content::Text { words, style, justify: Justify::Left, breaks: LineBreak::WordOrCharacter })
}

pub fn art(art: Art, height: f32) -> Element {
    Element::new(Content::Art { art, height }).size(height * art.aspect(), height)
}

pub fn thumbnail(level: &Arc<Level>, fingerprint: Fingerprint, scenery: Scenery, room: Vec2) -> Element {
    Element::new(Content::Thumbnail { level: level.clone(), fingerprint, scenery, room })
}

impl Element {
    pub fn new(content: Content) -> Self {
        Self {
            node: Node::default(),
            content,
            fill: Color::NONE,
            outline: Color::NONE,
            opacity: 1.0,
            transform: UiTransform::default(),
            intent: None,
            name: None,
            emphasis: Emphasis::Plain,
            takes_first_focus: false,
            children: Vec::new(),
        }
    }

    pub fn with(mut self, change: impl FnOnce(&mut Node)) -> Self {
        change(&mut self.node);
        self
    }

    pub fn child(self, child: Self) -> Self {
        self.children([child])
    }

    pub fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn gap(mut self, gap: f32) -> Self {
        self.node.row_gap = px(gap);
        self.node.column_gap = px(gap);
        self
    }

    pub fn pad(self, across: f32, down: f32) -> Self {
        self.with(|node| node.padding = UiRect::axes(px(across), px(down)))
    }

    pub fn width(self, width: f32) -> Self {
        self.with(|node| node.width = px(width)).rigid()
    }

    pub fn height(self, height: f32) -> Self {
        self.with(|node| node.height = px(height)).rigid()
    }

    pub fn size(self, width: f32, height: f32) -> Self {
        self.width(width).height(height)
    }

    pub fn least_width(self, width: f32) -> Self {
        self.with(|node| node.min_width = px(width))
    }

    pub fn least_height(self, height: f32) -> Self {
        self.with(|node| node.min_height = px(height))
    }

    /// Keeps it from being squeezed.
    pub fn rigid(self) -> Self {
        self.with(|node| node.flex_shrink = 0.0)
    }

    /// Takes an equal share of the room that is left.
    pub fn grow(mut self) -> Self {
        self.node.flex_grow = 1.0;
        self.node.flex_shrink = 1.0;
        self.node.flex_basis = px(0);
        self.least_width(0.0)
    }

    /// Says where its children go across its direction.
    pub fn aligned(self, align: AlignItems) -> Self {
        self.with(|node| node.align_items = align)
    }

    pub fn centred(self) -> Self {
        self.aligned(AlignItems::Center).with(|node| node.justify_content = JustifyContent::Center)
    }

    /// Lets its children run on to further lines.
    pub fn wrapping(mut self) -> Self {
        self.node.flex_wrap = FlexWrap::Wrap;
        self.node.align_content = AlignContent::Start;
        self
    }

    pub fn clipped(self) -> Self {
        self.with(|node| node.overflow = Overflow::clip())
    }

    /// Lets its children be taller than it is, and scroll.
    pub fn scrolling(mut self) -> Self {
        self.node.overflow = Overflow::scroll_y();
        self.children = self.children.into_iter().map(Self::rigid).collect();
        self.least_height(0.0)
    }

    /// Takes it out of the flow, to these distances from its parent's edges.
    pub fn pinned(mut self, edges: UiRect) -> Self {
        self.node.position_type = PositionType::Absolute;
        self.node.left = edges.left;
        self.node.right = edges.right;
        self.node.top = edges.top;
        self.node.bottom = edges.bottom;
        self
    }

    /// Takes it out of the flow, to this place in its parent.
    pub fn at(self, left: f32, top: f32) -> Self {
        self.pinned(UiRect { left: px(left), top: px(top), ..UiRect::AUTO })
    }

    /// Shows it this far from where it is laid out, which can change in every frame at little cost.
    pub fn moved(mut self, by: Vec2) -> Self {
        self.transform.translation = Val2::px(by.x, by.y);
        self
    }

    /// Lays it over the whole of its parent.
    pub fn cover(mut self) -> Self {
        self.node.width = percent(100);
        self.node.height = percent(100);
        self.at(0.0, 0.0)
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

    /// Lets more of the screen show behind a dialog.
    pub fn see_through(self) -> Self {
        Self { fill: self.fill.with_alpha(0.6), ..self }
    }

    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    pub fn one_line(mut self) -> Self {
        if let Content::Text { breaks, .. } = &mut self.content {
            *breaks = LineBreak::NoWrap;
        }
        self.rigid()
    }

    pub fn centre_text(mut self) -> Self {
        if let Content::Text { justify, .. } = &mut self.content {
            *justify = Justify::Center;
        }
        self
    }

    /// Makes it a button.
    pub fn does(self, intent: impl Into<Intent>) -> Self {
        Self { intent: Some(intent.into()), ..self }.radius(BUTTON_RADIUS).with(|node| node.border = UiRect::all(px(2)))
    }

    pub fn named(self, name: &'static str) -> Self {
        Self { name: Some(name), ..self }
    }

    pub fn emphasis(self, emphasis: Emphasis) -> Self {
        Self { emphasis, ..self }
    }

    /// Makes it the button that is most likely wanted, on which the focus starts.
    pub fn primary(self) -> Self {
        self.primary_if(true)
    }

    pub fn primary_if(self, is_primary: bool) -> Self {
        if is_primary { self.emphasis(Emphasis::Primary).focused_if(true) } else { self }
    }

    pub fn chosen_if(self, is_chosen: bool) -> Self {
        if is_chosen { self.emphasis(Emphasis::Chosen) } else { self }
    }

    /// Says whether the focus starts on it.
    pub fn focused_if(self, takes_first_focus: bool) -> Self {
        Self { takes_first_focus, ..self }
    }

    /// Dims a button that would do nothing now. It can still hold the focus.
    pub fn useful_if(self, is_useful: bool) -> Self {
        self.opacity(if is_useful { 1.0 } else { 0.4 })
    }

    /// Visits it and then all within it.
    pub fn visit(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        for child in &mut self.children {
            child.visit(visit);
        }
    }
}
