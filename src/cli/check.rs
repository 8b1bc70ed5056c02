//! `nightmaze check`.

use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;
use std::ffi::OsString;
use std::io::Write;

use serde_json::json;

use super::input::{Case, stdin_once};
use super::{Failure, Status};
use crate::analysis::{Analysis, Note, Shape, counted, shape};
use crate::level::{Error, Level, Source, printable};
use crate::solver::Cancel;

#[derive(clap::Args)]
pub struct Args {
    /// Levels or packs
    #[arg(value_name = "LEVEL|PACK", required = true)]
    inputs: Vec<OsString>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    case: Case,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<Status, Failure> {
        stdin_once(&self.inputs)?;
        let mut status = Status::Done;
        let work = self.report(&mut status, out);
        status.after(work)
    }

    fn report(&self, status: &mut Status, out: &mut impl Write) -> Result<(), Failure> {
        let mut shapes = HashMap::new();
        for source in self.inputs.iter().map(|input| Source::from(&**input)) {
            let mut entries = self.case.entries(&source).peekable();
            let mut summary = Vec::new();
            while let Some((case, entry)) = entries.next() {
                let file = entry.file.as_ref().map_or_else(|| source.origin(), |file| file.display().to_string());
                let is_one_of_many = case > 1 || entries.peek().is_some();
                let label =
                    if entry.file.is_none() && is_one_of_many { format!("{file}, case {case}") } else { file.clone() };
                let checked = entry.level.map(|level| (analyse(&level, &label, &mut shapes), level));
                *status = (*status).max(match &checked {
                    Ok((analysis, _)) if analysis.verdict.is_ok() => Status::Done,
                    Ok(_) => Status::Lost,
                    Err(_) => Status::BadInput,
                });
                if self.json {
                    writeln!(out, "{}", as_json(&file, case, &checked))?;
                    continue;
                }
                let line = match checked {
                    Ok((analysis, level)) => {
                        for note in &analysis.notes {
                            writeln!(out, "{}", printable(&format!("note: {label}: {note}")))?;
                        }
                        let notes = (!analysis.notes.is_empty()).then(|| counted(analysis.notes.len(), "note"));
                        format!(
                            "{}: {}",
                            level.about.name,
                            analysis.phrases().into_iter().chain(notes).collect::<Vec<_>>().join(", ")
                        )
                    }
                    Err(error) => {
                        out.flush()?;
                        let line =
                            is_one_of_many.then(|| format!("{label}: {}", counted(error.problems.len(), "error")));
                        super::report(&error.into());
                        let Some(line) = line else { continue };
                        line
                    }
                };
                summary.push(if is_one_of_many { format!("{case:>3}. {line}") } else { line });
            }
            summary.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
        }
        Ok(())
    }
}

/// The analysis, with a note if an earlier level in `shapes` is the same puzzle.
fn analyse(level: &Level, label: &str, shapes: &mut HashMap<Shape, String>) -> Analysis {
    let mut analysis = Cancel::never(|cancel| Analysis::of(level, cancel));
    match shapes.entry(shape(level)) {
        Slot::Occupied(first) => analysis.notes.push(Note::Repeats(first.get().clone())),
        Slot::Vacant(slot) => _ = slot.insert(label.into()),
    }
    analysis
}

fn as_json(file: &str, case: usize, checked: &Result<(Analysis, Level), Error>) -> serde_json::Value {
    match checked {
        Ok((analysis, level)) => {
            let survey = analysis.verdict.as_ref().ok();
            let notes: Vec<_> =
                analysis.notes.iter().map(|note| json!({ "message": note.to_string(), "cell": note.cell() })).collect();
            json!({
                "file": file,
                "case": case,
                "name": level.about.name,
                "par": survey.map_or(-1, |survey| i64::from(survey.par)),
                "reason": analysis.verdict.as_ref().err().map(ToString::to_string),
                "par_without_ghosts": analysis.par_without_ghosts.map_or(-1, i64::from),
                "meeting_cells": survey.map_or(0, |survey| survey.meeting_cells.len()),
                "walking_straight_wins": analysis.walking_straight_wins,
                "notes": notes,
            })
        }
        Err(error) => {
            let problems = error.problems.iter().map(|problem| {
                let (line, column) = problem.place.as_ref().map(|place| (place.line, place.column)).unzip();
                json!({ "message": problem.message, "help": problem.help, "line": line, "column": column })
            });
            json!({ "file": file, "case": case, "errors": problems.collect::<Vec<_>>() })
        }
    }
}
