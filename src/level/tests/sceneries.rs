//! How a level comes by its scenery.

use std::collections::HashSet;

use crate::level::{Level, Pack, Scenery, builtin, code};

fn named(value: &str) -> Result<Option<&'static str>, String> {
    let level = format!("Level(scenery: {value}, map: [\"MG\"])").parse::<Level>();
    level.map(|level| level.scenery.map(Scenery::name)).map_err(|error| error.explanation())
}

#[test]
fn a_name_is_read_however_it_is_typed_and_a_wrong_one_is_explained() {
    for value in ["Garden", "garden", "GARDEN", "\"Garden\"", "/* here */ Garden", "Some(Garden)"] {
        assert_eq!(named(value), Ok(Some("Garden")), "{value}");
    }
    assert_eq!([named("Any"), named("None")], [Ok(None), Ok(None)]);
    assert!(named("Libary").unwrap_err().contains("Library"));
    assert!(named("3").unwrap_err().contains("Rooftops"));
}

#[test]
fn a_levels_own_comes_before_its_chapters_and_that_before_its_maps() {
    let code = |text: &str| code::write(&text.parse().unwrap()).unwrap();
    let (plain, own) = (code("M.G\n..."), code("(scenery: Rooftops, map: [\"MG\"])"));
    let pack = Pack::from_text(&format!("## One\n{plain}\n{own}\n## Two\n{plain}\n"));
    let names: Vec<_> = pack.entries.iter().map(|entry| entry.scenery.name()).collect();
    assert_eq!(names, ["Garden", "Rooftops", "Cellar"]);

    let by_map = |gap| Pack::from_text(&format!("M{}G\n", ".".repeat(gap))).entries[0].scenery;
    assert_eq!((0..60).map(by_map).collect::<HashSet<_>>().len(), Scenery::all().count());
}

#[test]
fn each_chapter_of_the_campaign_has_a_scenery_of_its_own() {
    let mut sceneries: Vec<_> = builtin::campaign().entries.iter().map(|entry| entry.scenery).collect();
    sceneries.dedup();
    assert_eq!(sceneries, Scenery::all().take(6).collect::<Vec<_>>());
}

#[test]
fn a_code_with_a_scenery_stays_readable() {
    let level: Level = include_str!("../../../tests/fixtures/code-1-scenery.txt").parse().unwrap();
    assert_eq!(level.scenery.map(Scenery::name), Some("Library"));
}
