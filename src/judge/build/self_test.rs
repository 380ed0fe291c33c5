//! The self-test that the contest's editor plugins add to a class.

use std::time::Duration;

use super::{Job, Program, Unbuilt};
use crate::judge::process::Limits;
use crate::judge::process::{self, Call, Run, Words, words};

/// Enough to start any language. A run that waits for input is ended by this limit's backstop.
const TIME_TO_START: Duration = Duration::from_millis(500);
/// A plugin marks the lines of its self-test, and submits the class without them.
const BEGIN: &str = "BEGIN CUT HERE";
const END: &str = "END CUT HERE";

/// The source as it is submitted, if any of it is cut. Its other lines keep their numbers.
pub(super) fn submitted(source: &str) -> Option<String> {
    let mut lines: Vec<&str> = source.lines().collect();
    let (mut begin, mut is_cut) = (None, false);
    for (index, line) in source.lines().enumerate() {
        if line.trim_matches(['/', '*', '#', ' ', '\t', '\u{FEFF}']) == BEGIN {
            begin.get_or_insert(index);
        } else if line.contains(END)
            && let Some(begin) = begin.take()
        {
            lines[begin..=index].fill("");
            is_cut = true;
        }
    }
    is_cut.then(|| lines.join("\n") + "\n")
}

/// Tells a self-test from a whole program. It too may print answers, and read a key.
pub(super) fn is_one(job: &Job<'_>, whole: &Program) -> Result<bool, Unbuilt> {
    let trials = job.settings.class.expect("there are two forms only of a class").trials;
    let run = |command: &Words, input: &str, limits: Limits| -> Result<Run, Unbuilt> {
        let run =
            process::run(Call::new(command.clone(), limits), input.as_bytes(), job.is_cancelled)?;
        run.ok_or(Unbuilt::Stopped)
    };
    let is_answer =
        |word: &&str| trials.iter().any(|(_, answer)| word.eq_ignore_ascii_case(answer));
    let answers = |run: &Run| -> String {
        let output = String::from_utf8_lossy(&run.stdout);
        output.split(|c: char| !c.is_alphabetic()).filter(is_answer).collect()
    };

    let [first, second] = trials.map(|(input, _)| run(&whole.command, input, job.settings.limits));
    let (first, second) = (first?, second?);
    if answers(&first) != answers(&second) {
        return Ok(false);
    }
    if !first.has_read_input || !is_answer(&String::from_utf8_lossy(&first.stdout).trim()) {
        return Ok(true);
    }
    // It is a wrong program, unless it gives its one answer before it has been given anything.
    let starved = [words!["sh", "-c", r#"sleep 60 | "$@""#, "sh"], whole.command.clone()].concat();
    let limits = Limits { time: TIME_TO_START, ..job.settings.limits };
    Ok(!answers(&run(&starved, "", limits)?).is_empty())
}
