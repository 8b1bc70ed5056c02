//! The layout that the screens with a board share: a header, the board, a sentence, and buttons.

use bevy::prelude::*;

use crate::app::action::Action;
use crate::app::board::{self, BoardView, Look};
use crate::app::editor::Editor;
use crate::app::library::Current;
use crate::app::notice::{Notice, Tone};
use crate::app::settings::Room;
use crate::app::sim::Game;
use crate::app::solver::Solver;
use crate::app::theme::{El, art, button, column, fit, key_button, pill, row, text, wrapped};
use crate::level::Error;
use crate::look::{Art, palette};

const MARGIN: f32 = 20.0;

#[derive(Default)]
pub struct BoardScreen {
    pub header: El,
    pub left: Option<El>,
    pub right: Option<El>,
    pub over_board: Option<El>,
    /// The sentence under the board, unless a notice takes its place.
    pub advice: Option<(Tone, String)>,
    pub rows: Vec<El>,
}

impl BoardScreen {
    pub fn build(self, world: &World) -> El {
        let broken = match world.get_resource::<Editor>() {
            Some(editor) => editor.broken.as_ref(),
            None => world.resource::<Current>().broken.as_ref(),
        };
        let over = self.over_board.into_iter().chain(broken.map(mistakes));
        let zoom = world.resource::<BoardView>().camera.invites_zooming().then(|| {
            let buttons = [("−", Look::ZoomOut), ("+", Look::ZoomIn), ("Fit", Look::Fit)]
                .map(|(label, look)| button(label, look));
            row(buttons)
                .gap(4.0)
                .with(|node| (node.position_type, node.right, node.bottom) = (PositionType::Absolute, px(14), px(14)))
        });
        let board = column([board::element(world)].into_iter().chain(zoom).chain(over)).grow();
        let middle = row(self.left.into_iter().chain([board]).chain(self.right))
            .grow()
            .with(|node| (node.align_items, node.min_height) = (AlignItems::Stretch, px(0)));
        page([self.header, middle, sentence(world, self.advice)].into_iter().chain(self.rows)).gap(4.0)
    }
}

pub fn page(children: impl IntoIterator<Item = El>) -> El {
    column(children).cover().pad(MARGIN, 12.0)
}

/// The notice if there is one, and otherwise the advice.
pub fn sentence(world: &World, advice: Option<(Tone, String)>) -> El {
    let (tone, words) = world.resource::<Notice>().0.clone().or(advice).unwrap_or_default();
    let colour = [palette::TEXT, palette::GOLD, palette::DANGER][tone as usize];
    let sign = (tone == Tone::Bad).then(|| art(Art::Warning, 18.0));
    row([row(sign), fit(&words, 15.0, colour, false, world.resource::<Room>().size.x - 2.0 * MARGIN - 30.0)])
        .centred()
        .height(24.0)
}

pub fn capitalised(mut words: String) -> String {
    words.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    words
}

/// A message for a terminal, with its backticks as quotation marks.
pub fn quoted(words: &str) -> String {
    capitalised(
        words
            .split('`')
            .enumerate()
            .map(|(index, part)| if index % 2 == 1 { format!("“{part}”") } else { part.into() })
            .collect(),
    )
}

/// A name with a line under it, and at the right some things that take about `taken`.
pub fn header(world: &World, name: &str, line: &str, right: Vec<El>, taken: f32) -> El {
    let width = world.resource::<Room>().size.x - 2.0 * MARGIN - taken;
    let words = column([
        fit(name, 23.0, palette::TEXT, true, width),
        wrapped(line, 15.0, palette::MUTED, width, if width < 450.0 { 3 } else { 2 }),
    ])
    .gap(1.0)
    .grow();
    row([words].into_iter().chain(right)).gap(14.0).with(|node| (node.min_height, node.flex_shrink) = (px(50), 0.0))
}

pub fn game_header(world: &World, state: String, shows_par: bool, pager: Option<El>) -> El {
    let (game, current) = (world.resource::<Game>(), world.resource::<Current>());
    let about = &game.level.about;
    let chapter = current
        .chapter()
        .map(|(number, title)| if about.intro.is_empty() { title.into() } else { format!("Chapter {number}") });
    let author = (!about.author.is_empty()).then(|| format!("by {}", about.author));
    let line: Vec<_> =
        chapter.into_iter().chain(author).chain((!about.intro.is_empty()).then(|| about.intro.clone())).collect();
    let par = match world.resource::<Solver>().best(game) {
        _ if !shows_par => "Par ?".into(),
        Some(Ok(solution)) => format!("Par {}", solution.par),
        Some(Err(_)) => "No par".into(),
        None => "Par …".into(),
    };
    // The same room whatever it says, so that the line under the name never moves.
    let taken = 330.0 + if pager.is_some() { 170.0 } else { 0.0 };
    let right = pager.into_iter().chain([text(capitalised(state), 22.0, palette::TEXT).bold().one_line(), pill(par)]);
    header(world, &about.name, &line.join(" · "), right.collect(), taken)
}

pub fn menu_button(world: &World) -> El {
    key_button(world, "Menu", Action::Back)
}

/// A broken file's errors, over the last good board.
fn mistakes(error: &Error) -> El {
    let file = std::path::Path::new(&error.origin).file_name().unwrap_or_default().to_string_lossy();
    let problem = |problem: &crate::level::Problem| {
        let place = problem
            .place
            .as_ref()
            .map_or(String::new(), |place| format!("Line {}, column {}: ", place.line, place.column));
        column([
            wrapped(&quoted(&(place + &problem.message)), 15.0, palette::TEXT, 420.0, 3),
            wrapped(&quoted(&problem.help), 13.0, palette::MUTED, 420.0, 3),
        ])
        .gap(1.0)
    };
    let title =
        row([art(Art::Warning, 22.0), fit(&format!("{file} cannot be read"), 17.0, palette::DANGER, true, 390.0)]);
    let footer = text("This is the last good board. The next good save replaces it.", 13.0, palette::MUTED);
    let panel = column([title].into_iter().chain(error.problems.iter().take(3).map(problem)).chain([footer]));
    row([panel.pad(18.0, 14.0).fill(palette::PANEL).outline(palette::DANGER).radius(14.0)])
        .cover()
        .centred()
        .with(|node| node.align_items = AlignItems::Start)
}
