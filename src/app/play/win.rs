//! The card of a win. It takes the place of the buttons, so it covers none of the board.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::Session;
use super::controls::{GoOn, Play};
use super::hints::Help;
use crate::app::flow::{CopyResult, Dialog, Intent, Mode, OpenDialog, Remark, Tone};
use crate::app::game::sim::Game;
use crate::app::game::stage::Stage;
use crate::app::game::{GameView, Par};
use crate::app::platform::Sound;
use crate::app::ui::{Element, art, button, column, row, text, type_style};
use crate::look::{Art, palette};
use crate::rules::{Ideas, Outcome};
use crate::store::Medal;

/// That of the sentence, the legend and the buttons together, so that the board stays where it is.
const HEIGHT: f32 = 106.0;
const SMALL_HEIGHT: f32 = 156.0;
const WIDTH: f32 = 856.0;
/// The room for the ideas, or for a notice in their place.
const ASIDE_WIDTH: f32 = 450.0;
const STAR: f32 = 42.0;
const SMALL_STAR: f32 = 28.0;

pub fn is_shown(game: &Game, stage: &Stage) -> bool {
    game.outcome == Outcome::Met && stage.finale.has_card()
}

/// The medal, and what to say of it.
fn praise(view: &GameView, session: &Session) -> (Medal, String) {
    let game = &view.live.game;
    let Some(Par::Turn(par)) = view.solver.par(game) else { return (Medal::Met, "Finding par…".into()) };
    let medal = Medal::earned(view.live.position().turn, par, session.is_hinted(game));
    let words = match medal {
        Medal::Met => format!("It can be done on turn {par}."),
        Medal::AtPar => "At par! The last star is for no hints.".into(),
        Medal::Unaided => "At par. Nothing is faster!".into(),
    };
    (medal, words)
}

/// Each star chimes as it sets out. `heard` is how many have.
pub fn chime(
    view: GameView,
    session: Res<Session>,
    stage: Res<Stage>,
    mut heard: Local<usize>,
    mut sounds: MessageWriter<Sound>,
) {
    let earned = if is_shown(&view.live.game, &stage) { praise(&view, &session).0.stars() } else { 0 };
    let arriving = stage.finale.stars().into_iter().take(earned).filter(|&along| along > 0.0).count();
    if arriving > *heard {
        sounds.write(Sound::Star(arriving));
    }
    *heard = arriving;
}

/// An empty star, and a gold one that spins into it as `along` goes from 0 to 1.
fn star(along: f32, side: f32) -> Element {
    let mut gold = art(Art::Star { earned: true }, side).at(0.0, 0.0);
    gold.transform.scale = Vec2::splat(along + 0.9 * (along * PI).sin());
    gold.transform.rotation = Rot2::radians(-1.5 * (1.0 - along));
    row([art(Art::Star { earned: false }, side)]).children((along > 0.0).then_some(gold))
}

pub fn card(view: &GameView, session: &Session, stage: &Stage) -> Element {
    let (medal, praise) = praise(view, session);
    let stars = stage.finale.stars().into_iter().enumerate();
    let side = if view.chrome.room.is_small() { SMALL_STAR } else { STAR };
    let stars = row(stars.map(|(index, along)| star(if index < medal.stars() { along } else { 0.0 }, side))).gap(5.0);
    let title = text(format!("Met on turn {}", view.live.position().turn), type_style::SUBHEADING).one_line();
    let words = column([title, text(praise, type_style::CAPTION.muted()).one_line()]).gap(0.0).rigid();
    let ideas = view.solver.ideas(&view.live.game).and_then(Ideas::in_words);
    let remark =
        view.chrome.notice.remark().or(ideas.map(|ideas| Remark::new(Tone::Good, format!("What it took: {ideas}."))));
    let aside = remark.map(|Remark { tone, words }| {
        let style =
            if words.len() < 130 && !view.chrome.room.is_small() { type_style::CAPTION } else { type_style::FINE };
        let colour = if tone == Tone::Bad { palette::DANGER } else { palette::GOLD };
        text(words, style.coloured(colour))
    });

    let pack = &view.current.pack;
    let next = match view.mode.get() {
        Mode::Draft => "Back to the editor",
        Mode::Daily(_) => "Other days",
        Mode::Pack if pack.entries.len() > 1 && pack.next_on_path(view.current.index).is_none() => "Finish",
        Mode::Pack | Mode::Endless => "Next level",
    };
    let copy =
        if let Mode::Daily(date) = view.mode.get() { Some(button("Copy result", CopyResult(*date))) } else { None };
    if view.chrome.room.is_small() {
        let small = |label, intent: Intent| view.chrome.key_button(label, intent);
        let third = copy.unwrap_or_else(|| small("Compare", Help::OwnMoves.into()));
        let buttons = row([small(next, GoOn.into()).primary(), small("Retry", Play::Restart.into())]).child(third);
        let aside = row(aside.map(Element::centre_text)).centred().grow().least_height(0.0).clipped();
        let lines = [row([stars.rigid(), words]).centred(), aside, buttons.child(view.chrome.menu_button()).gap(4.0)];
        let card = column(lines).gap(1.0).pad(5.0, 5.0).height(SMALL_HEIGHT);
        return card.fill(palette::PANEL).outline(palette::OUTLINE).radius(22.0);
    }

    let aside = aside.map(|aside| column([aside]).width(ASIDE_WIDTH));
    let news = row([stars.rigid(), words]).children(aside).gap(14.0).centred();
    let buttons = row([button(next, GoOn).primary()]).children(copy).children([
        button("Retry", Play::Restart),
        button("Watch the optimum", Help::Solution),
        button("Compare mine", Help::OwnMoves),
        button("Undo", Play::Undo),
        button("Menu", OpenDialog(Dialog::Menu)),
    ]);
    let card =
        column([news.height(STAR + 6.0), buttons]).gap(5.0).centred().least_width(WIDTH).height(HEIGHT).pad(12.0, 0.0);
    row([card.fill(palette::PANEL).outline(palette::OUTLINE).radius(22.0)]).centred()
}
