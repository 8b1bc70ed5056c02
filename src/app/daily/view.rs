//! The calendar of daily puzzles.

use bevy::prelude::*;
use jiff::ToSpan;
use jiff::civil::Date;

use crate::app::flow::{CloseDialog, Closing, CopyResult, Dialog, Go};
use crate::app::platform::{FrameSystems, Progress, Slot, Today};
use crate::app::ui::{
    Element, Interface, Room, button, column, dialog, dialog_line, heading, menu_item, pill, row, spacer, stars, text,
    type_style,
};
use crate::generate::daily;
use crate::look::palette;
use crate::words::counted;

const WEEKS: i32 = 4;
const WIDTH: f32 = 554.0;
const DAY_HEIGHT: f32 = 48.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PagesBack>().add_observer(turn_page);
    app.add_systems(OnEnter(Dialog::Daily), |mut pages: ResMut<PagesBack>| pages.0 = 0);
    app.add_systems(Update, describe.run_if(in_state(Dialog::Daily)).in_set(FrameSystems::DescribeDialog));
}

#[derive(Resource, Default)]
struct PagesBack(i32);

/// Goes this many pages further back.
#[derive(Event, Clone, Debug, PartialEq)]
struct TurnPage(i32);

fn turn_page(event: On<TurnPage>, mut pages: ResMut<PagesBack>) {
    pages.0 = (pages.0 + event.0).max(0);
}

fn describe(
    room: Res<Room>,
    today: Res<Today>,
    pages: Res<PagesBack>,
    progress: Res<Progress>,
    mut interface: ResMut<Interface>,
) {
    let today = today.0;
    let is_won = progress.medal(Slot::Day(today)).is_some();
    let streak = format!("Streak: {}", counted(progress.streak().length(today), "day"));
    let about =
        format!("{}: {}. They grow harder from Monday to Sunday.", daily::in_words(today), daily::kind_of_day(today));
    let play = menu_item(if is_won { "Play it again" } else { "Play today’s" }, Go::Today).primary().grow();
    let copy = is_won.then(|| menu_item("Copy my result", CopyResult(today)).grow());

    let gap = if room.is_small() { 0.5 } else { 4.0 };
    let size = Vec2::new((dialog_line(WIDTH, *room) - 6.0 * gap) / 7.0, DAY_HEIGHT);
    let since_monday = i32::from(today.weekday().to_monday_zero_offset());
    let first = today.saturating_sub((since_monday + 7 * (WEEKS * (pages.0 + 1) - 1)).days());
    let nth = |days: i32| first.saturating_add(days.days());
    let name = |day: i32| row([text(nth(day).strftime("%a").to_string(), type_style::FINE)]).centred().width(size.x);
    let week = |week: i32| row((0..7).map(|day| self::day(nth(7 * week + day), today, size, &progress))).gap(gap);
    let footer = row([
        button("Earlier", TurnPage(1)),
        button("Later", TurnPage(-1)).useful_if(pages.0 > 0),
        text(first.strftime("from %b %Y").to_string(), type_style::SMALL.muted()).grow(),
        button("Back", CloseDialog),
    ]);
    let lines = [
        row([heading("Today"), spacer(), pill(streak)]),
        text(about, type_style::SMALL.muted()),
        row([play]).children(copy),
        column([row((0..7).map(name)).gap(gap)]).children((0..WEEKS).map(week)).gap(4.0),
        footer,
    ];
    interface.dialog = Some(dialog(WIDTH, lines));
}

/// A day that has come can be played. Its number is gold if it was won on the day.
fn day(date: Date, today: Date, size: Vec2, progress: &Progress) -> Element {
    if date > today {
        return row([text(date.day().to_string(), type_style::FINE.coloured(palette::OUTLINE))])
            .centred()
            .size(size.x, size.y);
    }
    let label = date.strftime(if size.x < 56.0 { "%-d" } else { "%-d %b" }).to_string();
    let colour = if progress.streak().on_time.contains(&date) { palette::GOLD } else { palette::TEXT };
    let lines = [
        text(label, type_style::CAPTION.bold().coloured(colour)).one_line(),
        stars(progress.medal(Slot::Day(date)), (size.x / 4.4).min(12.0)),
    ];
    column(lines)
        .gap(3.0)
        .centred()
        .does(Closing::then(Go::Daily(date)))
        .radius(10.0)
        .size(size.x, size.y)
        .chosen_if(date == today)
}
