//! The first release's campaign, whose bookmarks say only where a level stood in it.

pub const TITLE: &str = "Campaign";

#[rustfmt::skip]
pub const NAMES: [&str; 48] = [
    "Hello", "Company", "Shut in", "Ladies first",
    "The short way", "Roundabout", "The walled garden", "Under their noses",
    "Next door", "Figure of eight", "Hairpin", "The staircase",
    "Back stairs", "The cellar", "Rings", "Round the house",
    "Turning her back", "The comb", "Two bridges", "Heart",
    "The belfry", "Long shelves", "Thread the needle", "The keep",
    "Pincers", "Three of them", "In step", "Her turn to run",
    "Slow creep", "Rooted", "Headlong", "Full house",
    "After you", "Before you", "Doorman", "Hold it",
    "In passing", "One good turn", "The far plate", "Relay",
    "Courtyard", "Partners", "Colonnade", "The runner",
    "Airlock", "The cell", "Small hours", "Daybreak",
];
