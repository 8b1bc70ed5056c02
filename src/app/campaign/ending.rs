//! The end of the campaign: the two watch the sun rise from the roofs.

use bevy::prelude::*;

use super::story::STORY;
use crate::app::flow::{Dialog, Go, OpenDialog, Screen};
use crate::app::game::{Behind, Library, Tally};
use crate::app::input::AnyPress;
use crate::app::platform::{FrameSystems, Kept, Pace, Progress, Settings, Sound};
use crate::app::ui::{
    Element, Interface, Room, ScreenView, Shape, art, button, column, heading, row, text, type_style,
};
use crate::level::{Direction, Person};
use crate::look::{Art, Backdrop, Mood, Pose};

/// How long the sun takes to rise, in seconds.
const RISING: f32 = 5.0;
/// The skyline's side and its top, as shares of the window's height, and how far down it the nearest ridge is.
const SKYLINE: f32 = 0.8;
const SKYLINE_TOP: f32 = 0.3;
const RIDGE: f32 = 0.42;

pub(super) fn plugin(app: &mut App) {
    let is_showing = || in_state(Screen::Ending);
    app.init_resource::<Risen>().add_systems(OnEnter(Screen::Ending), begin).add_observer(skip.run_if(is_showing()));
    app.add_systems(Update, rise.run_if(is_showing()).in_set(FrameSystems::Animate));
    app.add_systems(Update, describe.run_if(is_showing()).in_set(FrameSystems::DescribeScreen));
}

/// How far the sun is up, from 0 to 1.
#[derive(Resource, Default)]
struct Risen(f32);

fn begin(mut risen: ResMut<Risen>, mut sounds: MessageWriter<Sound>) {
    risen.0 = 0.0;
    sounds.write(Sound::Sunrise);
}

fn skip(_: On<AnyPress>, mut risen: ResMut<Risen>) {
    risen.0 = 1.0;
}

fn rise(
    time: Res<Time>,
    settings: Res<Kept<Settings>>,
    mut risen: ResMut<Risen>,
    mut behind: ResMut<Behind>,
    mut pace: ResMut<Pace>,
) {
    risen.0 = (risen.0 + settings.seconds_shown(&time) / RISING).min(1.0);
    *behind = Behind { picture: Backdrop::Sunrise, light: 0.08 + 0.92 * risen.0.powi(2) };
    pace.keep_awake_if(risen.0 < 1.0);
}

fn describe(
    risen: Res<Risen>,
    room: Res<Room>,
    library: Res<Library>,
    progress: Res<Progress>,
    mut interface: ResMut<Interface>,
) {
    let ridge = room.size.y * (SKYLINE_TOP + RIDGE * SKYLINE);
    // On a phone the words may need more room than there is below the ridge.
    let top = if room.is_small() { Val::Auto } else { px(ridge + 20.0) };
    let below_ridge = UiRect { left: px(8), right: px(8), top, bottom: px(8) };
    let words = (risen.0 == 1.0).then(|| words(&library, &progress, *room).pinned(below_ridge));
    let root =
        Element::default().cover().children([sun(risen.0, *room), skyline(*room), couple(risen.0, *room, ridge)]);
    interface.screen = ScreenView { root: root.children(words), ..default() };
}

fn sun(risen: f32, room: Room) -> Element {
    /// It is soft, so it is drawn small and stretched.
    const SIDE: f32 = 300.0;
    let height = 0.64 - 0.3 * (1.0 - (1.0 - risen).powi(2));
    let mut sun = art(Art::Sun, SIDE / room.pixels)
        .size(SIDE, SIDE)
        .at(0.0, 0.0)
        .moved(room.size * Vec2::new(0.5, height) - SIDE / 2.0);
    sun.transform.scale = Vec2::splat(0.75 * room.size.y / SIDE);
    sun.opacity(0.3 + 0.7 * risen)
}

fn skyline(room: Room) -> Element {
    /// It is drawn once, with this many pixels a side, so that no size of window makes a frame slow.
    const DRAWN: f32 = 800.0;
    // Whole pixels, so that no seam shows.
    let side = (SKYLINE * room.size.y * room.pixels).round() / room.pixels;
    let roofs =
        (0..(room.size.x / side).ceil() as usize).map(|_| art(Art::Skyline, DRAWN / room.pixels).size(side, side));
    row(roofs).gap(0.0).at(0.0, SKYLINE_TOP * room.size.y)
}

/// They watch the sun, and then turn round.
fn couple(risen: f32, room: Room, ridge: f32) -> Element {
    let side = (0.19 * room.size.y).round();
    let figure = |person: Person, towards_other: i8| {
        let pose = if risen < 1.0 {
            Pose { facing: Direction::Up, ..Pose::standing(Mood::Calm) }
        } else {
            Pose { gaze: [towards_other, 0], ..Pose::standing(Mood::Glad) }
        };
        art(Art::Person(person, pose), side)
    };
    let left = room.size.x / 2.0 - 0.84 * side;
    let top = ridge - 0.92 * side;
    Element::default()
        .cover()
        .children([figure(Person::G, -1).at(left + 0.68 * side, top), figure(Person::M, 1).at(left, top)])
}

fn words(library: &Library, progress: &Progress, room: Room) -> Element {
    let campaign = library.campaign();
    let last_chapter = &campaign.entries[campaign.chapter_of(campaign.entries.len() - 1)];
    let tallies = [("on the rooftops", last_chapter), ("in all", &campaign.entries[..])];
    let buttons = row([
        button("Levels", Go::Levels).primary(),
        button("Today", OpenDialog(Dialog::Daily)),
        button("Endless", OpenDialog(Dialog::Endless)),
        button("Make your own", Go::NewLevel),
        button("Title screen", Go::Title),
    ]);
    let lines = [
        text(STORY.last().map_or("", |story| &story.closing), type_style::LARGE.muted())
            .centre_text()
            .with(|node| node.max_width = px(560)),
        row(tallies.map(|(what, entries)| Tally::of(entries, progress).badge(what))).gap(14.0).wrapping().centred(),
        buttons.wrapping().centred(),
    ];
    // On a phone's side a title would cover the two.
    let title = (room.shape != Shape::Low).then(|| heading("Daybreak"));
    column(title.into_iter().chain(lines)).centred()
}
