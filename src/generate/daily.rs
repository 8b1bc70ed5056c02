//! The puzzle of a day. A date's level must never change, so `tests.rs` pins a sample of them: a change to the
//! generator that alters one has to keep the old way for these requests.

use jiff::civil::{Date, Weekday};

use super::{Difficulty, Request};
use crate::level::{Level, Person, Size};
use crate::rules::Idea;
use crate::solver::{Cancel, Cancelled};

/// How many seeds each day has to itself. The work for one seldom runs out.
const SEEDS_A_DAY: u64 = 1000;

/// What a day of the week asks for, and that in a word or two. The boards are small, so that they are found soon.
fn request(day: Weekday) -> (Request, &'static str) {
    let sized = |width, height| Request { size: Size::new(width, height), ..Request::default() };
    let graded = |difficulty, width, height| Request { difficulty: Some(difficulty), ..sized(width, height) };
    let waking = [Idea::Wake, Idea::Waits(Person::M)].into_iter().collect();
    match day {
        Weekday::Monday => (graded(Difficulty::Easy, 13, 9), "easy"),
        Weekday::Tuesday => (graded(Difficulty::Medium, 13, 9), "medium"),
        Weekday::Wednesday => (Request { doors: true, ..graded(Difficulty::Medium, 13, 9) }, "a door"),
        Weekday::Thursday => (Request { needs: waking, ..sized(11, 9) }, "a sleeper"),
        Weekday::Friday => (graded(Difficulty::Hard, 15, 11), "hard"),
        Weekday::Saturday => (Request { doors: true, ..graded(Difficulty::Hard, 15, 11) }, "hard, with doors"),
        Weekday::Sunday => (graded(Difficulty::Expert, 9, 7), "expert"),
    }
}

/// What kind of puzzle a day has, in a word or two.
pub fn kind_of_day(date: Date) -> &'static str {
    request(date.weekday()).1
}

/// `Monday 4 January 2027`.
pub fn in_words(date: Date) -> String {
    date.strftime("%A %-d %B %Y").to_string()
}

pub fn level(date: Date, cancel: &Cancel) -> Result<Level, Cancelled> {
    let (mut request, kind) = request(date.weekday());
    request.seed = date.duration_since(Date::MIN).as_hours() as u64 / 24 * SEEDS_A_DAY;
    loop {
        if let Some(mut level) = request.generate(cancel)? {
            level.about.intro = format!("The puzzle of {}: {kind}.", in_words(date));
            return Ok(level);
        }
        request.seed += 1;
    }
}
