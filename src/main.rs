//! The `nightmaze` program.

#[cfg(not(browser))]
fn main() -> std::process::ExitCode {
    nightmaze::cli::main()
}

#[cfg(browser)]
fn main() {
    nightmaze::run_in_browser();
}
