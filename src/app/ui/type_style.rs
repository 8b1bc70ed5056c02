//! The sizes, weights and colours that text comes in.

use crate::look::Lettering;
use crate::look::palette::{self, Rgb};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TypeStyle {
    pub size: f32,
    pub weight: u16,
    pub colour: Rgb,
}

const fn sized(size: f32) -> TypeStyle {
    TypeStyle { size, weight: 400, colour: palette::TEXT }
}

pub const TITLE: TypeStyle = sized(34.0).bold();
pub const HEADING: TypeStyle = sized(24.0).bold();
pub const LEVEL_NAME: TypeStyle = sized(23.0).bold();
pub const SUBHEADING: TypeStyle = sized(22.0).bold();
pub const SMALL_HEADING: TypeStyle = sized(19.0).bold();
pub const TAGLINE: TypeStyle = sized(18.0);
pub const ALERT: TypeStyle = sized(17.0).bold().coloured(palette::DANGER);
pub const LARGE: TypeStyle = sized(16.0);
pub const BODY: TypeStyle = sized(15.0);
pub const SMALL: TypeStyle = sized(14.0);
pub const CAPTION: TypeStyle = sized(13.0);
pub const NARROW_NAME: TypeStyle = sized(12.5).bold();
pub const FINE: TypeStyle = sized(12.0).muted();
pub const RULER: TypeStyle = sized(10.0).muted();

impl TypeStyle {
    pub const fn bold(self) -> Self {
        Self { weight: 650, ..self }
    }

    pub const fn muted(self) -> Self {
        self.coloured(palette::MUTED)
    }

    pub const fn coloured(self, colour: Rgb) -> Self {
        Self { colour, ..self }
    }

    /// For measuring text in this style.
    pub(super) fn lettering(self) -> Lettering {
        /// The font's line height over its size.
        const LINE: f32 = 1.21;
        Lettering::new(self.size * LINE, self.weight.into())
    }
}
