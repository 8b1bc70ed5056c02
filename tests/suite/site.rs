//! The site, as players use it. Run `scripts/web --quick`, and then `cargo test --test suite site -- --ignored`.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::chromium::{Chromium, Device};
use crate::run;

/// Its name would act in a page that took it for HTML.
const CORRIDOR: &str = r#"Level(name: "<img src=x>", map: ["M...G"])"#;
const HALL: &str = r#"Level(name: "Hall", map: ["M.......G"])"#;
/// The middle of a board on a laptop, and the side of a small board's cells.
const MIDDLE: [i32; 2] = [640, 332];
const CELL: i32 = 84;

fn command(arguments: &[&str], input: &str) -> String {
    let ran = run(Path::new("."), arguments, input);
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out.trim().into()
}

fn code(level: &str) -> String {
    command(&["convert", "-", "--to", "code"], level)
}

#[test]
#[ignore = "needs Chromium"]
fn it_is_won_by_keys_and_by_mouse_and_a_reload_loses_nothing() {
    let chromium = Chromium::start(Device::Laptop);
    chromium.open(&format!("#{},{}", code(HALL), code(CORRIDOR))).until_titled("Hall · turn 1");
    chromium.keys("Right Right Right a").until_titled("turn 2");
    chromium.reload().until_titled("Hall · turn 2");
    chromium.keys("Right Right Right a").until_titled("Hall · met on turn 2").until_said("Hall: met on turn 2");

    chromium.press("Next level").until_titled("<img src=x> · turn 1").until_said("<img src=x>").find("End turn");
    assert_eq!(chromium.value("document.querySelectorAll('main img').length"), 0);
    let beside_her = [MIDDLE[0] + CELL, MIDDLE[1]];
    chromium.drag(beside_her, [0, 0]).until("Object.values(localStorage).some(it => it.includes('\"RRR\"'))");
    chromium.drag(beside_her, [0, 0]).until_titled("met on turn 1");

    // Another tab adds its own game to the same store.
    chromium.new_tab().open("").press("Levels").press("Campaign").press("1. Hello").press("Begin").keys("Right");
    chromium.until("Object.keys(localStorage).filter(key => key.startsWith('Nightmaze/records/')).length == 3");
}

#[test]
#[ignore = "needs Chromium"]
fn a_phone_is_played_and_typed_on_by_touch() {
    let chromium = Chromium::start(Device::Phone { width: 360, height: 640 });
    chromium.before_each_page("navigator.share = async (data) => { window.shared = data.url }");
    chromium.open(&format!("#{}", code(HALL))).until_titled("turn 1").find("End turn");
    for (label, [left, top, width, height]) in chromium.controls() {
        assert!(width >= 44 && height >= 44 && left >= 0 && left + width <= 360 && top + height <= 640, "{label}");
    }
    // The board lies on its side, with him at the top.
    for way in [60, 60, 60, -60, 60, 60, 60] {
        chromium.drag([180, 260], [0, way]);
    }
    chromium.until_titled("turn 2").until("Object.values(localStorage).some(it => it.includes('RRRl RRR'))");
    chromium.drag([180, 260], [0, -60]).until_titled("met on turn 2");
    chromium.press("Menu").press("Share and export").press("Share a link").until("window.shared");
    assert_eq!(chromium.value("shared"), format!("{}#{}", chromium.page, code(HALL)));

    chromium.go(&format!("#{}&edit", code(HALL))).press("Details").press("Name");
    chromium.until("document.activeElement.name == 'Name'").value("document.activeElement.select()");
    chromium.tools("Input.insertText", json!({"text": "Große Halle"}));
    chromium.until_titled("Große Halle");
}

#[test]
#[ignore = "needs Chromium"]
fn each_form_of_link_opens_without_a_reload_and_back_goes_back() {
    let (chromium, hall) = (Chromium::start(Device::Laptop), code(HALL));
    chromium.open("").value("window.isSamePage = true");
    chromium.go(&format!("#{hall}&watch")).until_titled("Hall · met on turn 2").find("Take over");
    chromium.go(&format!("#{hall}&moves=R.R.R.")).until_titled("Hall · turn 4");
    chromium.go(&format!("#{hall}&edit")).until_titled("Hall · par 2");
    chromium.go(&format!("#{}", &hall[..hall.len() - 3])).until_said("This link is damaged");
    chromium.press("Title screen").until("document.title == 'Nightmaze' && location.hash == ''");

    chromium.go("#daily").until_titled("turn 1").press("Menu").press("Share and export").press("Copy the share code");
    let today = chromium.value("new Date().toLocaleDateString('sv')");
    let on_the_desktop = command(&["generate", "--daily", today.as_str().unwrap()], "");
    assert_eq!(chromium.clipboard("nm1-"), code(&on_the_desktop));

    chromium.go(&format!("#{hall}")).until_titled("Hall · turn 1").value("history.back()");
    chromium.until("location.hash == '#daily' && !document.title.includes('Hall')");
    assert_eq!(chromium.value("window.isSamePage"), true);
}

