//! The whole game with no window, driven by injected input.

mod arranging;
mod campaign;
mod clipboard;
mod daily;
mod devices;
mod driver;
mod editing;
mod guidance;
mod jobs;
mod keeping;
mod layers;
mod life;
mod links;
mod menus;
mod packs;
mod phones;
mod planning;
mod playing;
mod sceneries;
mod simulation;
mod sleepers;
mod touch;
mod transfer;
mod watching;

/// The ghosts take the short way, so par is 4: `UUUu ULLu LLLu L`.
const RING: &str = "XX.......XX\nXX.XXXXX.XX\nXX.XXXXX.XX\nXXGXXXXX.XX\nXX.XXXXXMXX\nXX.......XX\nXXXXX.XXXXX\nXXXXX.XXXXX\nXXXXXZXXXXX\n";
const RING_WIN: &str = "Up Up Up w Up Left Left w Left Left Left w Left";
