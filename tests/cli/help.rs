//! The examples in `--help` are run, and do what they are shown for.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader};

use crate::run::{Folder, Ran, repository, run, signal};
use crate::terminal::Terminal;
use crate::tools::has;

/// For the first of these that a command holds: its exit status, and something that it prints.
const ENDINGS: [(&str, i32, &str); 22] = [
    ("verify", 0, "verified for the "),
    ("--proof", 0, "certified: "),
    ("check", 0, "Passed: "),
    ("replay energy", 0, "energy-a.txt: every engine agrees"),
    ("replay klingon", 0, "example classic: "),
    ("triage", 3, "crash-1: DOES NOT REPRODUCE as a crash of energy_solver"),
    ("--route", 0, "Possible\nroute: (0,0)"),
    ("--flags", 1, "-fsanitize=address,undefined`"),
    ("stress", 1, "WA (wrong answer)"),
    ("export energy", 0, "They reject all 25 planted bugs"),
    ("export letters", 0, "oj test"),
    ("--time-limit", 3, "unproven"),
    ("--min-energy", 0, "least energy: 73"),
    ("--certify", 0, "certified: "),
    ("solve energy", 0, "Impossible"),
    ("--start 0,0", 0, "17\nproven"),
    ("solve klingon", 0, "proven"),
    ("solve letters", 0, "4\nproven"),
    ("--output", 0, ""),
    (" > ", 0, ""),
    ("--solution", 0, "Possible: (0,1) -3->"),
    ("show energy", 0, "1"),
];

/// A folder with the files that the examples name. Its solvers are wrong, and its fuzzer's crash is not.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("mine.cpp", "#include <cstdio>\nint main() { std::puts(\"Possible\"); }");
    folder.write("mine.pl", "print 1").write("fuzz/artifacts/energy_solver/crash-1", [1, 2, 3]);
    for name in ["fast.cpp", "brute.cpp", "gen.py", "samples/1.in", "samples/1.out"] {
        folder.write(name, fs::read(repository("examples/pair_sum").join(name)).unwrap());
    }
    folder
}

/// Runs a command. Only the time that a `check` spends on generated cases is cut.
fn try_command(folder: &Folder, line: &str) {
    let line = line.trim();
    let arguments = line.strip_prefix("gridproof ").unwrap_or(line);
    folder.shell("rm -rf gridproof-findings");
    folder.write("gridproof-findings/energy-a.txt", "1, 2, {0,0,0,0,0}, 0, 0, 0, 1, 1");
    if arguments.starts_with("play") {
        let mut screen = Terminal::open(folder, arguments);
        screen.shows("Move with the arrows");
        screen.press("q").exits(0);
    } else if arguments.contains("--strength") {
        // It takes minutes, which only `.ci/release` has, so here Ctrl-C ends it.
        let mut child = folder.command(arguments).spawn().unwrap();
        BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
        signal(&child, "INT");
        Ran::from(child.wait_with_output().unwrap()).exits(3).says("Inconclusive");
        assert!(folder.path("report.xml").is_file());
    } else if !arguments.starts_with("stress") || ["c++", "python3", "perl"].into_iter().all(has) {
        let &(key, status, text) = ENDINGS.iter().find(|(key, ..)| line.contains(key)).expect(line);
        let brief = format!("{} --seconds 0.1", line.split(" --seconds").next().unwrap());
        folder.shell(if key == "check" { &brief } else { line }).exits(status).says(text);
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
    let mut tried = BTreeSet::new();
    for command in
        commands.chain(["", "solve energy", "solve klingon", "solve letters", "stress custom"])
    {
        let (folder, help) = (folder(), run(&format!("{command} --help")).exits(0).out);
        let summary = help.lines().next().unwrap().split(' ').take(4).collect::<Vec<_>>().join(" ");
        assert!(command.contains(' ') || overview.contains(&summary), "{command}: {summary}");
        let examples = help.lines().skip_while(|line| *line != "Examples:").skip(1);
        let examples: Vec<_> = examples.take_while(|line| !line.is_empty()).collect();
        assert!(!examples.is_empty(), "{command}");
        let new = examples.into_iter().filter(|line| tried.insert(line.to_string()));
        new.for_each(|line| try_command(&folder, line));
    }
}

#[test]
fn completions_offer_the_commands_that_users_have() {
    let script = run("completions bash").exits(0).says("--min-energy").out;
    assert!(!script.contains("supervise"));
}
