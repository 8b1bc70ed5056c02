//! The in-window file browser.

use std::io;
use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::app::flow::{
    CarryProgress, ChooseFile, CloseDialog, Closing, Dialog, Go, Intent, OpenDialog, Paste, SaveTo, Share, ask,
};
use crate::app::input::{AddBindings, Binding, Context};
use crate::app::platform::{Device, Files, Found, FrameSystems, FromPage, Job, Jobs, ListFolder, Page};
use crate::app::ui::{
    Element, Emphasis, Field, FieldConfirmed, FieldEdited, Interface, Room, button, column, dialog, dialog_line, field,
    fit, heading, row, spacer, text, type_style,
};
use crate::disk::Listed;
use crate::look::palette;
use crate::store::{Transfer, Versioned, safe_stem};

const WIDTH: f32 = 720.0;
const PER_PAGE: usize = 16;
const NAME: Field = Field("File name");

pub(super) fn plugin(app: &mut App) {
    let is_open = || in_state(Dialog::Browser);
    app.add_observer(begin).add_observer(browse.run_if(is_open()));
    app.add_observer(take_name.run_if(is_open())).add_observer(confirm_name.run_if(is_open()));
    app.add_systems(Update, (take_listing, describe).chain().run_if(is_open()).in_set(FrameSystems::DescribeDialog));
    app.add_systems(PreUpdate, take_picked.run_if(resource_exists::<Browser>).in_set(FrameSystems::Receive));
    app.add_bindings([
        Binding::new(Context::Browser, Browse::PasteName, "Ctrl+v", ""),
        Binding::new(Context::Browser, Browse::SaveKey, "Ctrl+s", ""),
    ]);
}

#[derive(Event, Clone, Debug, PartialEq)]
enum Browse {
    Folder(PathBuf),
    /// The same, from a button that may lead where an entry does too.
    Jump(&'static str, PathBuf),
    File(PathBuf),
    TurnPage(isize),
    /// Takes the typed name, or with none the folder itself.
    Accept,
    /// The same, if a file is being saved.
    SaveKey,
    PasteName,
    /// Has the web browser ask for a local file.
    FromDevice,
}

#[derive(Resource)]
struct Browser {
    purpose: ChooseFile,
    folder: PathBuf,
    entries: Vec<Listed>,
    /// The folder that it is going to.
    listing: Option<Job<(PathBuf, io::Result<Vec<Listed>>)>>,
    page: usize,
    name: String,
    trouble: String,
}

impl Browser {
    fn is_saving(&self) -> bool {
        matches!(
            self.purpose,
            ChooseFile::Save(_) | ChooseFile::Export(_) | ChooseFile::ExportStill | ChooseFile::ExportProgress
        )
    }

    fn last_page(&self) -> usize {
        self.entries.len().saturating_sub(1) / PER_PAGE
    }

    fn enter(&mut self, folder: PathBuf, jobs: &Jobs) {
        let extensions: &[&str] = match self.purpose {
            ChooseFile::Play | ChooseFile::Edit => &["ron", "txt", "in", ""],
            ChooseFile::Save(_) | ChooseFile::ExportProgress | ChooseFile::ImportProgress => &["ron"],
            ChooseFile::Export(_) | ChooseFile::ExportStill => &["gif", "png"],
        };
        self.listing = Some(jobs.start_here(ListFolder { folder, extensions }));
    }

    /// The path that Name holds. File managers put quotes round one as they copy it.
    fn typed(&self) -> PathBuf {
        self.folder.join(self.name.trim().trim_matches('"'))
    }

    /// What choosing the file does.
    fn choose(&self, path: PathBuf, files: &Files) -> Intent {
        match &self.purpose {
            ChooseFile::Play => Closing::then(Go::Open(path)),
            ChooseFile::Edit => Closing::then(Go::EditFile(path)),
            ChooseFile::Save(then) => {
                Closing::then(SaveTo { path: ending_in(path, &["ron"]), replace: false, then: then.clone() })
            }
            ChooseFile::Export(format) => {
                replacing(ending_in(path, &[format.extension(), "gif", "png"]), files, |path| {
                    Closing::then(Share::Export(path))
                })
            }
            ChooseFile::ExportStill => {
                replacing(ending_in(path, &["png"]), files, |path| Closing::then(Share::ExportStill(path)))
            }
            ChooseFile::ExportProgress => {
                replacing(ending_in(path, &["ron"]), files, |path| Closing::then(CarryProgress::To(path)))
            }
            ChooseFile::ImportProgress => Closing::then(CarryProgress::From(path)),
        }
    }
}

/// What `write` does to the path, after a question if something is there.
fn replacing(path: PathBuf, files: &Files, write: fn(PathBuf) -> Intent) -> Intent {
    if files.look_at(&path) == Found::Nothing {
        return write(path);
    }
    let title = format!("{} already exists", path.file_name().unwrap_or_default().display());
    let answers = vec![("Cancel", CloseDialog.into()), ("Replace", write(path))];
    ask(title, "Replacing it loses what is in it now.", answers).into()
}

/// The path if it has one of the extensions, and otherwise with the first added.
fn ending_in(path: PathBuf, extensions: &[&str]) -> PathBuf {
    let extension = path.extension().unwrap_or_default();
    if extensions.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
        path
    } else {
        path.with_added_extension(extensions[0])
    }
}

