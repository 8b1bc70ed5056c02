//! Tells a web page what is on screen, for screen readers and a phone's keyboard, and takes what is typed there.

use bevy::prelude::*;
use bevy::text::EditableText;

use super::fields::TextField;
use super::focus::{Buttons, Pressable};
use super::{Field, FieldConfirmed, FieldEdited, Focus, Interface};
use crate::app::flow::{Dialog, Notice};
use crate::app::platform::{Ambient, Control, Device, FrameSystems, FromPage, Page};

pub(super) fn plugin(app: &mut App) {
    let is_page = || |device: Res<Device>| device.is_page;
    app.add_systems(PreUpdate, take_typing.in_set(FrameSystems::Receive));
    app.add_systems(PostUpdate, (announce, list_controls).run_if(is_page()).after(bevy::ui::UiSystems::PostLayout));
}

/// A question, or else how the game stands and any notice.
fn announce(interface: Res<Interface>, dialog: Res<State<Dialog>>, notice: Res<Notice>, mut page: ResMut<Page>) {
    let standing = interface.screen.subject.as_ref().map(|subject| format!("{}: {}.", subject.name, subject.state));
    let sentences: Vec<_> = match dialog.get() {
        Dialog::Question(question) => vec![question.title.clone(), question.text.clone()],
        _ => standing.into_iter().chain(notice.remark().map(|remark| remark.words)).collect(),
    };
    page.announcement = sentences.join(" ");
}

fn list_controls(
    window: Single<&Window>,
    buttons: Buttons,
    named: Query<(&Pressable, Option<&Name>)>,
    children: Query<&Children>,
    texts: Query<&Text>,
    fields: Query<&EditableText>,
    mut page: ResMut<Page>,
) {
    let control = |(entity, place): (Entity, Rect)| {
        let (button, name) = named.get(entity).ok()?;
        let within = || children.iter_descendants_depth_first(entity);
        let words: Vec<_> = texts.iter_many(within()).matched().map(|text| text.0.as_str()).collect();
        let label = match (button.0.get::<Field>(), name) {
            (Some(field), _) => field.0.into(),
            (None, Some(name)) => name.to_string(),
            (None, None) => words.join(", "),
        };
        let text = fields.iter_many(within()).matched().next().map(|field| field.value().to_string());
        let place = Rect::from_corners(place.min / window.scale_factor(), place.max / window.scale_factor());
        Some(Control { label, place, text })
    };
    page.controls = buttons.shown().filter_map(control).collect();
    page.controls.sort_by_key(|control| (control.place.center().y as i32 / 8, control.place.min.x as i32));
}

fn take_typing(
    mut news: MessageReader<FromPage>,
    fields: Query<&TextField>,
    mut focus: ResMut<Focus>,
    mut ambient: ResMut<Ambient>,
    mut commands: Commands,
) {
    let find = |label: &str| fields.iter().map(|entry| entry.field).find(|field| field.0 == label);
    for news in news.read() {
        match news {
            FromPage::Typed { label, text } if let Some(field) = find(label) => {
                ambient.stir();
                focus.set(field);
                commands.trigger(FieldEdited { field, text: text.clone() });
            }
            FromPage::LeftField { label, is_confirmed: true } if let Some(field) = find(label) => {
                commands.trigger(FieldConfirmed(field));
            }
            FromPage::LeftField { label, .. } if focus.field() == find(label) => focus.clear(),
            _ => {}
        }
    }
}
