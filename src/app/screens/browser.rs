//! The in-window file browser.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::app::action::{Action, perform};
use crate::app::editor::{Edit, Editor, Then};
use crate::app::navigation::{Dialog, Dialogs, Go, ask, open_dialog};
use crate::app::saves::Saves;
use crate::app::share::{self, Share};
use crate::app::theme::{El, Field, Style, button, column, dialog, field, fit, heading, row, spacer, text};

use crate::look::palette;

const PER_PAGE: usize = 16;

/// What the chosen file is for.
#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    Play,
    Edit,
    SaveAs(Then),
    /// With the extension that it suggests.
    Export(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Browse {
    Begin(Task),
    Folder(PathBuf),
    /// The same, from a button that may lead where an entry does too.
    Jump(&'static str, PathBuf),
    File(PathBuf),
    Page(isize),
    /// Takes the typed name, or with none the folder itself.
    Accept,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Browser {
    task: Task,
    folder: PathBuf,
    /// With `true` for folders.
    entries: Vec<(bool, PathBuf)>,
    page: usize,
    name: String,
    trouble: String,
    my_levels: PathBuf,
}

/// A level's name as a file's, with nothing in it that a path gives a meaning to.
fn file_name(name: &str, extension: &str) -> String {
    let safe: String = name
        .chars()
        .take(60)
        .map(|letter| if letter.is_alphanumeric() || " -_'’,()".contains(letter) { letter } else { '-' })
        .collect();
    format!("{}.{extension}", Some(safe.trim_matches([' ', '-'])).filter(|stem| !stem.is_empty()).unwrap_or("level"))
}

fn begin(world: &mut World, task: Task) {
    let my_levels = world.resource::<Saves>().home.levels();
    let document = world.get_resource::<Editor>().map(|editor| &editor.document);
    let own = document.and_then(|document| document.path.as_deref()?.parent()).map(Path::to_owned);
    let here = std::env::current_dir().unwrap_or_default();
    let (folder, name) = match &task {
        Task::Play => (here, String::new()),
        Task::Edit => (own.or(Some(my_levels.clone()).filter(|folder| folder.is_dir())).unwrap_or(here), String::new()),
        Task::SaveAs(_) => (
            own.unwrap_or(my_levels.clone()),
            file_name(document.map_or("", |document| &document.draft.about.name), "ron"),
        ),
        Task::Export(extension) => (
            own.unwrap_or(here),
            file_name(&share::level(world).map(|level| level.about.name.clone()).unwrap_or_default(), extension),
        ),
    };
    let mut browser =
        Browser { task, folder: PathBuf::new(), entries: Vec::new(), page: 0, name, trouble: String::new(), my_levels };
    browser.enter(folder);
    open_dialog(world, Dialog::Browser(browser));
}

pub fn name_file(world: &mut World, name: String) {
    world.resource_mut::<Dialogs>().browser().into_iter().for_each(|browser| browser.name.clone_from(&name));
}

pub fn browse(world: &mut World, action: Browse) {
    if let Browse::Begin(task) = action {
        return begin(world, task);
    }
    let Some(browser) = world.resource_mut::<Dialogs>().into_inner().browser() else { return };
    let typed = browser.folder.join(browser.name.trim());
    let path = match action {
        Browse::Folder(folder) | Browse::Jump(_, folder) => return browser.enter(folder),
        Browse::Page(step) => return browser.page = browser.page.saturating_add_signed(step).min(browser.last_page()),
        Browse::File(path) if browser.is_saving() => {
            return browser.name = path.file_name().unwrap_or_default().to_string_lossy().into();
        }
        Browse::File(path) => path,
        _ if browser.name.trim().is_empty() && browser.task == Task::Play => browser.folder.clone(),
        _ if typed.is_dir() => {
            browser.name.clear();
            return browser.enter(typed);
        }
        _ if !browser.is_saving() && !typed.exists() => return browser.trouble = "There is no such file.".into(),
        _ => typed,
    };
    let ending_in = |allowed: &[&str]| match path.extension() {
        Some(extension) if allowed.iter().any(|known| extension.eq_ignore_ascii_case(known)) => path.clone(),
        _ => path.with_added_extension(allowed[0]),
    };
    let action: Action = match browser.task.clone() {
        Task::Play => Go::Path(path).into(),
        Task::Edit => Go::EditFile(path).into(),
        Task::SaveAs(then) => Edit::SaveTo { path: ending_in(&["ron"]), replace: false, then }.into(),
        Task::Export(extension) => {
            let path = ending_in(&[extension, "gif", "png"]);
            if path.exists() {
                let title = format!("{} already exists", path.file_name().unwrap_or_default().display());
                return ask(
                    world,
                    title,
                    "Replacing it loses what is in it now.",
                    vec![("Cancel", Action::Back), ("Replace", Action::from(Share::Export(path)).closing())],
                );
            }
            Share::Export(path).into()
        }
    };
    perform(world, action.closing());
}

impl Browser {
    fn is_saving(&self) -> bool {
        matches!(self.task, Task::SaveAs(_) | Task::Export(_))
    }

    fn last_page(&self) -> usize {
        self.entries.len().saturating_sub(1) / PER_PAGE
    }

    fn enter(&mut self, folder: PathBuf) {
        let folder = folder.canonicalize().unwrap_or(folder);
        let extensions: &[&str] = match self.task {
            Task::Play | Task::Edit => &["ron", "txt", "in", ""],
            Task::SaveAs(_) => &["ron"],
            Task::Export(_) => &["gif", "png"],
        };
        match crate::level::folder::list(&folder, extensions)
            .map(|all| all.into_iter().map(|one| (one.is_folder, one.path)).collect())
        {
            // The folder for the author's own levels is made by the first save.
            Err(error) if folder != self.my_levels => self.trouble = format!("That folder cannot be opened: {error}"),
            entries => {
                (self.entries, self.folder, self.page, self.trouble) =
                    (entries.unwrap_or_default(), folder, 0, String::new())
            }
        }
    }

    pub fn view(&self) -> El {
        let (title, accept) = match self.task {
            Task::Play => {
                ("Open a level or a pack", if self.name.trim().is_empty() { "Open this folder" } else { "Open" })
            }
            Task::Edit => ("Open a level to edit", "Open"),
            Task::SaveAs(_) => ("Save as", "Save"),
            Task::Export(_) => ("Export", "Export"),
        };
        let home = directories::UserDirs::new().map(|user| user.home_dir().to_owned());
        let places = [
            ("↑ Up", self.folder.parent().map(Path::to_owned)),
            ("Home", home),
            ("My levels", Some(self.my_levels.clone())),
        ];
        let places = places.into_iter().filter_map(|(label, folder)| Some(button(label, Browse::Jump(label, folder?))));
        let entries = self.entries.iter().skip(self.page * PER_PAGE).take(PER_PAGE).map(|(is_folder, path)| {
            let name =
                format!("{}{}", path.file_name().unwrap_or_default().display(), if *is_folder { " /" } else { "" });
            let action = if *is_folder { Browse::Folder(path.clone()) } else { Browse::File(path.clone()) };
            row([fit(&name, 14.0, palette::TEXT, *is_folder, 310.0)])
                .does(action)
                .styled(Style::Quiet, !is_folder)
                .size(336.0, 30.0)
                .pad(8.0, 0.0)
        });
        let empty = self.entries.is_empty().then(|| text("Nothing here yet.", 14.0, palette::MUTED));
        let path: Vec<_> = self.folder.to_string_lossy().chars().collect();
        let tail: String = (path.len() > 80)
            .then_some('…')
            .into_iter()
            .chain(path[path.len().saturating_sub(80)..].iter().copied())
            .collect();
        let pages = [
            button("←", Browse::Page(-1)),
            text(format!("{} of {}", self.page + 1, self.last_page() + 1), 14.0, palette::MUTED).one_line(),
            button("→", Browse::Page(1)),
        ];
        let buttons = [
            fit(&self.trouble, 13.0, palette::DANGER, false, 280.0),
            spacer(),
            button(accept, Browse::Accept).primary().first(false),
            button("Cancel", Action::Back),
        ];
        dialog(
            732.0,
            [
                row([heading(title), spacer()].into_iter().chain(places)),
                fit(&tail, 14.0, palette::MUTED, false, 680.0),
                column(entries.chain(empty)).gap(5.0).wrapping().height(8.0 * 35.0),
                row([
                    text("Name", 14.0, palette::MUTED).one_line(),
                    field(Field::FileName, &self.name).grow().first(self.is_saving()),
                ]),
                row(pages.into_iter().filter(|_| self.last_page() > 0).chain(buttons)),
            ],
        )
    }
}