fn begin(
    purpose: On<ChooseFile>,
    interface: Res<Interface>,
    files: Res<Files>,
    jobs: Res<Jobs>,
    device: Res<Device>,
    mut page: ResMut<Page>,
    mut commands: Commands,
) {
    let subject = interface.screen.subject.as_ref();
    let own = subject.and_then(|subject| subject.folder.clone());
    let named = |extension: &str| format!("{}.{extension}", safe_stem(subject.map_or("", |subject| &subject.name)));
    let has_levels = files.look_at(&files.my_levels()) == Found::Folder;
    let (folder, name) = match &*purpose {
        ChooseFile::Play | ChooseFile::ImportProgress => (None, String::new()),
        ChooseFile::ExportProgress => (None, format!("{}.ron", Transfer::NAME)),
        ChooseFile::Edit => (own.or((has_levels || device.is_page).then(|| files.my_levels())), String::new()),
        ChooseFile::Save(_) => (own.or(Some(files.my_levels())), named("ron")),
        ChooseFile::Export(format) => (own.filter(|_| !device.is_page), named(format.extension())),
        ChooseFile::ExportStill => (own.filter(|_| !device.is_page), named("png")),
    };
    let folder = folder.unwrap_or_else(|| files.working_folder());
    // Stills come in series, so each is offered a name of its own.
    let name = if *purpose == ChooseFile::ExportStill { files.free_name(&folder, &name) } else { name };
    let mut browser = Browser {
        purpose: purpose.clone(),
        folder: folder.clone(),
        entries: Vec::new(),
        listing: None,
        page: 0,
        name,
        trouble: String::new(),
    };
    // A page has only its own levels to browse. Other files come and go through the web browser's dialogs.
    match &*purpose {
        ChooseFile::Play | ChooseFile::ImportProgress if device.is_page => page.picks_files = true,
        ChooseFile::Export(_) | ChooseFile::ExportStill | ChooseFile::ExportProgress if device.is_page => {
            browser.choose(browser.typed(), &files).trigger(&mut commands)
        }
        _ => {
            browser.enter(folder, &jobs);
            commands.trigger(OpenDialog(Dialog::Browser));
        }
    }
    commands.insert_resource(browser);
}

fn take_picked(mut news: MessageReader<FromPage>, browser: Res<Browser>, files: Res<Files>, mut commands: Commands) {
    for news in news.read() {
        if let FromPage::Picked(path) = news
            && !browser.is_saving()
        {
            browser.choose(path.clone(), &files).trigger(&mut commands);
        }
    }
}

fn take_listing(files: Res<Files>, mut browser: ResMut<Browser>) {
    match Job::finish(&mut browser.listing) {
        None => {}
        // The folder for the author's own levels is made by the first save.
        Some((folder, Err(error))) if folder != files.my_levels() => {
            browser.trouble = format!("That folder cannot be opened: {error}");
        }
        Some((folder, entries)) => {
            browser.folder = folder;
            browser.entries = entries.unwrap_or_default();
            browser.page = 0;
            browser.trouble.clear();
        }
    }
}

fn take_name(event: On<FieldEdited>, mut browser: ResMut<Browser>) {
    if event.field == NAME {
        browser.name.clone_from(&event.text);
    }
}

fn confirm_name(event: On<FieldConfirmed>, mut commands: Commands) {
    if event.0 == NAME {
        commands.trigger(Browse::Accept);
    }
}

fn browse(
    event: On<Browse>,
    files: Res<Files>,
    jobs: Res<Jobs>,
    mut browser: ResMut<Browser>,
    mut page: ResMut<Page>,
    mut commands: Commands,
) {
    match event.clone() {
        Browse::FromDevice => page.picks_files = true,
        Browse::Folder(folder) | Browse::Jump(_, folder) => browser.enter(folder, &jobs),
        Browse::TurnPage(by) => browser.page = browser.page.saturating_add_signed(by).min(browser.last_page()),
        Browse::File(path) if browser.is_saving() => {
            browser.name = path.file_name().unwrap_or_default().to_string_lossy().into()
        }
        Browse::File(path) => browser.choose(path, &files).trigger(&mut commands),
        Browse::PasteName => {
            commands.trigger(NAME);
            commands.trigger(Paste);
        }
        Browse::SaveKey if !browser.is_saving() => {}

        Browse::Accept | Browse::SaveKey => {
            let typed = browser.typed();
            match files.look_at(&typed) {
                Found::Folder if browser.name.trim().is_empty() && browser.purpose == ChooseFile::Play => {
                    browser.choose(browser.folder.clone(), &files).trigger(&mut commands);
                }
                Found::Folder => {
                    browser.name.clear();
                    browser.enter(typed, &jobs);
                }
                Found::Nothing if !browser.is_saving() => browser.trouble = "There is no such file.".into(),
                Found::Nothing | Found::File => browser.choose(typed, &files).trigger(&mut commands),
            }
        }
    }
}

