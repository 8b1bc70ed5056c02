//! Exports the player's progress, and merges in what was exported elsewhere.

use bevy::prelude::*;

use crate::app::flow::{CarryProgress, CloseDialog, Errand, OpenDialog, ask};
use crate::app::platform::{Jobs, Progress, ReadTransfer, WriteTransfer};
use crate::store::Transfer;
use crate::words::counted;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(start).add_observer(merge);
}

#[derive(Event)]
struct Read(Result<Transfer, String>);

fn report(title: &str, words: String) -> OpenDialog {
    ask(title, words, vec![("Close", CloseDialog.into())])
}

fn start(event: On<CarryProgress>, progress: Res<Progress>, jobs: Res<Jobs>, mut commands: Commands) {
    commands.insert_resource(match event.clone() {
        CarryProgress::To(path) => {
            let job = jobs.start_here(WriteTransfer { transfer: progress.to_transfer(), path: path.clone() });
            Errand::new("Exporting your progress", job, move |written| match written {
                Ok(()) => {
                    report("Your progress is exported", format!("Import {} on the other machine.", path.display()))
                }
                Err(error) => report("Your progress could not be exported", error.to_string()),
            })
        }
        CarryProgress::From(path) => Errand::new("Reading the progress", jobs.start_here(ReadTransfer(path)), Read),
    });
}

fn merge(event: On<Read>, mut progress: ResMut<Progress>, mut commands: Commands) {
    commands.trigger(match &event.0 {
        Ok(transfer) => {
            let gained = counted(progress.merge(transfer.clone()), "level");
            report("The progress is imported", format!("It added to {gained}. Nothing that you had is lost."))
        }
        Err(why) => report("That cannot be imported", format!("Nothing has changed: {why}.")),
    });
}
