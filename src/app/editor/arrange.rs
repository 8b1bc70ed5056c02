//! What is done to the selection, or with none to the whole map. Each is one step of undo.

use bevy::prelude::*;

use super::Editor;
use super::tools::{Mirror, Tool};
use crate::app::flow::{CloseDialog, Dialog, Notice, OpenDialog, Paste, Screen, Tone};
use crate::app::input::{AddBindings, Binding, Context};
use crate::app::platform::{Clipboard, FrameSystems};
use crate::app::ui::{Element, Interface, button, dialog, heading, menu_item, row, text, type_style};
use crate::level::{Area, Cell, Draft, Purpose, Reorient, Size};

pub(super) fn plugin(app: &mut App) {
    let is_showing = || in_state(Screen::Editor);
    app.add_observer(arrange.run_if(is_showing())).add_observer(take.run_if(is_showing()));
    app.add_observer(next_mirror.run_if(is_showing())).add_observer(paste_part.run_if(is_showing()));
    let is_open = is_showing().and_then(in_state(Dialog::Arrange));
    app.add_systems(Update, describe.run_if(is_open).in_set(FrameSystems::DescribeDialog));
    app.add_bindings([
        Binding::new(Context::Editor, OpenDialog(Dialog::Arrange), "o", "LB").named("Arrange", "Editor: Arrange"),
        Binding::new(Context::Editor, Take::Cut, "Ctrl+x", "").named("Cut", "Editor: Cut"),
        Binding::new(Context::Editor, NextMirror, "i", "").named("Mirror", "Editor: Mirror"),
    ]);
}

#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrange {
    Reorient(Reorient),
    /// To the selection, or else to what is used.
    Crop,
    /// These four are at the selection, or else at the cursor.
    InsertRow,
    InsertColumn,
    DeleteRows,
    DeleteColumns,
}

impl Arrange {
    pub const ALL: [Self; 8] = [
        Self::Reorient(Reorient::FlipAcross),
        Self::Reorient(Reorient::FlipDown),
        Self::Reorient(Reorient::Turn),
        Self::Crop,
        Self::InsertRow,
        Self::InsertColumn,
        Self::DeleteRows,
        Self::DeleteColumns,
    ];

    fn label(self, editor: &Editor) -> String {
        let (first, last) = (editor.target().corner, editor.target().last());
        let span = |what: &str, first: u16, last: u16| match first == last {
            true => format!("Delete {what} {}", first + 1),
            false => format!("Delete {what}s {}–{}", first + 1, last + 1),
        };
        match self {
            Self::Reorient(Reorient::FlipAcross) => "Flip across".into(),
            Self::Reorient(Reorient::FlipDown) => "Flip down".into(),
            Self::Reorient(Reorient::Turn) => "Turn".into(),
            Self::Crop => "Crop".into(),
            Self::InsertRow => format!("New row {}", first.row + 1),
            Self::InsertColumn => format!("New column {}", first.col + 1),
            Self::DeleteRows => span("row", first.row, last.row),
            Self::DeleteColumns => span("column", first.col, last.col),
        }
    }
}

/// Puts the selection on the clipboard, as plain rows.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Take {
    Copy,
    Cut,
}

/// Pastes into the map, and not in its place.
#[derive(Event, Clone, Debug, PartialEq)]
struct PastePart;

#[derive(Event, Clone, Debug, PartialEq)]
struct NextMirror;

impl Editor {
    /// The selection, or else the cursor's cell.
    fn target(&self) -> Area {
        self.selection.unwrap_or(Area::between(self.cursor, self.cursor))
    }

