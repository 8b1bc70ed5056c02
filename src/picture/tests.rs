//! Exported pictures, decoded again.

use super::{Film, Format, Options, Subject, encode};
use crate::level::{Level, Person, Scenery, Size};
use crate::look::palette;
use crate::rules::{Haunting, Referee};
use crate::solver::Cancel;

/// The GIF's frames as they are seen, in RGBA, and their width.
fn frames(film: &mut Film) -> (Vec<Vec<[u8; 4]>>, usize) {
    let bytes = encode(film, Format::Gif, &Cancel::default(), |_, _| {}).unwrap();

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(&bytes[..]).unwrap();
    let width = usize::from(decoder.width());
    let (mut screen, mut frames) = (vec![[0; 4]; width * usize::from(decoder.height())], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        screen
            .iter_mut()
            .zip(frame.buffer.as_chunks::<4>().0)
            .filter(|(_, pixel)| pixel[3] > 0)
            .for_each(|(shown, pixel)| *shown = *pixel);
        frames.push(screen.clone());
    }
    (frames, width)
}

#[test]
fn every_frame_of_a_gif_has_the_people_on_their_cells() {
    let level: Level = "M...X....\n..X.X.X..\n..X...X.G".parse().unwrap();
    let moves = crate::solve(&level).unwrap().moves;
    let mut film =
        Film::new(&level, Scenery::default(), Subject::Solution, Options::default(), &Cancel::default()).unwrap();
    let (frames, width) = frames(&mut film);
    assert_eq!(frames.len(), moves.0.len() + 1);
    for (frame, position) in
        frames.iter().zip(Referee { level: &level, haunting: &Haunting::of(&level) }.positions(&moves))
    {
        for person in Person::BOTH {
            // A person's body is the only large patch of their colour.
            let is_theirs = |pixel: [u8; 4]| palette::person(person).iter().zip(pixel).all(|(a, b)| a.abs_diff(b) < 16);
            let body = |cell| {
                let (x, y) = film.centre(cell);
                (-18..18)
                    .flat_map(|dy| (-18..18).map(move |dx| (y + dy) as usize * width + (x + dx) as usize))
                    .filter(|&at| is_theirs(frame[at]))
                    .count()
            };
            let found: Vec<_> = level.size().cells().filter(|&cell| body(cell) > 30).collect();
            assert_eq!(found, [position.cells[person]], "{person} on turn {}", position.turn);
        }
    }
}

#[test]
fn a_long_game_is_sampled_and_ends_on_its_last_position() {
    let level: Level = format!("A{}B", ".".repeat(1000)).parse().unwrap();
    let mut film =
        Film::new(&level, Scenery::default(), Subject::Solution, Options::default(), &Cancel::default()).unwrap();
    let (frames, _) = frames(&mut film);
    assert_eq!(frames.len(), 150);
    let last = film.frame(1001);
    let error =
        |frame: &[[u8; 4]]| frame.as_flattened().iter().zip(last.data()).filter(|(a, b)| a.abs_diff(**b) > 40).count();
    assert!(error(&frames[149]) * 10 < error(&frames[148]));
}

#[test]
fn a_light_picture_is_all_greys_and_of_the_size_asked_for() {
    let wide: Level = format!("A{}B", ".".repeat(2000)).parse().unwrap();
    let full: Level = "M~1D.G\nS.X..Z".parse().unwrap();
    for size in [Options::SMALLEST, Size::new(1001, 333), Size::new(320, 1000)] {
        for (level, subject) in [(&wide, Subject::Solution), (&full, Subject::Search)] {
            let options = Options { size: Some(size), is_light: true, ..Options::default() };
            let frame = Film::new(level, Scenery::default(), subject, options, &Cancel::default()).unwrap().frame(1);
            assert_eq!((frame.width() as usize, frame.height() as usize), (size.width, size.height));
            let pixels = frame.data().as_chunks::<4>().0;
            assert!(pixels.iter().all(|&[red, green, blue, alpha]| red == green && green == blue && alpha == 255));
            assert!(pixels.iter().filter(|pixel| pixel[0] == 255).count() > pixels.len() / 4);
        }
    }
}

#[test]
fn a_gif_takes_the_time_that_its_speed_says() {
    let level: Level = format!("A{}B", ".".repeat(29)).parse().unwrap();
    for (speed, hundredths) in [(0.5, 6000), (7.0, 429), (300.0, 10)] {
        let options = Options { speed: Some(speed), size: Some(Options::SMALLEST), ..Options::default() };
        let mut film = Film::new(&level, Scenery::default(), Subject::Solution, options, &Cancel::default()).unwrap();
        let bytes = encode(&mut film, Format::Gif, &Cancel::default(), |_, _| {}).unwrap();
        let delays: Vec<_> =
            gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(|frame| frame.unwrap().delay).collect();
        assert_eq!(delays[..delays.len() - 1].iter().sum::<u16>(), hundredths);
    }
}
