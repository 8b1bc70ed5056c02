//! The watching screen.

use bevy::prelude::*;

use super::{Replay, Script, Transport};
use crate::app::library::Current;
use crate::app::notice::Tone;
use crate::app::screens::{BoardScreen, game_header, menu_button};
use crate::app::sim::Game;
use crate::app::theme::{Content, El, button, key_button, legend, row, spacer, text};
use crate::level::Person;
use crate::look::{Art, SearchLook, palette};
use crate::rules::Outcome;
use crate::solver::Ending;

/// With more turns than this, only some have a mark.
const MOST_MARKS: u32 = 160;

#[derive(Component)]
pub struct Timeline;

impl Replay {
    fn look(&self) -> Option<&SearchLook> {
        self.search.as_ref()?.look.as_ref()
    }

    /// The middle of the window's title.
    pub fn describe(&self, game: &Game) -> String {
        match self.look() {
            Some(look) if matches!(look.ending(), Some(Ending::Met(_))) => {
                Outcome::Met.describe(look.turn_at(look.stage()))
            }
            Some(look) => Outcome::Playing.describe(look.turn_at(look.stage()).max(1)),
            None => game.outcome.describe(game.history.position().turn),
        }
    }
}

pub fn view(world: &World) -> El {
    let (replay, game) = (world.resource::<Replay>(), world.resource::<Game>());
    let (at, end) = replay.progress(game);
    let key =
        |label, action: Transport| key_button(world, label, action).with(|node| node.min_width = px(50)).pad(6.0, 0.0);
    let (back, on) =
        (|label, action| key(label, action).useful(at > 0), |label, action| key(label, action).useful(at < end));
    let step = if replay.is_searching() { "Layer" } else { "Move" };
    let speed = text(format!("{}×", 2.0_f32.powi(replay.speed(game))), 15.0, palette::TEXT).bold().one_line();
    let leave = if replay.game.is_some() {
        key("Back", Transport::Return)
    } else {
        spacer().with(|node| node.display = Display::None)
    };
    let bar = [
        back("Start", Transport::Seek(0.0)),
        back("Turn", Transport::TurnBack),
        back(step, Transport::Back),
        key(if replay.is_playing { "Pause" } else { "Play" }, Transport::Toggle).primary().width(68.0),
        on(step, Transport::On),
        on("Turn", Transport::TurnOn),
        on("End", Transport::Seek(1.0)),
        spacer(),
        key("−", Transport::Speed(-1)).with(|node| node.min_width = px(34)),
        row([speed]).centred().with(|node| node.min_width = px(44)),
        key("+", Transport::Speed(1)).with(|node| node.min_width = px(34)),
        spacer(),
        key(if replay.is_searching() { "Moves" } else { "Search" }, Transport::Search),
        key("Take over", Transport::TakeOver),
        leave,
        menu_button(world).with(|node| node.min_width = px(50)),
    ];
    BoardScreen {
        header: game_header(world, replay.describe(game), !replay.hides_par, pager(world)),
        advice: Some(caption(replay, game)),
        rows: vec![meanings(replay, game), timeline(replay, game), row(bar).gap(4.0)],
        ..default()
    }
    .build(world)
}

fn pager(world: &World) -> Option<El> {
    let current = Some(world.resource::<Current>()).filter(|current| current.pack.entries.len() > 1)?;
    let page = |label, forwards| {
        button(label, Transport::Board { forwards })
            .useful(
                (if forwards { current.pack.after(current.index) } else { current.pack.before(current.index) })
                    .is_some(),
            )
            .height(32.0)
    };
    let place =
        text(format!("{} of {}", current.index + 1, current.pack.entries.len()), 14.0, palette::MUTED).one_line();
    Some(row([page("←", false), place, page("→", true)]))
}

fn caption(replay: &Replay, game: &Game) -> (Tone, String) {
    let (at, end) = replay.progress(game);
    match replay.look() {
        Some(look) => (
            look.ending()
                .map_or(Tone::Plain, |ending| if let Ending::Met(_) = ending { Tone::Good } else { Tone::Bad }),
            look.caption(),
        ),
        None if replay.is_searching() || !replay.has_script => (Tone::Plain, "Searching…".into()),
        None if end == 0 => (Tone::Plain, "There are no moves to show.".into()),
        None => (
            Tone::Plain,
            format!(
                "{}: move {at} of {end}",
                ["The fastest way", "The fastest way from your position", "The given moves"][replay.script as usize]
            ),
        ),
    }
}

fn meanings(replay: &Replay, game: &Game) -> El {
    let both = |art: fn(Person) -> Art| Person::BOTH.map(art).to_vec();
    let mut entries = match replay.look() {
        Some(look) => {
            let [m, g] = look.counts;
            let [first, second] = Person::BOTH.map(|person| game.level.letter(person));
            let count = |what: &str, m: usize, g: usize| format!("{what}: {first} {m}, {second} {g}");
            vec![
                (both(Art::Frontier), count("frontier", m.frontier, g.frontier)),
                (both(Art::Visited), count("visited", m.visited, g.visited)),
                (both(Art::Fatal), count("cut off", m.cut_off, g.cut_off)),
            ]
        }
        None => vec![(both(|person| Art::Trail(person, 0b1100)), "walked".into())],
    };
    entries.extend(
        (replay.script == Script::Own && !replay.is_searching())
            .then(|| (both(|person| Art::Guide(person, 0b1100)), "the optimal route".into())),
    );
    entries.extend(game.level.ghosts_spread().then(|| (vec![Art::Forecast], "haunted next turn".into())));
    legend(entries)
}

fn timeline(replay: &Replay, game: &Game) -> El {
    let (at, end) = replay.progress(game);
    let along = |element: El, index: usize, top: f32| {
        element.at(0.0, top).with(|node| node.left = percent(100.0 * index as f32 / end.max(1) as f32))
    };
    let turns = replay.turn_at(game, end);
    // Turns never decrease along the line, so each one's start is found by halving.
    let start_of = |turn: u32| {
        (0..=end.max(1).ilog2()).rev().fold(0, |index, bit| {
            Some(index + (1 << bit))
                .filter(|&later| later <= end && replay.turn_at(game, later) < turn)
                .unwrap_or(index)
        }) + 1
    };
    let marks = (2..=turns)
        .step_by(turns.div_ceil(MOST_MARKS).max(1) as usize)
        .map(|turn| along(El::default().size(2.0, 12.0).fill(palette::OUTLINE), start_of(turn), 3.0));
    let bar = |share: f32, colour| {
        El::default().at(0.0, 7.0).height(4.0).radius(2.0).fill(colour).with(|node| node.width = percent(100.0 * share))
    };
    let knob = along(
        El::default().size(16.0, 16.0).radius(8.0).fill(palette::TEXT).with(|node| node.margin.left = px(-8)),
        at,
        1.0,
    );
    let parts = [
        bar(1.0, palette::BUTTON),
        El::default().cover().children(marks),
        bar(at as f32 / end.max(1) as f32, palette::GHOST),
        knob,
    ];
    El::new(Content::Timeline).height(18.0).with(|node| node.margin = UiRect::horizontal(px(8))).children(parts)
}
