//! From a source file to the command that runs it. No shell is involved.
//!
//! A source may be a whole program, or define the contest's class, or both. Its words cannot tell
//! which, so each form is built where it can be, and a run decides between them.

mod java;
mod job;
mod language;
mod native;
mod python;

use std::path::Path;

use anyhow::Context;

use self::job::{Forms, Job};
pub(crate) use self::job::{Program, Settings, Unbuilt};
pub(crate) use self::language::Language;
use super::process;
use crate::bench::runner::Cancelled;
use crate::text;

/// Builds in `folder`, which must outlive the program.
pub(crate) fn build(
    source: &Path,
    folder: &Path,
    settings: Settings<'_>,
    is_cancelled: Cancelled<'_>,
) -> Result<Program, Unbuilt> {
    let language = Language::of(source)?;
    let bytes = std::fs::File::open(source).and_then(text::read_bytes);
    let bytes = bytes.with_context(|| format!("cannot read {}", source.display()))?;
    let text = String::from_utf8_lossy(&bytes).into_owned();
    let class = settings.class.filter(|class| text.contains(class.name));
    // An absolute path cannot pass for a flag.
    let source = std::path::absolute(source).context("cannot find the current folder")?;
    let job = Job { source, text, folder, settings: Settings { class, ..settings }, is_cancelled };
    let forms = match language {
        Language::Cpp => native::cpp(&job),
        Language::C => native::c(&job),
        Language::Rust => native::rust(&job),
        Language::Python => python::build(&job),
        Language::Java => java::build(&job),
    };
    match forms? {
        Forms::One(program) => Ok(program),
        Forms::Both { whole, .. } if answers_its_input(&job, &whole)? => Ok(whole),
        Forms::Both { class, .. } => {
            let mut class = class.map_err(Unbuilt::Refused)?;
            class.description += ", not as a program";
            Ok(class)
        }
    }
}

/// Tells a whole program from a class's self-test, which may print answers and wait for a key too.
/// A whole program's answers change with its input, or else it reads that and prints an answer alone.
fn answers_its_input(job: &Job<'_>, whole: &Program) -> Result<bool, Unbuilt> {
    let trials = job.settings.class.expect("there are two forms only of a class").trials;
    let is_answer =
        |word: &&str| trials.iter().any(|(_, answer)| word.eq_ignore_ascii_case(answer));
    let mut answers: Vec<String> = Vec::new();
    for (input, _) in trials {
        let limits = job.settings.limits;
        let run = process::run(&whole.command, input.as_bytes(), limits, None, job.is_cancelled)?;
        let run = run.ok_or(Unbuilt::Stopped)?;
        let output = String::from_utf8_lossy(&run.stdout);
        if run.has_read_input && is_answer(&output.trim()) {
            return Ok(true);
        }
        answers.push(output.split(|c: char| !c.is_alphabetic()).filter(is_answer).collect());
    }
    Ok(answers[0] != answers[1])
}
