//! Links, as they are pasted into the window and shared from it.

use super::driver::Driver;
use crate::app::platform::Device;
use crate::level::code;
use crate::opening::Opening;

const SITE: &str = "https://example.org/nightmaze/";

fn code_of(name: &str) -> String {
    code::write(&format!(r#"Level(name: "{name}", map: ["M.......G"])"#).parse().unwrap()).unwrap()
}

#[test]
fn each_form_opens_what_it_names() {
    let (one, two) = (code_of("One"), code_of("Two"));
    let mut driver = Driver::open(|_| Opening::Title);
    driver.paste(&format!("{SITE}#{one},{two}&utm_source=chat")).shows("One").win().press("Next level").shows("Two");
    driver.paste(&format!("{SITE}#{one}&watch")).until_shown("The fastest way: move");
    driver.paste(&format!("{SITE}#{one}&moves=RR.%20l")).until_shown("The given moves: move 4 of 4");
    driver.paste(&format!("{SITE}#daily")).until("it opens", |driver| driver.screen().contains("End turn"));
    assert!(driver.game().level.size().height > 1);
    driver.paste(&format!("{SITE}#{two}&edit")).shows("Two").shows("Not saved to a file yet");
}

#[test]
fn a_damaged_one_says_why_and_offers_the_title_screen() {
    let code = code_of("One");
    for (fragment, why) in [
        (code[..code.len() - 2].to_owned(), "damaged or cut short"),
        (format!("{code}&moves=U"), "it leaves the board"),
        (format!("{code}&moves=R?"), "which is not a move"),
        ("top".into(), "It names no level"),
    ] {
        let mut driver = Driver::open(|_| Opening::Link(fragment));
        driver.settle().shows("This link is damaged").shows(why).press("Title screen").lacks("damaged").shows("Play");
    }
}

#[test]
fn a_link_can_be_copied_only_where_the_site_is_known() {
    let mut driver = Driver::open(|_| Opening::Link(code_of("One")));
    driver.app.world_mut().resource_mut::<Device>().site = None;
    driver.settle().press("Menu").press("Share and export").lacks("Copy link");
    driver.app.world_mut().resource_mut::<Device>().site = Some(SITE.into());
    assert_eq!(driver.settle().press("Copy link").clipboard(), format!("{SITE}#{}", code_of("One")));
}
