//! The solver's benchmarks: search only, with the level already in memory. `docs/performance.md` has the results.

mod maps;
mod rivals;

use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use maps::{FAMILIES, Map};
use nightmaze::{Difficulty, Level, Request, Size, generate, ideas, par, solve};
use rivals::{Maze, Meeting};

type Rival = fn(&Maze) -> Option<u32>;

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400))
        .configure_from_args();
    mazes(&mut criterion);
    against_queues(&mut criterion);
    meetings(&mut criterion);
    scaling(&mut criterion);
    doors(&mut criterion);
    sleepers(&mut criterion);
    criterion.final_summary();
}

fn time<T>(criterion: &mut Criterion, group: &str, name: &str, mut work: impl FnMut() -> T) {
    criterion
        .benchmark_group(group)
        .sampling_mode(SamplingMode::Flat)
        .bench_function(name, |bencher| bencher.iter(&mut work));
}

fn mazes(criterion: &mut Criterion) {
    let large = FAMILIES
        .iter()
        .chain(&["islands"])
        .map(|&family| (family, Map::new(family, 2001, 1).with(b'A', 0.1, 0.12).with(b'B', 0.88, 0.9)));
    for (family, map) in
        large.chain([("snake", Map::new("snake", 1003, 1).with(b'A', 0.0, 0.0).with(b'B', 0.9985, 0.5))])
    {
        let (level, maze, group) = (map.level(), Maze::new(&map), format!("maze/{family}"));
        assert!(par(&level).is_some(), "{family} has a route");
        time(criterion, &group, "nightmaze", || par(&level));
        let rivals: [(&str, Rival); 4] = [
            ("queue", Maze::queue::<true>),
            ("branchless-queue", Maze::queue::<false>),
            ("bfs", Maze::pathfinding_bfs),
            ("astar", Maze::pathfinding_astar),
        ];
        for (name, rival) in rivals {
            assert_eq!(rival(&maze), par(&level), "{name} on {family}");
            time(criterion, &group, name, || rival(&maze));
        }
    }
}

/// Twenty boards of each family, with the ghosts in a corner and with them anywhere.
fn against_queues(criterion: &mut Criterion) {
    for family in FAMILIES.into_iter().chain(["islands"]) {
        for (ghosts, place) in [("corner", Map::for_meeting as fn(Map) -> Map), ("anywhere", Map::for_any_meeting)] {
            let maps: Vec<_> = (1..=20).map(|seed| place(Map::new(family, 800, seed))).collect();
            let (levels, rivals): (Vec<_>, Vec<_>) = maps.iter().map(|map| (map.level(), Meeting::new(map))).unzip();
            let ours = || levels.iter().map(par).collect::<Vec<_>>();
            let theirs = || rivals.iter().map(Meeting::queues).collect::<Vec<_>>();
            assert_eq!(ours(), theirs(), "{family}");
            let group = format!("meeting/{ghosts}/{family}");
            time(criterion, &group, "nightmaze", ours);
            time(criterion, &group, "queues", theirs);
        }
    }
}

fn meetings(criterion: &mut Criterion) {
    for family in FAMILIES.into_iter().chain(["islands"]) {
        for seed in 1..=3 {
            let level = Map::new(family, 800, seed).for_meeting().level();
            time(criterion, "moves-800", &format!("{family}-{seed}"), || solve(&level));
        }
    }
    for family in ["snake", "perfect"] {
        let level = Map::new(family, 800, 1).with(b'M', 0.0, 0.0).with(b'G', 0.997, 0.9).level();
        time(criterion, "moves-800", &format!("{family}-no-ghosts"), || solve(&level));
    }
    for family in ["open", "scatter", "braid"] {
        let map = Map::new(family, 21, 1).with(b'Z', 0.05, 0.05).with(b'M', 0.3, 0.6).with(b'G', 0.65, 0.85);
        let level: Level = map.rows().take(15).collect::<Vec<_>>().join("\n").parse().expect("the map is a level");
        time(criterion, "par-21x15", family, || par(&level));
    }
}

