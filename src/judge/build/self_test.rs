//! Recognises the self-test that the contest's editor plugins add to a class: a `main` that runs the class on
//! built-in examples, and that must not be judged as a whole program.

use std::time::Duration;

use super::{BuildError, BuildJob, Program};
use crate::judge::process::ResourceLimits;
use crate::judge::process::{self, CommandLine, Invocation, Run, words};

/// The time limit of the trial run that gets no input. It is enough for any language's runtime to start. A run that
/// waits for input is ended by `ResourceLimits::backstop`, which is derived from this.
const TIME_TO_START: Duration = Duration::from_millis(500);
/// The markers that a plugin puts around the lines of its self-test. It submits the class without those lines.
const BEGIN: &str = "BEGIN CUT HERE";
const END: &str = "END CUT HERE";

/// Returns `source` as a plugin would submit it, with the lines from `BEGIN` to `END` made blank, so that the other
/// lines keep their numbers. `None` if nothing is cut.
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

/// Whether the `main` of `whole` is only a self-test, and not a program that solves its input. It is run on two
/// inputs with different answers, and counts as a real program if its answers differ. More is needed than a look at
/// one run, since a self-test too may print answers, and read a key press.
pub(super) fn is_one(job: &BuildJob<'_>, whole: &Program) -> Result<bool, BuildError> {
    let trials = job.options.class.expect("there are two forms only of a class").trials;
    let run =
        |command: &CommandLine, input: &str, limits: ResourceLimits| -> Result<Run, BuildError> {
            let run = process::run(
                Invocation::new(command.clone(), limits),
                input.as_bytes(),
                job.is_cancelled,
            )?;
            run.ok_or(BuildError::Stopped)
        };
    let is_answer =
        |word: &&str| trials.iter().any(|(_, answer)| word.eq_ignore_ascii_case(answer));
    let answers = |run: &Run| -> String {
        let output = String::from_utf8_lossy(&run.stdout);
        output.split(|c: char| !c.is_alphabetic()).filter(is_answer).collect()
    };

    let [first, second] = trials.map(|(input, _)| run(&whole.command, input, job.options.limits));
    let (first, second) = (first?, second?);
    if answers(&first) != answers(&second) {
        return Ok(false);
    }
    if !first.has_read_input || !is_answer(&String::from_utf8_lossy(&first.stdout).trim()) {
        return Ok(true);
    }
    // It read its input, and printed the same single answer both times. That is a real but wrong program, unless it
    // also prints an answer while its stdin stays open and empty.
    let starved = [words!["sh", "-c", r#"sleep 60 | "$@""#, "sh"], whole.command.clone()].concat();
    let limits = ResourceLimits { time: TIME_TO_START, ..job.options.limits };
    Ok(!answers(&run(&starved, "", limits)?).is_empty())
}
