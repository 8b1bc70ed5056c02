//! The settings, the rules and the keys.

use bevy::prelude::*;

use crate::app::action::Action;
use crate::app::input::{BINDINGS, Binding, Context, keys_of};
use crate::app::navigation::Dialog;
use crate::app::play::Play;
use crate::app::saves::Kept;
use crate::app::settings::{Amount, Room, Settings, Switch};
use crate::app::theme::{El, Style, art, button, column, dialog, fit, heading, row, spacer, text};
use crate::level::{Direction, Lock, Person};
use crate::look::{Art, Mood, palette};

fn footer(left: impl IntoIterator<Item = El>) -> El {
    row(left.into_iter().chain([spacer(), button("Back", Action::Back)])).pad(0.0, 2.0)
}

pub fn settings(world: &World) -> El {
    let settings = world.resource::<Kept<Settings>>();
    let label = |words: &str| text(words, 16.0, palette::TEXT).grow();
    let amount = |words, amount| {
        let value =
            row([text(format!("{}%", settings.percent(amount)), 16.0, palette::TEXT).one_line()]).centred().width(60.0);
        let has_room = amount != Amount::InterfaceScale || !world.resource::<Room>().is_least();
        let nudge = |sign, steps| {
            button(sign, Action::Adjust(amount, steps))
                .useful(settings.stepped(amount, steps) != settings.percent(amount) && (has_room || steps < 0))
        };
        let words = if has_room { words } else { "Interface scale (fills this window)" };
        row([label(words), nudge("−", -1), value, nudge("+", 1)])
    };
    let switch = |words, switch| {
        let is_on = settings.is_on(switch);
        row([
            label(words),
            button(if is_on { "On" } else { "Off" }, Action::Toggle(switch)).styled(Style::Chosen, is_on).width(156.0),
        ])
    };
    let rows = [
        Some(heading("Settings")),
        cfg!(has_sound).then(|| amount("Volume", Amount::Volume)),
        Some(amount("Animation speed", Amount::AnimationSpeed)),
        Some(amount("Interface scale", Amount::InterfaceScale)),
        Some(switch("Reduced motion", Switch::ReducedMotion)),
        Some(switch("Full screen", Switch::FullScreen)),
        Some(switch("Always say when a game is lost", Switch::AlwaysWarn)),
        Some(footer([button("Keys…", Action::Open(Dialog::Keys(Context::Play)))])),
    ];
    dialog(500.0, rows.into_iter().flatten())
}

pub fn rules(world: &World) -> El {
    let people = Person::BOTH.map(|person| Art::Person(person, Mood::Calm));
    let rules = [
        (people, "Bring M and G to the same cell. Each turn he takes up to 3 steps and she takes 1, in any order."),
        (
            [Art::GHOST, Art::Forecast],
            "Before each turn the ghosts spread 2 cells, straight through walls. Stripes mark where they will be next. Anyone they reach is caught.",
        ),
        (
            [Art::Reach(Person::M), Art::Fatal(Person::M)],
            "Dots are cells in reach. A cross can be passed, but whoever stops on it is caught. The turn ends when all steps are used, or when you end it.",
        ),
        (
            [Art::Piece(crate::level::Kind::Plate(Lock::Circle)), Art::Piece(crate::level::Kind::Door(Lock::Circle))],
            "A door is open while someone stands on a plate with its sign. It never traps anyone inside it, and ghosts ignore it.",
        ),
        (
            [Art::Star { earned: true }, Art::Heart],
            "Par is the earliest turn on which they can meet. Meeting earns a star, meeting at par two, and doing so with no hints three.",
        ),
    ];
    let rule = |(pictures, words): ([Art; 2], &str)| {
        row([row(pictures.map(|picture| art(picture, 40.0))).gap(2.0), text(words, 15.0, palette::TEXT).grow()])
            .gap(16.0)
    };
    let key = |action: Play| {
        let binding = Binding::of(&action.into());
        binding.and_then(|binding| keys_of(world, binding).into_iter().next()).unwrap_or("no key".into())
    };
    let [m, g] = Person::BOTH.map(|person| {
        [Direction::Up, Direction::Left, Direction::Down, Direction::Right]
            .map(|way| key(Play::Step(person, way)))
            .join(" ")
    });
    let [end, undo, hint] = [Play::EndTurn, Play::Undo, Play::Hint].map(key);
    let keys = format!("Keys: {m} step M, {g} step G, {end} ends the turn, {undo} undoes and {hint} hints.");
    let notes = [
        keys.as_str(),
        "Mouse: click a person to choose them and a cell to walk there. Drag to pan, and scroll to zoom.",
        "Gamepad: the pad steps, X switches person, A ends the turn, B undoes and Y hints.",
    ];
    let notes = column(notes.map(|note| text(note, 14.0, palette::MUTED))).gap(4.0).pad(0.0, 4.0);
    dialog(
        780.0,
        [heading("Rules and keys")]
            .into_iter()
            .chain(rules.map(rule))
            .chain([notes, footer([button("All keys…", Action::Open(Dialog::Keys(Context::Play)))])]),
    )
}

pub fn keys(world: &World, shown: Context) -> El {
    let pages = [
        ("Playing", Context::Play),
        ("Watching", Context::Watch),
        ("Editor", Context::Editor),
        ("Everywhere", Context::Board),
    ];
    let tabs = pages.map(|(name, page)| {
        button(name, Action::Swap(Dialog::Keys(page))).styled(Style::Chosen, page == shown).first(page == shown)
    });
    let is_shown = |context| context == shown || (context, shown) == (Context::Everywhere, Context::Board);
    let entries =
        BINDINGS.iter().enumerate().filter(|(_, binding)| is_shown(binding.context) && !binding.name.is_empty()).map(
            |(index, binding)| {
                let keys = keys_of(world, binding);
                let keys = fit(
                    &if keys.is_empty() { "none".into() } else { keys[..keys.len().min(2)].join(", ") },
                    13.0,
                    palette::GOLD,
                    false,
                    105.0,
                );
                row([text(binding.name, 14.0, palette::TEXT).one_line(), spacer(), keys])
                    .gap(2.0)
                    .does(Action::Open(Dialog::Rebind(index)))
                    .size(264.0, 32.0)
                    .pad(8.0, 0.0)
            },
        );
    let table = column(entries).gap(6.0).wrapping().height(9.0 * 38.0);
    let help = text("Choose a command to give it another key.", 14.0, palette::MUTED);
    dialog(
        860.0,
        [
            row([heading("Keys"), spacer()].into_iter().chain(tabs)),
            table,
            footer([button("Reset all keys", Action::ResetKeys), help]),
        ],
    )
}

pub fn rebind(binding: usize) -> El {
    dialog(
        440.0,
        [
            heading(BINDINGS[binding].name),
            text("Press its new key, or Esc to leave it as it is.", 15.0, palette::MUTED),
            footer([]),
        ],
    )
}
