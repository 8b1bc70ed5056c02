//! `nightmaze check`.

use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;
use std::ffi::OsString;
use std::io::Write;

use serde_json::json;

use super::input::{Case, stdin_once};
use super::{Failure, Status};
use crate::analysis::{Analysis, Note, Shape, shape};
use crate::level::{Error, Level, Source, printable};
use crate::rules::Ideas;
use crate::solver::Cancel;
use crate::words::counted;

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
                    Ok((analysis, _)) if analysis.survey.is_ok() => Status::Done,
                    Ok(_) => Status::Lost,
                    Err(_) => Status::BadInput,
                });
                if self.json {
                    writeln!(out, "{}", as_json(&file, case, &checked))?;
                    continue;
                }
                let ideas = checked.as_ref().ok().and_then(|(analysis, _)| analysis.needs());
                let line = match checked {
                    Ok((analysis, level)) => {
                        for note in &analysis.notes {
                            writeln!(out, "{}", printable(&format!("note: {label}: {note}")))?;
                        }
                        summarise(&level, &analysis)
                    }
                    Err(error) => {
                        let errors = counted(error.problems.len(), "error");
                        out.flush()?;
                        super::report(&error.into());
                        if !is_one_of_many {
                            continue;
                        }
                        format!("{label}: {errors}")
                    }
                };
                summary.push(if is_one_of_many { format!("{case:>3}. {line}") } else { line });
                summary.extend(ideas.map(|words| format!("     needs: {words}")));
            }
            for line in summary {
                writeln!(out, "{}", printable(&line))?;
            }
        }
        Ok(())
    }
}

fn summarise(level: &Level, analysis: &Analysis) -> String {
    let mut phrases = analysis.phrases();
    if !analysis.notes.is_empty() {
        phrases.push(counted(analysis.notes.len(), "note"));
    }
    format!("{}: {}", level.about.name, phrases.join(", "))
}

/// The analysis, with a note if an earlier level in `shapes` is the same puzzle.
fn analyse(level: &Level, label: &str, shapes: &mut HashMap<Shape, String>) -> Analysis {
    let mut analysis = Cancel::never(|cancel| Analysis::of(level, cancel));
    match shapes.entry(shape(level)) {
        Slot::Occupied(first) => analysis.notes.push(Note::Repeats(first.get().clone())),
        Slot::Vacant(slot) => {
            slot.insert(label.into());
        }
    }
    analysis
}

fn as_json(file: &str, case: usize, checked: &Result<(Analysis, Level), Error>) -> serde_json::Value {
    match checked {
        Ok((analysis, level)) => {
            let survey = analysis.survey.as_ref().ok();
            let notes: Vec<_> =
                analysis.notes.iter().map(|note| json!({ "message": note.to_string(), "cell": note.cell() })).collect();
            json!({
                "file": file,
                "case": case,
                "name": level.about.name,
                "par": survey.map_or(-1, |survey| i64::from(survey.par)),
                "reason": analysis.survey.as_ref().err().map(ToString::to_string),
                "par_without_ghosts": analysis.par_without_ghosts.map_or(-1, i64::from),
                "meeting_cells": survey.map_or(0, |survey| survey.meeting_cells.len()),
                "walking_straight_wins": analysis.walking_straight_wins,
                "ideas": analysis.ideas.map(Ideas::names),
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
