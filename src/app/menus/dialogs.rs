//! The menu, and the small dialogs that are only words and buttons.

use bevy::prelude::*;

use crate::app::flow::{CloseDialog, Dialog, Errand, Go, OpenDialog};
use crate::app::platform::Device;
use crate::app::ui::{
    Chrome, Interface, Shape, button, column, dialog, dialog_line, heading, menu_item, row, spacer, text, type_style,
    wrapped,
};

pub fn describe_menu(chrome: Chrome, device: Res<Device>, mut interface: ResMut<Interface>) {
    let own = column([button("Resume", CloseDialog).primary()]).children(interface.screen.menu_items.drain(..));
    let own = own.child(button("Share and export", OpenDialog(Dialog::Share)));
    let general = column([
        menu_item("Levels", Go::Levels),
        button(super::rules::title(chrome.keys.hand()), OpenDialog(Dialog::Rules)),
        button("Settings", OpenDialog(Dialog::Settings)),
        menu_item("Title screen", Go::Title),
    ]);
    let general = general.children((!device.is_page).then(|| menu_item("Quit", Go::Quit)));
    let columns = match chrome.room.shape {
        Shape::Upright => column([own, general]),
        Shape::Wide | Shape::Low => row([own.grow(), general.grow()]).gap(12.0).aligned(AlignItems::Start),
    };
    interface.dialog = Some(dialog(520.0, [heading("Menu"), columns]));
}

pub fn describe_question(top: Res<State<Dialog>>, chrome: Chrome, mut interface: ResMut<Interface>) {
    let Dialog::Question(question) = top.get() else { return };
    let answers = question.answers.iter().enumerate();
    let answers = answers.map(|(index, (label, intent))| button(label, intent.clone()).primary_if(index == 0));
    let width = dialog_line(520.0, *chrome.room);
    let lines = [
        wrapped(&question.title, type_style::SUBHEADING, width, 2),
        wrapped(&question.text, type_style::BODY.muted(), width, 10),
        row([spacer()]).children(answers).wrapping().pad(0.0, 4.0),
    ];

    interface.dialog = Some(dialog(520.0, lines));
}

pub fn describe_errand(errand: Option<Res<Errand>>, mut interface: ResMut<Interface>) {
    let Some(errand) = errand else { return };
    let so_far = match errand.parts_done() {
        0 => "This may take a moment.".into(),
        count => format!("{count} so far."),
    };
    let lines = [
        text(format!("{}…", errand.title), type_style::SUBHEADING),
        text(so_far, type_style::BODY.muted()),
        row([spacer(), button("Cancel", CloseDialog)]),
    ];
    interface.dialog = Some(dialog(400.0, lines));
}
