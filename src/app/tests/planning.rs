//! Pointing at a cell says when each would be there.

use super::driver::Driver;

#[test]
fn the_mouse_and_the_keys_both_point() {
    let mut driver = Driver::play("Z.........\nXXXXXXXXXX\nXXXXXXXXXX\nXXXXXXXXXX\nXXXXXXXXXX\n.M.......G");
    let cell = driver.settle().place((5, 6));
    driver.point(cell).settle().shows("Milo on turn 2").shows("Greta on turn 3").shows("haunted on turn 6");
    driver.keys("Right").lacks("Milo on turn");
    driver.keys("Shift+Left Shift+Left Shift+Left").shows("Milo on turn 1").shows("Greta cannot get here");
    assert_eq!(driver.shows("haunted on turn 3").moves(), "R");
    driver.keys("Shift+Up").shows("Milo cannot get here").keys("Right").lacks("cannot get here");
}

#[test]
fn a_way_through_a_shut_door_or_over_a_creaky_board_says_so() {
    let point = |map: &str| {
        let mut driver = Driver::play(map);
        driver.keys("Shift+Right Shift+Right Shift+Right Shift+Right");
        driver
    };
    point("M.D..1G").shows("Milo on turn 2, by a door").shows("Greta on turn 2 |").shows("no ghost is coming");
    point("M.~..GXS").shows("Milo on turn 2, over a board");
    point("M.D..1G\n.XXXXX.\n.......").shows("Milo on turn 2, by a door, or else 4");
    point("M.D..1G\n.......").shows("Milo on turn 2 |");
}
