//! What the solver says of the draft: its faults, or else its par, its notes and its ideas, or the suggestions.

use bevy::prelude::*;

use super::controls::Edit;
use super::fields::Property;
use super::suggest::{Suggestions, ToggleSuggestions};
use super::{Editor, Findings};
use crate::analysis::Analysis;
use crate::analysis::suggest::Suggestion;
use crate::app::flow::Closing;
use crate::app::ui::{Element, Emphasis, art, button, column, row, text, type_style};
use crate::level::{Cell, Level, Person, Rule, Spot};
use crate::look::{Art, palette};
use crate::solver::Extent;
use crate::words::{capitalised, counted, quoted};

const MOST_REMARKS: usize = 20;

pub fn report(editor: &Editor, findings: &Findings, suggestions: &Suggestions) -> Element {
    let mut lines = match (&editor.level, findings.analysis()) {
        (Err(faults), _) => {
            let cell_of = |spot| if let Spot::Cell { row, col } = spot { Some(Cell::new(row, col)) } else { None };
            let faults = faults.iter().map(|fault| (format!("{}: {}", fault.message, fault.help), cell_of(fault.spot)));
            [text("Not a level yet.", type_style::SMALL)].into_iter().chain(remarks(faults.collect())).collect()
        }
        (Ok(_), _) if suggestions.are_wanted => {
            let standing = text(suggestions.describe(), type_style::CAPTION.muted());
            [standing].into_iter().chain((1..).zip(&suggestions.best).map(suggestion)).collect()
        }
        (Ok(_), None) => vec![text("Solving…", type_style::SMALL)],
        (Ok(level), Some(analysis)) => findings_of(level, analysis, findings.extents()),
    };
    let label = if suggestions.are_wanted { "Stop suggesting" } else { "Suggest" };
    lines.insert(0, button(label, ToggleSuggestions).chosen_if(suggestions.are_wanted).height(32.0));
    column(lines).gap(5.0).pad(10.0, 8.0).fill(palette::PANEL).radius(10.0)
}

fn findings_of(level: &Level, analysis: &Analysis, extents: Option<&[Extent; 2]>) -> Vec<Element> {
    let mut phrases = analysis.phrases();
    let deadline = analysis.survey.as_ref().ok().and_then(|survey| survey.deadline.turn());
    phrases.extend(deadline.map(|turn| format!("the deadline is turn {turn}")));
    for (person, extent) in Person::BOTH.into_iter().zip(extents.into_iter().flatten()) {
        let end = extent.caught_by.map_or_default(|turn| format!(", and is caught by turn {turn}"));
        phrases.push(format!("{} reaches {}{end}", level.letter(person), counted(extent.cells.len(), "cell")));
    }
    let sentences: Vec<_> = phrases.iter().map(|phrase| sentence(phrase)).collect();
    let mut lines = vec![text(sentences.join(" "), type_style::SMALL)];
    lines.extend(
        analysis.needs().map(|words| text(format!("Needs: {words}."), type_style::CAPTION.coloured(palette::GOLD))),
    );
    lines.extend(remarks(analysis.notes.iter().map(|note| (note.to_string(), note.cell())).collect()));
    lines
}

/// Faults or notes. One that is about a cell leads to it.
fn remarks(mut remarks: Vec<(String, Option<Cell>)>) -> impl Iterator<Item = Element> {
    if remarks.len() > MOST_REMARKS {
        let more = remarks.split_off(MOST_REMARKS).len();
        remarks.push((format!("and {more} more"), None));
    }
    remarks.into_iter().map(|(words, cell)| {
        let words = text(sentence(&words), type_style::CAPTION.coloured(palette::DANGER));
        match cell {
            Some(cell) => {
                row([words.grow()]).does(Closing::then(Edit::Show(cell))).emphasis(Emphasis::Quiet).radius(6.0)
            }
            None => words,
        }
    })
}

fn suggestion((number, suggestion): (usize, &Suggestion)) -> Element {
    let words = text(capitalised(&format!("{suggestion}.")), type_style::CAPTION).grow();
    let sign = column([badge(number), art(Art::Piece(suggestion.kind), 20.0)]).gap(2.0);
    row([sign, words]).does(Closing::then(Edit::Set(suggestion.cell, suggestion.kind))).radius(8.0).pad(4.0, 3.0)
}

/// A suggestion's number, as it is in the list and on the board.
pub fn badge(number: usize) -> Element {
    let number = text(number.to_string(), type_style::CAPTION.bold().coloured(palette::NIGHT)).one_line();
    row([number]).centred().size(20.0, 20.0).radius(10.0).fill(palette::GOLD)
}

/// A message for a terminal as a sentence, with the rules called what their fields are.
fn sentence(message: &str) -> String {
    let mut words = message.to_owned();
    for rule in Rule::ALL {
        words = words.replace(&format!("`{}`", rule.name()), Property::Rule(rule).label());
    }
    quoted(&words) + "."
}
