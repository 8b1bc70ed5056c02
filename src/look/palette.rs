//! The colours that code needs. The art files hold the rest.

use crate::level::{Lock, Person};

/// sRGB.
pub type Rgb = [u8; 3];

pub const NIGHT: Rgb = [0x0c, 0x0e, 0x1d];
pub const PANEL: Rgb = [0x16, 0x1a, 0x2e];
pub const BUTTON: Rgb = [0x25, 0x2b, 0x4b];
pub const OUTLINE: Rgb = [0x3a, 0x42, 0x6b];
pub const TEXT: Rgb = [0xe8, 0xeb, 0xfa];
pub const MUTED: Rgb = [0xa3, 0xab, 0xcf];
pub const GHOST: Rgb = [0xb9, 0x9c, 0xff];
pub const DANGER: Rgb = [0xff, 0x8a, 0xa3];
pub const GOLD: Rgb = [0xff, 0xd2, 0x57];

/// The light look has only these, and greys.
pub const PAPER: Rgb = [0xff; 3];
pub const INK: Rgb = [0; 3];

pub const fn person(person: Person) -> Rgb {
    match person {
        Person::M => [0xff, 0xb0, 0x4a],
        Person::G => [0x5f, 0xe0, 0xcc],
    }
}

pub const fn lock(lock: Lock) -> Rgb {
    match lock {
        Lock::Circle => [0x6c, 0xb8, 0xff],
        Lock::Triangle => [0xc8, 0xec, 0x62],
        Lock::Square => [0xff, 0x9a, 0xdb],
    }
}
