//! Runs the examples in the manual.
//!
//! A `ron` or `text` block right after a line that ends in ``` `NAME`: ``` is a file. In a `console`
//! block, each `$ nightmaze` line is run, and must print the lines under it.

use std::fs;
use std::path::Path;

use crate::run;

fn follow(page: &str) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap().replace("\r\n", "\n");
    let (parts, mut commands): (Vec<_>, _) = (text.split("```").collect(), 0);
    for pair in parts.as_chunks::<2>().0 {
        let (language, block) = pair[1].split_once('\n').unwrap();
        if let (Some(before), "ron" | "text") = (pair[0].trim_end().strip_suffix("`:"), language) {
            let path = folder.path().join(before.rsplit('`').next().unwrap());
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, block).unwrap();
        }
        for example in block.split("$ nightmaze ").skip(1).filter(|_| language == "console") {
            let (line, expected) = example.split_once('\n').unwrap();
            let (line, target) = line.split_once(" > ").map_or((line, None), |(line, target)| (line, Some(target)));
            let words = line
                .split('\'')
                .enumerate()
                .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() });
            let mut ran = run(folder.path(), &words.collect::<Vec<_>>(), "");
            target
                .into_iter()
                .for_each(|target| fs::write(folder.path().join(target), std::mem::take(&mut ran.out)).unwrap());
            assert_eq!((ran.err + &ran.out).replace('\\', "/"), expected, "{page}: {line}");
            commands += 1;
        }
    }
    commands
}

#[test]
fn the_examples_do_what_they_show() {
    for (page, least) in [("docs/authoring.md", 5), ("docs/commands.md", 5), ("docs/replays.md", 3)] {
        assert!(follow(page) >= least, "{page} has too few examples");
    }
}
