//! What `stress` prints for a person.

use std::path::Path;
use std::time::Duration;

use super::{Args, ProblemCommand, Reason, excerpt, hints};
use crate::cli::output::{self, grouped, shell_path};
use crate::judge::process::ResourceLimits;
use crate::judge::solver::{Costs, Judged, Objection, Solver};
use crate::judge::stress::custom::{CustomResults, Guess, Validity};
use crate::judge::stress::{Session, ShownCase};
use crate::judge::verdict::Verdict;
use crate::lock::lock;

/// The largest saved input, in bytes, that is printed. For a larger one, the report only names its file.
const INPUT_BYTES: usize = 8_000;
/// The most lines of a compiler's message that are printed.
const MESSAGE_LINES: usize = 60;

pub(super) const STOPPED: &str = "Inconclusive: it was stopped before the solver was built";

/// Returns the report for a solver that did not compile: the verdict, and the start of the compiler's
/// `message`.
pub(super) fn refused(message: &str) -> String {
    let shown: Vec<&str> = message.lines().take(MESSAGE_LINES).collect();
    format!("{}\n{}", Verdict::CompileError, shown.join("\n"))
}

pub(super) fn report(args: &Args, session: &Session, reason: Reason) -> String {
    match &session.shown {
        Some(shown) => found(args, session, shown, reason),
        None => passed(args, session),
    }
}

fn passed(args: &Args, session @ Session { report, custom, .. }: &Session) -> String {
    let solver = &session.solver;
    let (mut lines, Costs { cpu, wall, memory, slow_once }) = (Vec::new(), *lock(&solver.costs));
    if session.cases() > 0 {
        let cases = grouped(session.cases());
        let verdict = if session.is_in_doubt() {
            "No failure".to_owned()
        } else {
            Verdict::Accepted.to_string()
        };
        let noun = if session.cases() == 1 { "case" } else { "cases" };
        lines.push(format!("{verdict} on {cases} {noun}, seed {}", report.seed));
        if let Some(CustomResults { distinct, lacks_answers, .. }) = custom {
            lines.extend(
                (*distinct > 0).then(|| {
                    format!("  distinct:  {} generated inputs", grouped(*distinct as u64))
                }),
            );
            lines.extend(
                lacks_answers
                    .then(|| "  answers:   not compared, since there is no --naive".to_owned()),
            );
        }
        lines.push(output::tally("by shape: ", &report.total().shapes));
        lines.push(format!("  at worst:  {}", cost(solver.limits, cpu, wall, memory)));
        lines.push(format!("  solver:    {}", solver.program.description));
    }
    if slow_once > 0 {
        lines.push(format!("Warning: {slow_once} of the cases got TLE once, which did not repeat"));
    }
    lines.extend(session.gaps().iter().map(|gap| format!("Inconclusive: {gap}")));
    let doubtful = custom.as_ref().and_then(|facts| facts.doubtful_failure.as_deref());
    lines.extend(doubtful.map(|file| format!("Replay: {}", args.replay(file))));
    lines.join("\n")
}

fn found(args: &Args, session: &Session, shown: &ShownCase, reason: Reason) -> String {
    let (Session { solver, custom, .. }, saved) = (session, args.file_of(session));
    let judged @ Judged { verdict, input, run, .. } = &*shown.judged;
    let mut parts = vec![headline(session, shown), input_section("Input", input, saved)];
    parts.extend(custom.as_ref().and_then(|facts| provenance(facts, saved)));
    if input.windows(2).any(|pair| pair == b"\r\n") {
        parts.push(
            "Its lines end in CRLF, so a line that is read whole has a `\\r` at its end."
                .to_owned(),
        );
    }
    parts.extend(
        reason.as_deref().map(|reason| section("Why the expected answer is right", reason)),
    );

    let mut facts = vec![
        answers(judged, solver),
        format!("Cost:     {}", cost(solver.limits, run.cpu, run.wall, run.memory)),
        format!("Solver:   {}", solver.program.description),
    ];
    facts
        .extend((*verdict == Verdict::RuntimeError).then(|| format!("Ended by: {}", run.ending())));
    parts.push(facts.join("\n"));
    parts.extend(hints::all(args, session, judged));
    parts.extend(shown.warnings.iter().map(|warning| format!("Warning: {warning}.")));
    if *verdict != Verdict::Accepted && !run.stderr_end.is_empty() {
        parts.push(section("The end of its stderr", &run.stderr_end));
    }
    parts.extend(replay(args, session).map(|command| format!("Replay: {command}")));
    parts.extend(
        custom.as_ref().and_then(|it| it.guess.as_ref()).map(|it| guess_section(it, solver)),
    );
    parts.join("\n\n")
}

