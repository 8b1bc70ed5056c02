//! The watching screen.

use bevy::prelude::*;

use super::captions::Captions;
use super::playback::Playback;
use super::slips::{Review, Slip};
use super::transport::{Leave, Skip, Transport};
use super::{Programme, Script};
use crate::app::flow::{Intent, Remark, Tone};
use crate::app::game::sim::Live;
use crate::app::game::{BoardScreen, Current, GameView};
use crate::app::ui::{
    Chrome, Content, Element, Interface, ScreenView, button, column, legend, menu_item, row, spacer, text, type_style,
};
use crate::level::Person;
use crate::look::{Art, palette};
use crate::rules::Outcome;
use crate::solver::Ending;
use crate::words::capitalised;

/// With more turns than this, only some have a mark.
const MOST_MARKS: u32 = 160;
/// A stroke that leaves its cell to the left and to the right.
const ACROSS: u8 = 0b1100;

pub fn describe(
    view: GameView,
    playback: Playback,
    programme: Res<Programme>,
    captions: Res<Captions>,
    review: Res<Review>,
    mut interface: ResMut<Interface>,
) {
    let state = state(&view.live, &playback);
    let slips = if playback.is_search() { Vec::new() } else { review.slips() };
    let rows = if view.chrome.room.is_small() {
        vec![
            timeline(&playback, &slips).with(|node| node.margin = UiRect::axes(px(8), px(13))),
            small_bar(&view.chrome, &playback, &programme),
        ]
    } else {
        vec![
            meanings(&view.live, &playback, &programme, &slips),
            timeline(&playback, &slips),
            bar(&view.chrome, &playback, &programme),
        ]
    };
    let screen = BoardScreen {
        header: view.header(&state, programme.is_par_secret, pager(&view.current)),
        broken: view.current.broken.as_ref(),
        sentence: view.chrome.notice.remark().or_else(|| Some(caption(&playback, &programme, &captions, &slips))),
        rows,

        ..default()
    };
    let mut menu_items = vec![menu_item("Play from here", Leave::TakeOver)];
    if view.current.pack.entries.len() > 1 {
        let label = if playback.replay.onwards { "Stay on this board" } else { "Play through the pack" };
        menu_items.push(menu_item(label, Transport::Onwards));
        if view.chrome.room.is_small() {
            menu_items.push(menu_item("Previous board", Transport::PreviousBoard));
            menu_items.push(menu_item("Next board", Transport::NextBoard));
        }
    }
    menu_items.push(view.edit_item());
    let root = screen.build(&view.chrome, &view.board);
    interface.screen = ScreenView { root, has_card: false, menu_items, subject: Some(view.subject(state)) };
}

fn state(live: &Live, playback: &Playback) -> String {
    let Some(look) = playback.look() else { return live.describe() };
    let turn = look.turn_at(look.stage());
    match look.ending() {
        Some(Ending::Met(_)) => Outcome::Met.describe(turn),
        Some(Ending::Apart(_)) | None => Outcome::Playing.describe(turn.max(1)),
    }
}

fn bar(chrome: &Chrome, playback: &Playback, programme: &Programme) -> Element {
    let key = |label: &str, intent: Intent| chrome.key_button(label, intent).least_width(50.0).pad(6.0, 0.0);
    let back = |label, skip: Skip| key(label, skip.into()).useful_if(playback.at() > 0);
    let on = |label, skip: Skip| key(label, skip.into()).useful_if(playback.at() < playback.end());
    let step = if playback.is_search() { "Layer" } else { "Move" };
    let speed = text(format!("{}×", 2.0_f32.powi(playback.speed())), type_style::BODY.bold()).one_line();
    let bar = row([
        back("Start", Skip::To(0.0)),
        back("Turn", Skip::TurnBack),
        back(step, Skip::Back),
        key(if playback.replay.is_playing { "Pause" } else { "Play" }, Transport::PlayOrPause.into())
            .primary()
            .width(68.0),
        on(step, Skip::On),
        on("Turn", Skip::TurnOn),
        on("End", Skip::To(1.0)),
        spacer(),
        key("−", Transport::Slower.into()).least_width(34.0),
        row([speed]).centred().least_width(44.0),
        key("+", Transport::Faster.into()).least_width(34.0),
        spacer(),
        key(if playback.is_search() { "Moves" } else { "Search" }, Transport::OtherView.into()),
        key("Take over", Leave::TakeOver.into()),
    ]);
    let leave = programme.game.is_some().then(|| key("Back", Leave::Return.into()));
    bar.children(leave).child(chrome.menu_button().least_width(50.0)).gap(4.0)
}

/// The same in two rows, for a small room.
fn small_bar(chrome: &Chrome, playback: &Playback, programme: &Programme) -> Element {
    let play = chrome.key_button(if playback.replay.is_playing { "Pause" } else { "Play" }, Transport::PlayOrPause);
    let speed = text(format!("{}×", 2.0_f32.powi(playback.speed())), type_style::BODY.bold()).one_line();
    let first = row([
        chrome.key_button("←", Skip::Back).named("Step back").useful_if(playback.at() > 0),
        play.primary().least_width(80.0),
        chrome.key_button("→", Skip::On).named("Step on").useful_if(playback.at() < playback.end()),
        chrome.key_button("−", Transport::Slower).named("Slower"),
        row([speed]).centred().least_width(40.0),
        chrome.key_button("+", Transport::Faster).named("Faster"),
    ]);
    let second = row([
        chrome.key_button(if playback.is_search() { "Moves" } else { "Search" }, Transport::OtherView),
        chrome.key_button("Take over", Leave::TakeOver),
    ]);
    let leave = programme.game.is_some().then(|| chrome.key_button("Back", Leave::Return));
    column([first.gap(6.0), second.children(leave).child(chrome.menu_button()).gap(6.0)]).gap(6.0)
}

