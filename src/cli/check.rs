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
            let mut table = Vec::new();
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
                        table.extend(is_one_of_many.then(|| table_row(case, &level, &analysis)));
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
            if table.len() > 1 {
                summary.extend(tabulate(table));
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

const HEADINGS: [&str; 6] = ["case", "size", "par", "deadline", "name", "ideas"];

fn table_row(case: usize, level: &Level, analysis: &Analysis) -> [String; 6] {
    let survey = analysis.survey.as_ref().ok();
    let or_dash = |number: Option<u32>| number.map_or("-".into(), |number| number.to_string());
    [
        case.to_string(),
        format!("{}x{}", level.size().width, level.size().height),
        or_dash(survey.map(|survey| survey.par)),
        or_dash(survey.and_then(|survey| survey.deadline.turn())),
        printable(&level.about.name).chars().take(30).collect(),
        analysis.ideas.map_or("-".into(), |ideas| format!("{} {}", ideas.depth(), ideas.names().join(" "))),
    ]
}

/// The rows in columns under their headings, after an empty line.
fn tabulate(mut rows: Vec<[String; 6]>) -> Vec<String> {
    rows.insert(0, HEADINGS.map(String::from));
    let widths: [usize; 5] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let [for_case, for_size, for_par, for_deadline, for_name] = widths;
    let line = |[case, size, par, deadline, name, ideas]: [String; 6]| {
        format!(
            "{case:>for_case$}  {size:>for_size$}  {par:>for_par$}  {deadline:>for_deadline$}  {name:for_name$}  {}",
            ideas.trim_end()
        )
    };
    [String::new()].into_iter().chain(rows.into_iter().map(line)).collect()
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
            let notes: Vec<_> = analysis
                .notes
                .iter()
                .map(|note| json!({ "kind": note.kind(), "message": note.to_string(), "cell": note.cell() }))
                .collect();
            json!({
                "file": file,
                "case": case,
                "name": level.about.name,
                "par": survey.map_or(-1, |survey| i64::from(survey.par)),
                "reason": analysis.survey.as_ref().err().map(ToString::to_string),
                "par_without_ghosts": analysis.par_without_ghosts.map_or(-1, i64::from),
                "meeting_cells": survey.map_or(0, |survey| survey.meeting_cells.len()),
                "walking_straight_wins": analysis.walking_straight_wins,
                "deadline": survey.and_then(|survey| survey.deadline.turn()),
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
