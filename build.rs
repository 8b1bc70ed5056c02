//! Names the builds that have sound and gamepads, and rebuilds when an embedded folder changes.

fn main() {
    cfg_aliases::cfg_aliases! {
        has_sound: { all(feature = "window", any(feature = "sound", target_os = "macos", target_os = "windows")) },
        has_gamepads: { all(feature = "window", any(feature = "gamepad", target_os = "macos", target_os = "windows")) },
    }
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rerun-if-changed=assets");
}