fn pager(current: &Current) -> Option<Element> {
    let (pack, index) = (&current.pack, current.index);
    if pack.entries.len() == 1 {
        return None;
    }
    Some(row([
        button("←", Transport::PreviousBoard).useful_if(pack.before(index).is_some()).height(32.0),
        text(format!("{} of {}", index + 1, pack.entries.len()), type_style::SMALL.muted()).one_line(),
        button("→", Transport::NextBoard).useful_if(pack.after(index).is_some()).height(32.0),
    ]))
}

fn caption(playback: &Playback, programme: &Programme, captions: &Captions, slips: &[Slip]) -> Remark {
    if let Some(look) = playback.look() {
        let tone = match look.ending() {
            None => Tone::Plain,
            Some(Ending::Met(_)) => Tone::Good,
            Some(Ending::Apart(_)) => Tone::Bad,
        };
        return Remark::new(tone, look.caption());
    }
    let what = match programme.script {
        _ if playback.is_search() || !programme.has_moves => return Remark::new(Tone::Plain, "Searching…"),
        _ if playback.end() == 0 => return Remark::new(Tone::Plain, "There are no moves to show."),
        Script::Solution => "The fastest way",
        Script::Rest => "The fastest way from your position",
        Script::Own => "The given moves",
    };
    let place = format!("move {} of {}", playback.at(), playback.end());
    if let Some(slip) = slips.iter().find(|slip| slip.number == playback.at()) {
        return Remark::new(Tone::Bad, capitalised(&format!("{place}: this is where {} was lost", slip.what)));
    }
    match captions.after(playback.at()) {
        Some(ideas) => Remark::new(Tone::Good, capitalised(&format!("{place}: {ideas}"))),
        None => Remark::new(Tone::Plain, format!("{what}: {place}")),
    }
}

fn meanings(live: &Live, playback: &Playback, programme: &Programme, slips: &[Slip]) -> Element {
    let both = |art: fn(Person) -> Art| Person::BOTH.map(art).to_vec();
    let mut entries = Vec::new();
    if let Some(look) = playback.look() {
        let [his, hers] = look.counts;
        let [m, g] = Person::BOTH.map(|person| live.game.level.letter(person));
        let count = |what: &str, his: usize, hers: usize| format!("{what}: {m} {his}, {g} {hers}");
        entries.push((both(Art::Frontier), count("frontier", his.frontier, hers.frontier)));
        entries.push((both(Art::Visited), count("visited", his.visited, hers.visited)));
        entries.push((both(Art::Fatal), count("cut off", his.cut_off, hers.cut_off)));
    } else {
        entries.push((both(|person| Art::Trail(person, ACROSS)), "walked".into()));
    }
    if programme.script == Script::Own && !playback.is_search() {
        entries.push((both(|person| Art::Guide(person, ACROSS)), "the optimal route".into()));
    }
    entries.extend(slips.iter().map(|slip| (vec![Art::Slip], format!("move {} lost {}", slip.number, slip.what))));
    if live.game.referee().spreads(live.position()) {
        entries.push((vec![Art::Forecast], "haunted next turn".into()));
    }
    legend(entries)
}

fn timeline(playback: &Playback, slips: &[Slip]) -> Element {
    let (at, end) = (playback.at(), playback.end());
    let share = |index: usize| percent(100.0 * index as f32 / end.max(1) as f32);
    let along = |element: Element, index: usize, top: f32| element.at(0.0, top).with(|node| node.left = share(index));
    let turns = playback.turn_at(end);
    let mark = |turn| along(Element::default().size(2.0, 12.0).fill(palette::OUTLINE), start_of(turn, playback), 3.0);
    let marks = (2..=turns).step_by(turns.div_ceil(MOST_MARKS).max(1) as usize).map(mark);
    let line = |length: Val, colour| {
        Element::default().at(0.0, 7.0).height(4.0).radius(2.0).fill(colour).with(|node| node.width = length)
    };
    let knob =
        Element::default().size(16.0, 16.0).radius(8.0).fill(palette::TEXT).with(|node| node.margin.left = px(-8));
    let flag = |slip: &Slip| {
        let flag = Element::default().size(6.0, 18.0).radius(3.0).fill(slip.colour);
        along(flag.with(|node| node.margin.left = px(-3)), slip.number, 0.0)
    };
    Element::new(Content::Slider).height(18.0).with(|node| node.margin = UiRect::horizontal(px(8))).children([
        line(percent(100), palette::BUTTON),
        Element::default().cover().children(marks),
        line(share(at), palette::GHOST),
        Element::default().cover().children(slips.iter().map(flag)),
        along(knob, at, 1.0),
    ])
}

/// The first point of a turn. Turns never decrease along the line, so it is found by halving.
fn start_of(turn: u32, playback: &Playback) -> usize {
    let (mut low, mut high) = (0, playback.end());
    while low < high {
        let middle = low.midpoint(high);
        if playback.turn_at(middle) < turn {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    low
}
