//! The layout that the screens with a board share: a header, the board, a sentence, and buttons.

use std::path::Path;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::board::{self, BoardView, Look};
use super::sim::Live;
use super::{Current, Par, Solver};
use crate::app::flow::{BackToEditor, Go, Mode, Remark};
use crate::app::ui::{
    Chrome, Element, SIDE_PANEL, Shape, Subject, art, button, column, fit, menu_item, pill, row, text, type_style,
    wrapped,
};
use crate::level::{Error, Problem};
use crate::look::{Art, palette};
use crate::words::{capitalised, quoted};

#[derive(Default)]
pub struct BoardScreen<'a> {
    pub header: Element,
    pub left: Option<Element>,
    pub right: Option<Element>,
    pub over_board: Option<Element>,
    /// Why the level's file cannot be read now.
    pub broken: Option<&'a Error>,
    /// The line under the board.
    pub sentence: Option<Remark>,
    pub rows: Vec<Element>,
    /// What stands in the place of the sentence and the rows.
    pub card: Option<Element>,
}

impl BoardScreen<'_> {
    pub fn build(self, chrome: &Chrome, view: &BoardView) -> Element {
        let zoom = view.camera.invites_zooming().then(zoom_buttons);
        let board = column([board::element(view)]).children(zoom).children(self.over_board);
        let board = board.children(self.broken.map(mistakes)).grow();
        let foot = self.card.unwrap_or_else(|| column([chrome.sentence(self.sentence)]).children(self.rows).gap(4.0));
        let foot = foot.rigid();
        let middle = row(self.left).child(board).children(self.right);
        let middle = middle.grow().aligned(AlignItems::Stretch).least_height(0.0);
        let margin = chrome.room.margin();
        match chrome.room.shape {
            Shape::Wide => chrome.page([self.header, middle, foot]).gap(4.0),
            Shape::Upright => {
                let middle = middle.with(|node| node.margin = UiRect::horizontal(px(-margin)));
                chrome.page([self.header, middle, foot]).gap(4.0)
            }
            Shape::Low => {
                let panel = column([self.header, foot]).gap(2.0).width(SIDE_PANEL).scrolling();
                let panel = panel.with(|node| node.justify_content = JustifyContent::SpaceBetween);
                let middle = middle.with(|node| node.margin = UiRect::left(px(-margin)));
                // A backdrop is dark only at its top and its bottom.
                let shade = Element::default().fill(palette::NIGHT).width(SIDE_PANEL + margin + 6.0);
                let shade = Element { fill: shade.fill.with_alpha(0.96), ..shade };
                let shade = shade.pinned(UiRect { left: Val::Auto, ..UiRect::ZERO });
                chrome.page([shade, row([middle, panel]).grow().aligned(AlignItems::Stretch).least_height(0.0)])
            }
        }
    }
}

fn zoom_buttons() -> Element {
    let buttons = row([("−", Look::ZoomOut), ("+", Look::ZoomIn), ("Fit", Look::Fit)]
        .map(|(label, look)| button(label, look).outline(palette::OUTLINE)))
    .gap(4.0);
    buttons.pinned(UiRect { right: px(14), bottom: px(14), ..UiRect::AUTO })
}

/// A broken file's errors, over the last good board.
fn mistakes(error: &Error) -> Element {
    const WIDTH: f32 = 420.0;
    let file = Path::new(&error.origin).file_name().unwrap_or_default().to_string_lossy();
    let problem = |problem: &Problem| {
        let message = wrapped(&quoted(&problem.summary()), type_style::BODY, WIDTH, 3);
        column([message, wrapped(&quoted(&problem.help), type_style::CAPTION.muted(), WIDTH, 3)]).gap(1.0)
    };
    let title = row([art(Art::Warning, 22.0), fit(&format!("{file} cannot be read"), type_style::ALERT, 390.0)]);
    let footer = text("This is the last good board. The next good save replaces it.", type_style::CAPTION.muted());
    let panel = column([title]).children(error.problems.iter().take(3).map(problem)).child(footer).least_width(0.0);
    let panel = panel.pad(18.0, 14.0).fill(palette::PANEL).outline(palette::DANGER).radius(14.0);
    row([panel]).cover().centred().aligned(AlignItems::Start)
}

/// What play and watching both describe a game from.
#[derive(SystemParam)]
pub struct GameView<'w, 's> {
    pub chrome: Chrome<'w>,
    pub live: Live<'w, 's>,
    pub current: Res<'w, Current>,
    pub solver: Res<'w, Solver>,
    pub board: Res<'w, BoardView>,
    pub mode: Res<'w, State<Mode>>,
}

impl GameView<'_, '_> {
    /// `state` says how the game stands. Par is shown unless it is a secret.
    pub fn header(&self, state: &str, is_par_secret: bool, pager: Option<Element>) -> Element {
        let about = &self.live.game.level.about;
        let mut line = Vec::new();
        if let Some((number, title)) = self.current.chapter() {
            line.push(if about.intro.is_empty() { title.into() } else { format!("Chapter {number}") });
        }
        if self.current.pack.entries[self.current.index].is_optional {
            line.push("optional".into());
        }
        if !about.author.is_empty() {
            line.push(format!("by {}", about.author));
        }
        if !about.intro.is_empty() {
            line.push(about.intro.clone());
        }
        let par = match self.solver.par(&self.live.game) {
            _ if is_par_secret => "Par ?".into(),
            Some(Par::Turn(par)) => format!("Par {par}"),
            Some(Par::None) => "No par".into(),
            None => "Par …".into(),
        };
        if self.chrome.room.is_small() {
            let state = text(capitalised(state), type_style::LARGE.bold()).one_line();
            let standing = column([state, text(par, type_style::CAPTION.muted()).one_line()]).aligned(AlignItems::End);
            return self.chrome.header(&about.name, &line.join(" · "), vec![standing.gap(0.0)], 140.0);
        }
        // The same room whatever it says, so that the line under the name never moves.
        let taken = if pager.is_some() { 500.0 } else { 330.0 };
        let state = text(capitalised(state), type_style::SUBHEADING).one_line();
        self.chrome.header(&about.name, &line.join(" · "), pager.into_iter().chain([state, pill(par)]).collect(), taken)
    }

    pub fn subject(&self, state: String) -> Subject {
        let level = &self.live.game.level;
        Subject { name: level.about.name.clone(), state, rules: level.rules, style: level.style, folder: None }
    }

    pub fn is_testing(&self) -> bool {
        *self.mode == Mode::Draft
    }

    /// The menu's way to the editor.
    pub fn edit_item(&self) -> Element {
        if self.is_testing() {
            menu_item("Back to the editor", BackToEditor)
        } else {
            menu_item(if self.current.ron_file().is_some() { "Edit" } else { "Edit a copy" }, Go::EditCurrent)
        }
    }
}
