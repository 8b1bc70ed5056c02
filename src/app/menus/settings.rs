//! The settings.

use bevy::prelude::*;

use super::footer;
use crate::app::flow::{ChooseFile, Dialog, KeyPage, OpenDialog};
use crate::app::input::{Hand, Keys};
use crate::app::platform::{Amount, FrameSystems, Kept, Settings, Switch};
use crate::app::ui::{Element, Interface, Room, button, dialog, heading, row, text, type_style};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(adjust).add_observer(toggle);
    app.add_systems(Update, describe.run_if(in_state(Dialog::Settings)).in_set(FrameSystems::DescribeDialog));
}

/// Takes an amount this many steps up, or down.
#[derive(Event, Clone, Debug, PartialEq)]
struct Adjust(Amount, i16);

#[derive(Event, Clone, Debug, PartialEq)]
pub struct Toggle(pub Switch);

fn adjust(event: On<Adjust>, mut settings: ResMut<Kept<Settings>>) {
    let Adjust(amount, steps) = *event;
    let percent = settings.stepped(amount, steps);
    settings.change(move |settings| settings.set_percent(amount, percent));
}

fn toggle(event: On<Toggle>, mut settings: ResMut<Kept<Settings>>) {
    let switch = event.0;
    let is_on = !settings.is_on(switch);
    settings.change(move |settings| settings.turn(switch, is_on));
}

fn describe(settings: Res<Kept<Settings>>, room: Res<Room>, keys: Keys, mut interface: ResMut<Interface>) {
    let scale = if room.is_least() { "Interface scale (fills this window)" } else { "Interface scale" };
    let to_keys = (keys.hand() != Hand::Fingers).then(|| button("Keys…", OpenDialog(Dialog::Keys(KeyPage::Playing))));
    let lines = [
        heading("Settings"),
        amount("Volume", Amount::Volume, &settings, true),
        amount("Ambience", Amount::Ambience, &settings, true),
        amount("Animation speed", Amount::AnimationSpeed, &settings, true),
        amount(scale, Amount::InterfaceScale, &settings, !room.is_least()),
        switch("Reduced motion", Switch::ReducedMotion, &settings),
        switch("Full screen", Switch::FullScreen, &settings),
        switch("Always say when a game is lost", Switch::AlwaysWarn, &settings),
        footer(to_keys.into_iter().chain([
            button("Export progress…", ChooseFile::ExportProgress),
            button("Import…", ChooseFile::ImportProgress),
        ])),
    ];
    interface.dialog = Some(dialog(540.0, lines));
}

fn amount(label: &str, amount: Amount, settings: &Settings, can_grow: bool) -> Element {
    let percent = settings.percent(amount);
    row([
        text(label, type_style::LARGE).grow(),
        button("−", Adjust(amount, -1)).useful_if(settings.stepped(amount, -1) != percent),
        row([text(format!("{percent}%"), type_style::LARGE).one_line()]).centred().width(60.0),
        button("+", Adjust(amount, 1)).useful_if(can_grow && settings.stepped(amount, 1) != percent),
    ])
}

fn switch(label: &str, switch: Switch, settings: &Settings) -> Element {
    let is_on = settings.is_on(switch);
    let button = button(if is_on { "On" } else { "Off" }, Toggle(switch)).chosen_if(is_on).width(156.0);
    row([text(label, type_style::LARGE).grow(), button])
}
