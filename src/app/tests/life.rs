//! What moves by itself and when it rests, and the scenes of a win, a catch and the ending.

use bevy::prelude::*;
use bevy::window::WindowOccluded;

use super::driver::Driver;
use crate::app::game::Behind;
use crate::app::game::board::{BoardView, Figure, middle};
use crate::app::game::stage::Stage;
use crate::app::platform::{Ambient, Atmosphere, Sound};
use crate::level::{Cell, Direction, Person};
use crate::look::{Art, Backdrop, Mood, Pose};
use crate::opening::Opening;

/// The driver's frames in a second.
const SECOND: usize = 16;

impl Driver {
    fn figures(&self) -> Vec<Figure> {
        self.world().resource::<BoardView>().figures.clone()
    }

    fn pose(&self, person: Person) -> Pose {
        let pose_of = |figure: Figure| match figure.art {
            Art::Person(who, pose) if who == person => Some(pose),
            _ => None,
        };
        self.figures().into_iter().find_map(pose_of).unwrap()
    }

    fn has_figure(&self, art: Art) -> bool {
        self.figures().iter().any(|figure| figure.art == art)
    }

    /// Whether anything moves in the next second.
    fn moves_by_itself(&mut self) -> bool {
        let state = |driver: &Self| (driver.figures(), driver.world().resource::<Ambient>().clock);
        let before = state(self.frames(2));
        before != state(self.frames(SECOND))
    }

    fn set_focus(&mut self, is_focused: bool) -> &mut Self {
        self.app.world_mut().get_mut::<Window>(self.window).unwrap().focused = is_focused;
        self
    }

    fn set_hidden(&mut self, occluded: bool) -> &mut Self {
        self.app.world_mut().write_message(WindowOccluded { window: self.window, occluded });
        self
    }
}

#[test]
fn ambient_motion_rests_after_15_seconds_and_while_nobody_looks() {
    let mut driver = Driver::play("M.......G");
    assert!(driver.frames(12 * SECOND).moves_by_itself());
    assert!(!driver.frames(2 * SECOND).moves_by_itself());
    assert!(driver.point(Vec2::ONE).moves_by_itself());
    assert!(!driver.set_focus(false).moves_by_itself());
    assert!(driver.set_focus(true).moves_by_itself());
    assert!(!driver.set_hidden(true).moves_by_itself());
    assert!(driver.set_hidden(false).moves_by_itself());
    assert!(!driver.keys("Esc").press("Settings").press_by("Reduced motion", "Off").keys("Esc Esc").moves_by_itself());
    assert!(driver.world().resource::<Ambient>().seconds_left() > 10.0, "the ambience still sounds");
}

#[test]
fn the_two_face_their_way_look_at_each_other_and_blink() {
    let mut driver = Driver::play(".....\n.M...\n.....\n.....\n....G");
    for (key, way) in [("Up", Direction::Up), ("Left", Direction::Left), ("Right", Direction::Right)] {
        assert_eq!(driver.queue(key).frames(2).pose(Person::M).facing, way);
    }
    driver.settle();
    assert_eq!(Person::BOTH.map(|person| driver.pose(person).gaze), [[1, 1], [-1, -1]]);
    assert!((0..5 * SECOND).any(|_| driver.frames(1).pose(Person::G).is_blinking));
}

#[test]
fn the_title_plays_itself_in_one_scenery_after_another_and_keeps_no_record() {
    let mut driver = Driver::open(|_| Opening::Title);
    let scenery = |driver: &Driver| driver.world().resource::<BoardView>().scene.scenery();
    let first = scenery(&driver);
    driver.until("they meet", |driver| driver.has_figure(Art::Heart));
    driver.until("it starts again", |driver| scenery(driver.point(Vec2::ONE)) != first);
    assert_eq!(driver.frames(2).moves(), "");
    assert_eq!(driver.press("Play").title(), "Hello · turn 1 · Nightmaze");
}

