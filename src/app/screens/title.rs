//! The title screen.

use std::sync::{Arc, LazyLock};

use bevy::prelude::*;

use super::frame::{page, sentence};
use crate::app::action::Action;
use crate::app::navigation::{Dialog, Go};
use crate::app::saves::Kept;
use crate::app::theme::{Content, El, button, column, row, text};
use crate::level::Level;
use crate::look::palette;
use crate::store::Progress;

static TABLEAU: LazyLock<Arc<Level>> = LazyLock::new(|| {
    Arc::new("..XX.....X.....\nZ....M.X.XG.X.Z\n...XXX.X....X..".parse().expect("the tableau is a level"))
});

pub fn view(world: &World) -> El {
    let has_played = world.resource::<Kept<Progress>>().last.is_some();
    let pair = |left: El, right: El| row([left.grow(), right.grow()]);
    let menu = column([
        button(if has_played { "Continue" } else { "Play" }, Go::Continue).primary().height(50.0),
        pair(button("Levels", Go::Picker), button("Endless", Action::Open(Dialog::Endless))),
        pair(button("Watch", Go::WatchCampaign), button("Editor", Go::NewLevel)),
        pair(button("Rules and keys", Action::Open(Dialog::Rules)), button("Settings", Action::Open(Dialog::Settings))),
        button("Quit", Go::Quit),
    ]);
    let tableau = row([El::new(Content::Thumbnail(TABLEAU.clone(), Vec2::new(780.0, 156.0)))])
        .pad(5.0, 5.0)
        .fill(palette::PANEL)
        .outline(palette::BUTTON)
        .radius(11.0);
    let words = [
        text("Nightmaze", 60.0, palette::TEXT).bold(),
        text("Find each other before the ghosts find you.", 18.0, palette::MUTED),
    ];
    let middle = column([column(words).gap(0.0).centred(), tableau, menu.width(360.0)]).gap(22.0).grow().centred();
    page([middle, sentence(world, None)])
}