/// Returns the command that reruns the reported case, or `None` if the case is in no file. A failing sample is
/// rerun with `--samples` and its whole folder, since its expected answer is there.
fn replay(args: &Args, session: &Session) -> Option<String> {
    match (&args.problem, &session.custom) {
        (ProblemCommand::Custom(flags), Some(CustomResults { is_sample: true, .. })) => {
            Some(args.command_with(&format!("--samples {}", shell_path(flags.samples.as_deref()?))))
        }
        _ => Some(args.replay(args.file_of(session)?)),
    }
}

fn input_section(heading: &str, input: &[u8], file: Option<&Path>) -> String {
    match file {
        Some(file) if input.len() > INPUT_BYTES => {
            format!("{heading}: too long to show; see {}", shell_path(file))
        }
        _ => section(heading, &String::from_utf8_lossy(input)),
    }
}

fn guess_section(Guess { judged, words, file }: &Guess, solver: &Solver) -> String {
    let heading = format!("A guess of {} words, on which it fails too", grouped(*words as u64));
    let saved = file
        .as_deref()
        .map(|file| format!("\nIt is saved as {}, which no later run tries.", shell_path(file)));
    format!(
        "{}\n\n{}\n\nA guess is an edit of the text, and may break a rule of the problem: check it against the \
         statement.{}",
        input_section(&heading, &judged.input, file.as_deref()),
        answers(judged, solver),
        saved.unwrap_or_default()
    )
}

fn headline(session: &Session, ShownCase { size, original_size, .. }: &ShownCase) -> String {
    let (verdict, seed) = (session.verdict(), session.report.seed);
    let unit = if session.custom.is_some() { "words" } else { "cells" };
    let which = if verdict == Verdict::Accepted { "; the slowest of" } else { " on case" };
    let mut headline = format!("{verdict}{which} {}, seed {seed}", grouped(session.cases()));
    if size < original_size {
        let [from, to] = [original_size, size].map(|&size| grouped(size as u64));
        headline += &format!("; shrunk from {from} {unit} to {to}");
    }
    headline
}

/// Returns a sentence that says why the reported input is valid: it is a sample, the generator printed it, or
/// the validator accepts it. `None` if none of those is known.
fn provenance(facts: &CustomResults, file: Option<&Path>) -> Option<String> {
    Some(match facts.valid_by {
        _ if facts.is_sample => format!("This is the sample {}.", shell_path(file?)),
        Some(Validity::Generator) => "The generator printed this input.".to_owned(),
        Some(Validity::Validator) => "The validator accepts this input.".to_owned(),
        None => return None,
    })
}

/// Formats the expected output and the actual one, on one line each unless either has several lines. For an
/// interactive problem, returns the dialogue with the interactor instead.
fn answers(
    Judged { expected, run, objection, transcript, .. }: &Judged,
    solver: &Solver,
) -> String {
    if let Some(transcript) = transcript {
        return format!("Dialogue:\n{transcript}");
    }
    let difference = expected
        .as_deref()
        .filter(|_| !matches!(objection, Some(Objection::Checker(_))))
        .and_then(|it| solver.leniency.first_difference(it, &run.stdout));
    let has_lines =
        expected.iter().chain([&run.stdout]).any(|output| output.trim_ascii().contains(&b'\n'));
    let shown = |heading: &str, output: Option<&[u8]>| match output {
        None => format!("{heading:10}(not known)"),
        Some(output) if output.trim_ascii().is_empty() => format!("{heading:10}(nothing)"),
        Some(output) if has_lines => format!("{heading}\n{}", excerpt::lines(output, difference)),
        Some(output) => format!("{heading:10}{}", excerpt::of(output)),
    };
    format!("{}\n{}", shown("Expected:", expected.as_deref()), shown("Actual:", Some(&run.stdout)))
}

fn cost(limits: ResourceLimits, cpu: Duration, wall: Duration, memory: u64) -> String {
    let [cpu, limit, wall] = [cpu, limits.time, wall].map(|time| time.as_secs_f64());
    let (megabytes, most) = (memory >> 20, limits.megabytes);
    format!(
        "{cpu:.3} s of {limit} s on the CPU, {wall:.3} s on the clock, {megabytes} MB of {most}"
    )
}

pub(super) fn section(heading: &str, body: &str) -> String {
    let lines: String =
        body.lines().map(|line| format!("\n  {line}").trim_end_matches(' ').to_owned()).collect();
    format!("{heading}:{lines}")
}
