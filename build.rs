//! Names the builds that are for a browser or have gamepads or a smaller font,
//! and rebuilds the program when an embedded folder changes.

fn main() {
    cfg_aliases::cfg_aliases! {
        browser: { target_family = "wasm" },
        has_gamepads: { all(feature = "window", any(feature = "gamepad", target_os = "macos", target_os = "windows")) },
    }
    println!("cargo::rustc-check-cfg=cfg(has_cut_font)");
    if std::env::var_os("NIGHTMAZE_FONT").is_some() {
        println!("cargo::rustc-cfg=has_cut_font");
    }

    println!("cargo::rerun-if-env-changed=NIGHTMAZE_FONT");
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rerun-if-changed=assets");
}
