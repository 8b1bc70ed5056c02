//! Names the builds that are for a browser or have gamepads or a smaller font, sets how the program is linked, and
//! rebuilds it when an embedded folder changes.

fn main() {
    cfg_aliases::cfg_aliases! {
        browser: { target_family = "wasm" },
        has_gamepads: { all(feature = "window", any(feature = "gamepad", target_os = "macos", target_os = "windows")) },
    }
    // Bevy's 700 static constructors are then on a few pages, instead of all over the program, so that it
    // starts sooner. GNU ld does that unasked.
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,keep-text-section-prefix");
    }

    println!("cargo::rustc-check-cfg=cfg(has_cut_font)");
    if std::env::var_os("NIGHTMAZE_FONT").is_some() {
        println!("cargo::rustc-cfg=has_cut_font");
    }

    println!("cargo::rerun-if-env-changed=NIGHTMAZE_FONT");
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rerun-if-changed=assets");
}