#[test]
fn the_alarm_is_kept_for_when_the_stripes_cannot_be_left() {
    let mut driver = Driver::play("Z...M.........G");
    driver.settle().shows("Milo is on the stripes, and can still get clear");
    assert_eq!((driver.pose(Person::M).mood, driver.has_figure(Art::Warning)), (Mood::Nervous, false));
    driver.keys("Left Right Left").shows("no safe way off the stripes for Milo");
    assert_eq!((driver.pose(Person::M).mood, driver.has_figure(Art::Warning)), (Mood::Afraid, true));
    assert_eq!(driver.keys("z").shows("can still get clear").moves(), "LR");
}

#[test]
fn the_ambience_tightens_as_the_haunting_nears() {
    let mut driver = Driver::play("Z...............M.G");
    let mut tensions = Vec::new();
    for _ in 0..7 {
        tensions.push(driver.settle().world().resource::<Atmosphere>().tension);
        driver.keys("Space");
    }
    assert!(tensions.is_sorted() && tensions[0] == 0.0 && tensions[6] == 1.0, "{tensions:?}");
}

#[test]
fn a_win_spreads_light_and_then_the_stars_chime_in_turn() {
    let mut driver = Driver::play("Z........MG");
    driver.settle().queue("Right");
    let (mut radii, mut stars) = (Vec::new(), Vec::new());
    for _ in 0..3 * SECOND {
        radii.push(driver.frames(1).world().resource::<BoardView>().lighting.radius);
        let mut sounds = driver.app.world_mut().resource_mut::<Messages<Sound>>();
        stars.extend(sounds.drain().filter(|sound| matches!(sound, Sound::Star(_))));
    }
    assert!(radii.is_sorted() && radii.iter().any(|radius| (2.0..9.0).contains(radius)), "{radii:?}");
    assert_eq!(stars, [1, 2, 3].map(Sound::Star));
    assert_eq!(driver.keys("u").world().resource::<BoardView>().lighting.radius, 0.0);
}

#[test]
fn the_card_of_a_win_is_clear_of_the_board_and_leaves_it_where_it_was() {
    for (width, height) in [(640.0, 480.0), (800.0, 600.0), (1920.0, 1080.0)] {
        let mut driver = Driver::play(&format!("{}...MG...", "........\n".repeat(12)));
        let framed = |driver: &Driver| driver.world().resource::<BoardView>().camera.framed();
        let before = framed(driver.resize(width, height));
        assert_eq!(framed(driver.keys("Right")), before);
        let title = driver.texts("Met on turn 1").into_iter().map(|text| driver.middle_of(text).y).fold(0.0, f32::max);
        assert!(title > before.max.y + 15.0 && driver.buttons("Retry")[0].y > title);
    }
}

#[test]
fn a_catch_rings_the_ghost_that_did_it() {
    let ringed =
        |driver: &Driver| driver.figures().into_iter().find(|figure| figure.art == Art::Alert).map(|ring| ring.at);
    let mut driver = Driver::play("Z......M...Z\nXXXXXX.XXXXX\nXXXXXX.XXXXX\n......G.....");
    assert_eq!(ringed(driver.keys("Space").shows("ringed ghost caught Milo")), Some(middle(Cell::new(0, 11))));
    assert_eq!(ringed(driver.keys("u")), None);
    // The sleeper is nearer, but it sleeps.
    let mut driver = Driver::play("Z...MXS~......G");
    assert_eq!(ringed(driver.keys("Space")), Some(middle(Cell::new(0, 0))));
}

#[test]
fn any_key_skips_a_win_a_catch_and_the_sunrise() {
    let is_over = |driver: &Driver| driver.world().resource::<Stage>().finale.is_over();
    for (map, key) in [("MG", "Right"), ("Z..M......G", "Space")] {
        let mut driver = Driver::play(map);
        assert!(!is_over(driver.settle().queue(key).frames(3)));
        assert!(is_over(driver.queue("q").frames(2)));
    }
    let mut driver = Driver::shipped("First light");
    driver.win().queue("Enter").frames(SECOND).lacks("Make your own");
    driver.queue("Enter").frames(2).shows("Make your own").shows("3 of 180 in all");
    assert_eq!(*driver.world().resource::<Behind>(), Behind { picture: Backdrop::Sunrise, light: 1.0 });
    driver.keys("Enter").shows("Choose a level");
}
