//! The words, rules and sizes that are typed.

use bevy::prelude::*;

use super::Editor;
use crate::app::flow::Screen;
use crate::app::ui::{Field, FieldConfirmed, FieldEdited, Focus};
use crate::level::{Direction, Draft, Rule};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(type_into.run_if(in_state(Screen::Editor))).add_observer(confirm);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Name,
    Author,
    Intro,
    Rule(Rule),
    Width,
    Height,
}

impl Property {
    pub const WORDS: [Self; 3] = [Self::Name, Self::Author, Self::Intro];
    pub const NUMBERS: [Self; 5] =
        [Self::Rule(Rule::MSteps), Self::Rule(Rule::GSteps), Self::Rule(Rule::GhostSpread), Self::Width, Self::Height];

    pub fn label(self) -> &'static str {
        match self {
            Self::Name => "Name",
            Self::Author => "Author",
            Self::Intro => "Intro",
            Self::Rule(Rule::MSteps) => "M steps",
            Self::Rule(Rule::GSteps) => "G steps",
            Self::Rule(Rule::GhostSpread) => "Spread",
            Self::Width => "Width",
            Self::Height => "Height",
        }
    }

    pub fn field(self) -> Field {
        Field(self.label())
    }

    fn of(field: Field) -> Option<Self> {
        Self::WORDS.into_iter().chain(Self::NUMBERS).find(|property| property.field() == field)
    }

    fn value(self, draft: &Draft) -> String {
        match self {
            Self::Name => draft.about.name.clone(),
            Self::Author => draft.about.author.clone(),
            Self::Intro => draft.about.intro.clone(),
            Self::Rule(rule) => draft.rule(rule).to_string(),
            Self::Width => draft.size().width.to_string(),
            Self::Height => draft.size().height.to_string(),
        }
    }
}

impl Editor {
    /// What the property's field shows: what is being typed, which may not be a value yet, or else its value.
    pub(super) fn field_text(&self, property: Property) -> String {
        match &self.typing {
            Some((typed_in, text)) if *typed_in == property => text.clone(),
            _ => property.value(self.draft()),
        }
    }

    /// Makes what was typed into a field one step of undo.
    pub(super) fn finish_typing(&mut self) {
        let Some((property, text)) = self.typing.take() else { return };
        let size = self.draft().size();
        match (property, text.trim().parse::<u32>()) {
            (Property::Width, Ok(width)) => self.resize(Direction::Right, width as isize - size.width as isize),
            (Property::Height, Ok(height)) => self.resize(Direction::Down, height as isize - size.height as isize),
            _ => self.commit(),
        }
    }
}

fn type_into(event: On<FieldEdited>, mut editor: ResMut<Editor>) {
    let Some(property) = Property::of(event.field) else { return };
    if editor.typing.as_ref().is_some_and(|(typed_in, _)| *typed_in != property) {
        editor.finish_typing();
    }
    let text = &event.text;
    editor.change(|draft| match property {
        Property::Name => draft.about.name.clone_from(text),
        Property::Author => draft.about.author.clone_from(text),
        Property::Intro => draft.about.intro.clone_from(text),
        Property::Rule(rule) => {
            if let Ok(value) = text.trim().parse() {
                draft.rules.set(rule, value);
            }
        }
        // Typing 20 passes through 2, which would cut the map, so a size waits for the end.
        Property::Width | Property::Height => {}
    });
    editor.typing = Some((property, text.clone()));
}

fn confirm(event: On<FieldConfirmed>, mut focus: ResMut<Focus>) {
    if Property::of(event.0).is_some() {
        focus.clear();
    }
}

pub fn leave_field(focus: Res<Focus>, mut editor: ResMut<Editor>) {
    if editor.typing.as_ref().is_some_and(|(property, _)| Some(property.field()) != focus.field()) {
        editor.finish_typing();
    }
}
