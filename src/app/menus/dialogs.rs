//! The menu, and the small dialogs that are only words and buttons.

use bevy::prelude::*;

use crate::app::flow::{CloseDialog, Dialog, Errand, Go, OpenDialog};
use crate::app::game::Library;
use crate::app::platform::{Progress, Slot};
use crate::app::ui::{
    Interface, art, button, column, dialog, fit, heading, menu_item, row, spacer, text, type_style, wrapped,
};
use crate::level::Person;
use crate::look::{Art, Mood, palette};

pub fn describe_menu(mut interface: ResMut<Interface>) {
    let own = column([button("Resume", CloseDialog).primary()]).children(interface.screen.menu_items.drain(..));
    let own = own.child(button("Share and export", OpenDialog(Dialog::Share)));
    let general = column([
        menu_item("Levels", Go::Levels),
        button("Rules and keys", OpenDialog(Dialog::Rules)),
        button("Settings", OpenDialog(Dialog::Settings)),
        menu_item("Title screen", Go::Title),
        menu_item("Quit", Go::Quit),
    ]);
    let columns = row([own.grow(), general.grow()]).gap(12.0).aligned(AlignItems::Start);
    interface.dialog = Some(dialog(520.0, [heading("Menu"), columns]));
}

pub fn describe_ending(library: Res<Library>, progress: Res<Progress>, mut interface: ResMut<Interface>) {
    const STORY: &str = "The last door opens on a window, and it is morning. The ghosts thin out like mist over a \
                         field. He wakes, and she is there.";
    let levels = &library.campaign().entries;
    let medals: Vec<_> = levels.iter().filter_map(|entry| progress.medal(Slot::Level(entry.fingerprint?))).collect();
    let stars: usize = medals.iter().map(|medal| medal.stars()).sum();
    let tally = format!("{stars} of {} stars · {} of {} levels won", 3 * levels.len(), medals.len(), levels.len());
    let glad = |person| art(Art::Person(person, Mood::Glad), 110.0);
    let buttons = row([
        menu_item("Levels", Go::Levels).primary(),
        button("Endless", OpenDialog(Dialog::Endless)),
        menu_item("Make your own", Go::NewLevel),
    ]);
    let lines = [
        row([glad(Person::M), art(Art::Heart, 56.0), glad(Person::G)]).centred(),
        heading("Daybreak").centre_text(),
        text(STORY, type_style::LARGE.muted()).centre_text(),
        row([art(Art::Star { earned: true }, 22.0), text(tally, type_style::LARGE.coloured(palette::GOLD))]).centred(),
        buttons.centred().pad(0.0, 6.0),
    ];
    interface.dialog = Some(dialog(560.0, lines));
}

pub fn describe_question(top: Res<State<Dialog>>, mut interface: ResMut<Interface>) {
    let Dialog::Question(question) = top.get() else { return };
    let answers = question.answers.iter().enumerate();
    let answers = answers.map(|(index, (label, intent))| button(label, intent.clone()).primary_if(index == 0));
    let lines = [
        fit(&question.title, type_style::SUBHEADING, 460.0),
        wrapped(&question.text, type_style::BODY.muted(), 468.0, 7),
        row([spacer()]).children(answers).pad(0.0, 4.0),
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