fn scaling(criterion: &mut Criterion) {
    for family in FAMILIES {
        for (side, count) in [(800, 80), (8000, 8)] {
            // How much of a board a search covers varies a lot, so each size has several.
            let level = |seed| Map::new(family, side, seed).with(b'A', 0.1, 0.12).with(b'B', 0.88, 0.9).level();
            let levels: Vec<_> = (1..=count).map(level).collect();
            time(criterion, "size", &format!("{family}-{count}x{side}"), || levels.iter().filter_map(par).count());
        }
    }
    for family in ["scatter", "rooms", "braid"] {
        // The crowd fills the corner behind the two ghosts, so the haunting that the people see is nearly the same.
        let two = Map::new(family, 800, 1)
            .with(b'M', 0.3, 0.8)
            .with(b'G', 0.85, 0.5)
            .with(b'Z', 0.1245, 0.1245)
            .with(b'Z', 0.0, 0.0);
        let mut crowd = two.clone();
        (0..10_000).for_each(|ghost| crowd.cells[ghost / 100 * 800 + ghost % 100] = b'Z');
        let (two, crowd) = (two.level(), crowd.level());
        assert_eq!(par(&two), par(&crowd));
        time(criterion, "ghosts", &format!("{family}-2"), || par(&two));
        time(criterion, "ghosts", &format!("{family}-10000"), || par(&crowd));
    }
}

/// The worst case for doors: two open halves, so that nearly every pair of cells is tried.
fn doors(criterion: &mut Criterion) {
    for (width, height) in [(31, 21), (64, 64)] {
        for (m_steps, g_steps) in [(3, 1), (3, 3)] {
            for (name, plate) in [("apart", "#1"), ("far", "1.")] {
                let half = ".".repeat(width / 2 - 1);
                let mut rows = vec![format!("{half}.#{}", ".".repeat(width - width / 2 - 1)); height];
                rows[0].replace_range(width / 2 - 1..width / 2 + 2, "MDG");
                rows[height - 2].replace_range(width - 1.., &plate[..1]);
                rows[height - 1].replace_range(width - 2.., plate);
                let text = format!("Level(rules: (m_steps: {m_steps}, g_steps: {g_steps}), map: {rows:?})");
                let level: Level = text.parse().expect("the map is a level");
                time(criterion, "doors", &format!("{width}x{height}-{m_steps}+{g_steps}-{name}"), || solve(&level));
            }
        }
    }
}

/// A generated level, and open ground where lines of creaky boards wake three sleepers on any mix of turns.
fn sleepers(criterion: &mut Criterion) {
    let request = Request { difficulty: Some(Difficulty::Expert), size: Size::new(15, 11), ..Request::default() };
    let mut levels = vec![("expert-15x11".to_owned(), generate(request).expect("this seed has a level"))];
    for (width, height) in [(15, 11), (32, 32)] {
        for (m_steps, g_steps) in [(3, 1), (3, 3), (1, 1)] {
            for (name, gap) in [("apart", 'X'), ("far", '.')] {
                let letter = |row: usize, col: usize| match (row, col) {
                    _ if (row, col) == (height - 1, width / 2) => gap,
                    (0, 0) => 'S',
                    (0, _) if col == width - 1 || col == width / 2 => 'S',
                    _ if (row, col) == (height / 3, width / 4) => 'M',
                    _ if (row, col) == (height / 3, 3 * width / 4) => 'G',
                    _ if col == width / 2 => 'X',
                    _ if row == height / 2 || col == width / 4 + 1 || col == 3 * width / 4 - 1 => '~',
                    _ => '.',
                };
                let rows: Vec<String> =
                    (0..height).map(|row| (0..width).map(|col| letter(row, col)).collect()).collect();
                let text =
                    format!("Level(rules: (m_steps: {m_steps}, g_steps: {g_steps}, ghost_spread: 1), map: {rows:?})");
                levels.push((
                    format!("{width}x{height}-{m_steps}+{g_steps}-{name}"),
                    text.parse().expect("the map is a level"),
                ));
            }
        }
    }
    for (name, level) in &levels {
        time(criterion, "sleepers", name, || solve(level));
        time(criterion, "ideas", name, || ideas(level));
    }
}
