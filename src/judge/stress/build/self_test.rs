//! Tells a class's self-test from a whole program. A self-test too may print answers, and read a key.

use std::time::Duration;

use super::job::{Job, Program, Unbuilt};
use crate::judge::stress::Limits;
use crate::judge::stress::process::{self, Run, Words, words};

/// Enough to start any language. A run that waits for input is ended by this limit's backstop.
const TIME_TO_START: Duration = Duration::from_millis(500);

pub(super) fn is_one(job: &Job<'_>, whole: &Program) -> Result<bool, Unbuilt> {
    let trials = job.settings.class.expect("there are two forms only of a class").trials;
    let run = |command: &Words, input: &str, limits: Limits| -> Result<Run, Unbuilt> {
        let run = process::run(command, input.as_bytes(), limits, None, job.is_cancelled)?;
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