#[test]
#[ignore = "needs Chromium"]
fn a_level_is_painted_recovered_saved_shared_and_reopened() {
    let chromium = Chromium::start(Device::Laptop);
    chromium.open("").press("Editor").until_titled("Untitled · par 3").find("Test");
    chromium.drag([550, 150], [0, 0]).until("localStorage['Nightmaze/drafts/1.ron']");
    chromium.reload().press("Recover").press("Save").press("Cancel").keys("Ctrl+s").find("Cancel");
    chromium.keys("Enter");
    let saved = fs::read_to_string(chromium.downloaded("Untitled.ron")).unwrap();
    assert_eq!(saved.matches('X').count(), 1, "{saved}");
    assert_eq!(chromium.value("localStorage['Nightmaze/My levels/Untitled.ron']"), saved);

    chromium.press("Menu").press("Share and export").press("Export a PNG");
    assert!(fs::read(chromium.downloaded("Untitled.png")).unwrap().starts_with(b"\x89PNG"));
    chromium.press("Menu").press("Share and export").press("Copy link");
    let link = chromium.clipboard("http");
    assert_eq!(link, format!("{}#{}", chromium.page, code(&saved)));
    chromium.press("Menu").press("Levels").press("My levels").find("1. Untitled");
    chromium.keys("Ctrl+v").until_titled("Untitled · turn 1");

    fs::write(chromium.file("hall.ron"), HALL).unwrap();
    chromium.press("Menu").press("Levels").press("Open").pick(&chromium.file("hall.ron")).until_titled("Hall · turn 1");
}

#[test]
#[ignore = "needs Chromium"]
fn files_that_are_dropped_together_open_as_a_pack_in_the_order_of_their_numbers() {
    let chromium = Chromium::start(Device::Laptop);
    chromium.open("").drop_files(&[("10.ron", HALL), ("9.ron", CORRIDOR)]).until_titled("<img src=x> · turn 1");
    chromium.keys("Right Right Right a").press("Next level").until_titled("Hall · turn 1");
}

#[test]
#[ignore = "needs Chromium"]
fn what_the_first_site_stored_still_opens() {
    let chromium = Chromium::start(Device::Laptop);
    let stored = include_str!("../fixtures/browser-storage-1.json");
    chromium.open("").value(&format!("void Object.assign(localStorage, {stored})"));
    chromium.reload().press("Levels").press("My levels").press("1. Große Halle").until_titled("Große Halle · turn 1");
    // The stored game has taken the first of the two steps.
    chromium.keys("Right").until_titled("met on turn 1");
}

#[test]
#[ignore = "needs Chromium"]
fn progress_comes_from_the_desktop_and_goes_back() {
    let chromium = Chromium::start(Device::Laptop);
    let exported = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/nightmaze-progress-1.ron");
    chromium.open("").press("Settings").press("Import").pick(&exported).until_said("The progress is imported");
    chromium.reload().press("Settings").press("Export progress");
    let bare = |path: &Path| fs::read_to_string(path).unwrap().replace([' ', '\n', ','], "");
    assert_eq!(bare(&chromium.downloaded("nightmaze-progress.ron")), bare(&exported));
}

#[test]
#[ignore = "needs Chromium"]
fn it_works_offline_and_a_new_version_replaces_the_old_whole() {
    let mut chromium = Chromium::start(Device::Laptop);
    chromium.open("").value("navigator.serviceWorker.ready");
    let old = chromium.value("document.querySelector('script[src^=loader]').src.match(/loader-(\\d+)/)[1]");
    let old = old.as_str().unwrap();
    for path in fs::read_dir(chromium.file("game")).unwrap().map(|file| file.unwrap().path()).collect::<Vec<_>>() {
        if let Ok(text) = fs::read_to_string(&path) {
            fs::write(&path, text.replace(old, "new")).unwrap();
        }
        fs::rename(&path, path.to_str().unwrap().replace(old, "new")).unwrap();
    }
    chromium.reload().value("window.look = setInterval(async () => { window.kept = await caches.keys() }, 100)");
    chromium.until("window.kept?.length == 1 && kept[0].endsWith(' new')");

    chromium.server = None;
    chromium.tools("Network.clearBrowserCache", json!({}));
    chromium.reload().until("document.querySelector('script[src=\"loader-new.js\"]')");
    chromium.press("Endless").press("Easy").until_titled("turn 1");
}

#[test]
#[ignore = "needs Chromium"]
fn it_says_when_storage_or_graphics_fail() {
    let chromium = Chromium::start(Device::Laptop);
    chromium.open(&format!("#{}", code(HALL))).until_titled("turn 1");
    let fill = "for (let size = 1 << 23, key = 0; size; ) try { localStorage['x' + key++] = 'x'.repeat(size) } catch { size >>= 1 }";
    chromium.value(&format!("(() => {{ {fill} }})()"));
    chromium.keys("Right").until_said("could not be saved: the browser’s storage is full");
    chromium.value("localStorage.clear()");
    chromium.keys("Right Right a").until_titled("turn 2");

    chromium.value("game.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()");
    chromium.until("!cover.hidden && !reload.hidden").reload().until_titled("turn 2");

    chromium
        .before_each_page("Object.defineProperty(window, 'localStorage', { get() { throw new Error('refused') } })");
    chromium.reload().until_said("does not let the game store anything");
    chromium.keys("Right Right Right a Right Right Right a").until_titled("met on turn 2");

    chromium.before_each_page("HTMLCanvasElement.prototype.getContext = () => null");
    chromium.value("location.reload()");
    chromium.until("window.words?.innerText.includes('needs WebGL2')");
}