fn describe(
    browser: Res<Browser>,
    files: Res<Files>,
    device: Res<Device>,
    room: Res<Room>,
    mut interface: ResMut<Interface>,
) {
    let (title, accept) = match browser.purpose {
        ChooseFile::Play if browser.name.trim().is_empty() => ("Open a level or a pack", "Open this folder"),
        ChooseFile::Play => ("Open a level or a pack", "Open"),
        ChooseFile::Edit => ("Open a level to edit", "Open"),
        ChooseFile::Save(_) => ("Save as", "Save"),
        ChooseFile::Export(_) | ChooseFile::ExportStill => ("Export", "Export"),
        ChooseFile::ExportProgress => ("Export your progress", "Export"),
        ChooseFile::ImportProgress => ("Import progress", "Import"),
    };
    let places = [
        (
            "↑ Up",
            browser
                .folder
                .parent()
                .filter(|_| !device.is_page || browser.folder != files.my_levels())
                .map(Path::to_owned),
        ),
        ("Home", files.user_folder()),
        ("My levels", Some(files.my_levels())),
    ];
    let places = places.into_iter().filter_map(|(label, folder)| Some(button(label, Browse::Jump(label, folder?))));
    let from_device = (device.is_page && !browser.is_saving()).then(|| button("From this device…", Browse::FromDevice));
    let width = dialog_line(WIDTH, *room);
    let entries = match &browser.listing {
        Some(_) => vec![text("Reading the folder…", type_style::SMALL.muted())],
        None if browser.entries.is_empty() => vec![text("Nothing here yet.", type_style::SMALL.muted())],
        None => browser
            .entries
            .iter()
            .skip(browser.page * PER_PAGE)
            .take(PER_PAGE)
            .map(|listed| entry(listed, width.min(336.0)))
            .collect(),
    };
    let mut last = Vec::new();
    if browser.last_page() > 0 {
        let place = text(format!("{} of {}", browser.page + 1, browser.last_page() + 1), type_style::SMALL.muted());
        last.extend([button("←", Browse::TurnPage(-1)), place.one_line(), button("→", Browse::TurnPage(1))]);
    }
    last.extend([
        fit(&browser.trouble, type_style::CAPTION.coloured(palette::DANGER), 280.0),
        spacer(),
        button(accept, Browse::Accept).emphasis(Emphasis::Primary),
        button("Cancel", CloseDialog),
    ]);
    let name = field(NAME, &browser.name).grow().focused_if(browser.is_saving());
    let top = row([heading(title), spacer()]).children(places).children(from_device).wrapping();
    let folder = fit(&tail_of(&browser.folder), type_style::SMALL.muted(), width);
    let name = row([text("Name", type_style::SMALL.muted()).one_line(), name]);
    // A phone's keyboard covers the lower half.
    let lines = if room.is_small() {
        [top, name, row(last).wrapping(), folder, row(entries).gap(5.0).wrapping()]
    } else {
        [top, folder, column(entries).gap(5.0).wrapping().height(8.0 * 35.0), name, row(last)]
    };
    interface.dialog = Some(dialog(WIDTH, lines));
}

fn entry(listed: &Listed, width: f32) -> Element {
    let name = listed.path.file_name().unwrap_or_default().display();
    let entry = if listed.is_folder {
        row([fit(&format!("{name} /"), type_style::SMALL.bold(), width - 26.0)])
            .does(Browse::Folder(listed.path.clone()))
    } else {
        let label = row([fit(&name.to_string(), type_style::SMALL, width - 26.0)]);
        label.does(Browse::File(listed.path.clone())).emphasis(Emphasis::Quiet)
    };
    entry.size(width, 30.0).pad(8.0, 0.0)
}

/// The end of a long path, which says more than its start.
fn tail_of(folder: &Path) -> String {
    const SHOWN: usize = 80;
    let path = folder.to_string_lossy();
    match path.chars().count().saturating_sub(SHOWN) {
        0 => path.into(),
        hidden => std::iter::once('…').chain(path.chars().skip(hidden)).collect(),
    }
}
