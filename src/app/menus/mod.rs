//! The title screen, and the dialogs that belong to no one screen.

mod browser;
mod dialogs;
mod keys;
mod licences;
mod rules;
mod settings;
mod tableau;
mod title;

use bevy::prelude::*;

use super::flow::{CloseDialog, Closing, Dialog, Go, OpenDialog, Screen};
use super::input::{AddBindings, Binding, Context};
use super::platform::{FrameSystems, Switch};
use super::ui::{Element, button, row};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((browser::plugin, settings::plugin, tableau::plugin)).add_observer(licences::turn);
    app.add_systems(Update, title::describe.run_if(in_state(Screen::Title)).in_set(FrameSystems::DescribeScreen));
    let dialogs = (
        dialogs::describe_menu.run_if(in_state(Dialog::Menu)),
        dialogs::describe_errand.run_if(in_state(Dialog::Errand)),
        dialogs::describe_question,
        rules::describe.run_if(in_state(Dialog::Rules)),
        keys::describe,
        licences::describe,
    );
    app.add_systems(Update, dialogs.in_set(FrameSystems::DescribeDialog));
    app.add_bindings([
        Binding::new(Context::Window, settings::Toggle(Switch::FullScreen), "F11", "")
            .named("Full screen", "Everywhere: Full screen"),
        Binding::new(Context::Window, OpenDialog(Dialog::Rules), "F1", "").named("Rules", "Everywhere: Rules"),
        Binding::new(Context::Window, Closing::then(Go::Quit), "Ctrl+q", ""),
        Binding::new(Context::Typing, Closing::then(Go::Quit), "Ctrl+q", ""),
    ]);
}

/// A dialog's last line.
fn footer(left: impl IntoIterator<Item = Element>) -> Element {
    let back = button("Back", CloseDialog).with(|node| node.margin.left = Val::Auto);
    row(left).child(back).wrapping().pad(0.0, 2.0)
}
