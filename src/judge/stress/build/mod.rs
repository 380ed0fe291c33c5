//! From a source file to the command that runs it.
//!
//! A source may be a whole program, or define the contest's class, or both. Its words cannot tell
//! which, so each form is built where it can be, and a run decides between them.

mod java;
mod job;
mod language;
mod native;
mod python;
mod self_test;

use std::path::Path;

use anyhow::Context;

use self::job::{Forms, Job};
pub(crate) use self::job::{Program, Settings, Unbuilt};
pub(crate) use self::language::Language;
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
    match (build_form(&job, language), class.and_then(|_| self_test::submitted(&job.text))) {
        (Err(Unbuilt::Refused(_)), Some(text)) => build_submitted(job, text, language),
        (built, _) => built,
    }
}

/// A plugin's self-test may need a harness that only its author has.
fn build_submitted(job: Job<'_>, text: String, language: Language) -> Result<Program, Unbuilt> {
    let name = job.source.file_name().unwrap_or_default().to_string_lossy();
    let source = job.write(&format!("cut-{name}"), &text)?;
    let mut program = build_form(&Job { source, text, ..job }, language)?;
    program.description += ", without the lines from BEGIN CUT HERE to END CUT HERE";
    Ok(program)
}

/// Builds the form in which the source is to be judged.
fn build_form(job: &Job<'_>, language: Language) -> Result<Program, Unbuilt> {
    let forms = match language {
        Language::Cpp => native::cpp(job),
        Language::C => native::c(job),
        Language::Rust => native::rust(job),
        Language::Python => python::build(job),
        Language::Java => java::build(job),
    };
    match forms? {
        Forms::One(program) => Ok(program),
        Forms::Both { whole, .. } if !self_test::is_one(job, &whole)? => Ok(whole),
        Forms::Both { class, .. } => {
            let mut class = class.map_err(Unbuilt::Refused)?;
            class.description += ", not as a program";
            Ok(class)
        }
    }
}
