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
        Forms::Both { class, .. } => Ok(class),
    }
}

/// Tells a whole program from a class's self-test, which may wait for a key but gives no answer.
fn answers_its_input(job: &Job<'_>, whole: &Program) -> Result<bool, Unbuilt> {
    let class = job.settings.class.expect("there are two forms only of a class");
    let (input, limits) = (class.trial.as_bytes(), job.settings.limits);
    let run = process::run(&whole.command, input, limits, None, job.is_cancelled)?;
    let run = run.ok_or(Unbuilt::Stopped)?;
    let is_answer =
        |line: &str| class.answers.iter().any(|answer| line.trim().eq_ignore_ascii_case(answer));
    Ok(run.has_read_input && String::from_utf8_lossy(&run.stdout).lines().any(is_answer))
}
