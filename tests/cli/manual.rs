//! The README's commands, and the examples in `--help`, work as they are written.

use std::fs;

use crate::run::{Folder, repository, run};

/// A folder with the files that the examples name.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("mine.cpp", "#include <cstdio>\nint main() { std::puts(\"Possible\"); }");
    fs::create_dir(folder.path("docs")).unwrap();
    folder
}

/// Runs a command, unless it takes long, needs a terminal or needs a file of the user's. The flags
/// of those are still checked, by adding `--help`.
fn try_command(folder: &Folder, line: &str) {
    let line = line.split(" #").next().unwrap();
    let is_heavy =
        ["gridproof check", "play", "*", "--slowest", " -- ", "export energy", "custom", "--flags"]
            .iter()
            .any(|word| line.contains(word));
    if is_heavy {
        folder.shell(&format!("{} --help", line.split(" -- ").next().unwrap())).exits(0);
    } else {
        let status = [("mine.cpp", 1), ("--time-limit", 3)]
            .into_iter()
            .find(|(word, _)| line.contains(word));
        folder.shell(line).exits(status.map_or(0, |(_, status)| status));
    }
}

#[test]
fn the_readme_commands_work_and_make_its_pictures() {
    let pages =
        ["README.md", "docs/play.md"].map(|page| fs::read_to_string(repository(page)).unwrap());
    let folder = folder();
    let readme = pages
        .concat()
        .replace("cargo run --release --", "gridproof")
        .replace("cargo run --", "gridproof");
    let commands: Vec<_> = readme.lines().filter(|line| line.starts_with("gridproof ")).collect();
    assert!(commands.len() >= 8);
    commands.iter().for_each(|line| try_command(&folder, line));
    assert_eq!(folder.list("docs"), ["energy.svg", "klingon.svg"]);
    for picture in ["docs/energy.svg", "docs/klingon.svg"] {
        let [made, kept] =
            [folder.path(picture), repository(picture)].map(|path| fs::read(path).unwrap());
        assert!(made == kept, "{picture} is out of date; docs/play.md has its command");
    }
}

#[test]
fn every_help_page_has_examples_that_work() {
    let overview = run("--help").exits(0).out;
    let listed = overview
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands = commands.filter(|&command| !["", "help"].contains(&command));
    for command in commands.chain(["", "solve energy", "solve klingon", "solve letters"]) {
        let (folder, help) = (folder(), run(&format!("{command} --help")).exits(0).out);
        let examples = help.lines().skip_while(|line| *line != "Examples:").skip(1);
        let examples: Vec<_> = examples.take_while(|line| !line.is_empty()).collect();
        assert!(!examples.is_empty(), "{command}");
        examples.iter().for_each(|line| try_command(&folder, line));
    }
}

#[test]
fn completions_offer_the_commands_that_users_have() {
    let script = run("completions bash").exits(0).says("--min-energy").out;
    assert!(!script.contains("supervise"));
}