    pub(super) fn arrange(&mut self, how: Arrange) {
        self.commit();
        let (size, area) = (self.draft().size(), self.target());
        let (Cell { row, col }, has_room) = (area.corner, |side: usize| side < Purpose::Drawing.side());
        // The old row or column that is at `at`, once one is put in before `new` or some are taken out from `first`.
        let inserted = |at: u16, new: u16| (at != new).then(|| at - u16::from(at > new));
        let deleted = |at: u16, first: u16, count: usize| if at < first { at } else { at + count as u16 };
        let draft = match how {
            Arrange::Reorient(how) if self.selection.is_some() => return self.reorient_part(area, how),
            Arrange::Reorient(how) => self.draft().reoriented(how),
            Arrange::Crop => {
                let kept = self.selection.unwrap_or_else(|| self.draft().used());
                self.document.rows.remove(0..kept.corner.row.into());
                self.draft().part(kept)
            }
            Arrange::InsertRow if has_room(size.height) => {
                self.document.rows.insert(row.into(), 1);
                let size = Size { height: size.height + 1, ..size };
                self.draft().remapped(size, |cell| Some(Cell { row: inserted(cell.row, row)?, ..cell }))
            }
            Arrange::InsertColumn if has_room(size.width) => {
                let size = Size { width: size.width + 1, ..size };
                self.draft().remapped(size, |cell| Some(Cell { col: inserted(cell.col, col)?, ..cell }))
            }
            Arrange::DeleteRows if area.size.height < size.height => {
                self.document.rows.remove(row.into()..usize::from(row) + area.size.height);
                let size = Size { height: size.height - area.size.height, ..size };
                self.draft().remapped(size, |cell| Some(Cell { row: deleted(cell.row, row, area.size.height), ..cell }))
            }
            Arrange::DeleteColumns if area.size.width < size.width => {
                let size = Size { width: size.width - area.size.width, ..size };
                self.draft().remapped(size, |cell| Some(Cell { col: deleted(cell.col, col, area.size.width), ..cell }))
            }
            Arrange::InsertRow | Arrange::InsertColumn | Arrange::DeleteRows | Arrange::DeleteColumns => return,
        };
        self.selection = None;
        self.document.rows.remove(draft.size().height..usize::MAX);
        self.change(|old| *old = draft);
        self.commit();
    }

    fn reorient_part(&mut self, area: Area, how: Reorient) {
        let part = self.draft().part(area).reoriented(how);
        self.change(|draft| draft.clear(area));
        self.lay_down(&part);
    }

    /// Lays a part down at the selection or the cursor and selects it. The map grows if it is smaller than the part.
    pub(super) fn lay_down(&mut self, part: &Draft) {
        let (old, corner) = (self.draft().size(), self.target().corner);
        let size = Size::new(old.width.max(part.size().width), old.height.max(part.size().height));
        let Some(area) = Area::whole(part.size()).placed(corner.row as isize, corner.col as isize, size) else {
            return;
        };
        self.change(|draft| {
            *draft = draft.resized(size, 0, 0);
            draft.stamp(part, area.corner);
        });
        self.selection = Some(area);
        self.commit();
    }
}

fn arrange(event: On<Arrange>, mut editor: ResMut<Editor>) {
    editor.finish_typing();
    editor.arrange(*event);
}

fn take(event: On<Take>, mut editor: ResMut<Editor>, mut clipboard: Clipboard, mut notice: ResMut<Notice>) {
    let Some(area) = editor.selection else { return notice.tell(Tone::Plain, "Select some cells first.") };
    match clipboard.copy(editor.draft().part(area).rows().flat_map(|row| [row, "\n"]).collect()) {
        Ok(()) if *event == Take::Cut => editor.edit(|draft| draft.clear(area)),
        Ok(()) => notice.tell(Tone::Good, "Copied the selection."),
        Err(error) => notice.tell(Tone::Bad, format!("The selection could not be copied: {error}")),
    }
}

fn paste_part(_: On<PastePart>, mut editor: ResMut<Editor>, mut commands: Commands) {
    editor.tool = Tool::Select;
    commands.trigger(Paste);
}

fn next_mirror(_: On<NextMirror>, mut editor: ResMut<Editor>) {
    let next = Mirror::ALL.into_iter().skip_while(|&mirror| mirror != editor.mirror).nth(1);
    editor.mirror = next.unwrap_or(Mirror::Off);
}

fn describe(editor: Res<Editor>, mut interface: ResMut<Interface>) {
    let is_selected = editor.selection.is_some();
    let what = match editor.selection {
        Some(area) => format!("The {} cells that are selected.", area.size),
        None => "The whole map. Select a part to arrange only that.".into(),
    };
    let shared =
        |buttons: Vec<Element>| row(buttons.into_iter().map(|it| it.with(|node| node.flex_grow = 1.0))).wrapping();
    let mut lines = vec![heading("Arrange"), text(what, type_style::SMALL.muted())];
    lines.push(shared(vec![
        menu_item("Copy", Take::Copy).useful_if(is_selected),
        menu_item("Cut", Take::Cut).useful_if(is_selected),
        menu_item("Paste", PastePart).focused_if(!is_selected),
    ]));
    lines.extend(
        Arrange::ALL
            .chunks(2)
            .map(|pair| shared(pair.iter().map(|&how| menu_item(&how.label(&editor), how)).collect())),
    );
    lines.push(button(format!("Paint with a mirror: {}", editor.mirror.name()), NextMirror));
    lines.push(button("Back", CloseDialog));
    interface.dialog = Some(dialog(440.0, lines).see_through());
}
