//! What `stress` prints for a person.

use std::time::Duration;

use super::{Args, Reason, excerpt};
use crate::cli::output::{self, grouped};
use crate::judge::process::Limits;
use crate::judge::solver::{Costs, Judged};
use crate::judge::stress::custom::{Facts, Validity};
use crate::judge::stress::{Session, Shown};
use crate::judge::verdict::{Verdict, first_difference};
use crate::lock::lock;

/// The most bytes of an input that are shown if it is saved, and the most lines of a compiler's message.
const INPUT_BYTES: usize = 8_000;
const MESSAGE_LINES: usize = 60;

pub(super) const STOPPED: &str = "Inconclusive: it was stopped before the solver was built";

/// The report for a compiler's message.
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
        if let Some(Facts { distinct, has_naive, .. }) = custom {
            lines.extend(
                (*distinct > 0).then(|| {
                    format!("  distinct:  {} generated inputs", grouped(*distinct as u64))
                }),
            );
            lines.extend(
                (!has_naive)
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

fn found(args: &Args, session: &Session, shown: &Shown, reason: Reason) -> String {
    let (Session { solver, custom, .. }, saved) = (session, args.file_of(session));
    let judged @ Judged { verdict, input, run, .. } = &*shown.judged;
    let mut parts = vec![headline(session, shown)];
    parts.push(match saved {
        Some(_) if input.len() > INPUT_BYTES => {
            "Input: too long to show; see the file below".into()
        }
        _ => section("Input", &String::from_utf8_lossy(input)),
    });
    parts.extend(custom.as_ref().and_then(validity));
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
        answers(judged, solver.tolerance),
        format!("Cost:     {}", cost(solver.limits, run.cpu, run.wall, run.memory)),
        format!("Solver:   {}", solver.program.description),
    ];
    facts
        .extend((*verdict == Verdict::RuntimeError).then(|| format!("Ended by: {}", run.ending())));
    parts.push(facts.join("\n"));
    parts.extend(hint(args, session, judged));
    if custom.is_some() && may_be_another_answer(judged) {
        parts.push("If several answers are right, give --checker.".to_owned());
    }
    parts.extend(shown.warnings.iter().map(|warning| format!("Warning: {warning}.")));
    if *verdict != Verdict::Accepted && !run.stderr_end.is_empty() {
        parts.push(section("The end of its stderr", &run.stderr_end));
    }
    parts.extend(saved.map(|file| format!("Replay: {}", args.replay(file))));
    parts.join("\n\n")
}

fn headline(session: &Session, Shown { size, original_size, .. }: &Shown) -> String {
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

fn validity(Facts { valid_by, original, .. }: &Facts) -> Option<String> {
    Some(match ((*valid_by)?, original) {
        (Validity::Generator, _) => "The generator printed this input.".to_owned(),
        (Validity::Validator, _) => "The validator accepts this input.".to_owned(),
        (Validity::Inference, original) => {
            let own = original.as_ref().map(|file| {
                format!("\nThe generator's own failing input is {}", output::shell_path(file))
            });
            format!(
                "This input was edited, and is valid by inference: it keeps the counts, bounds and order that\n\
                 the unedited ones had. Check it against the statement, or give --validator.{}",
                own.unwrap_or_default()
            )
        }
    })
}

/// On one line each, unless one of them has several.
fn answers(Judged { expected, run, objection, .. }: &Judged, tolerance: Option<f64>) -> String {
    let difference = expected
        .as_deref()
        .filter(|_| objection.is_none())
        .and_then(|it| first_difference(it, &run.stdout, tolerance));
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

/// What the figures alone do not tell.
fn hint(
    args: &Args,
    session: &Session,
    Judged { verdict, expected, run, objection, .. }: &Judged,
) -> Option<String> {
    let (limits, tolerance) = (session.solver.limits, session.solver.tolerance);
    Some(match verdict {
        Verdict::TimeLimit if run.cpu <= limits.time => format!(
            "It was ended after {} s on the clock: it sleeps, or waits for something.\n\
             --time-limit S raises the limit.",
            limits.backstop().as_secs_f64()
        ),
        Verdict::TimeLimit => {
            format!("--time-limit S raises the limit. {}", args.speed_advice().unwrap_or_default())
                .trim_end()
                .to_owned()
        }
        Verdict::RuntimeError => run.stack_warning()?,
        Verdict::MemoryLimit if run.memory >> 20 < limits.megabytes => {
            "It asked for more memory than it could have, so the cost leaves that out.\n\
             --memory-limit MB raises the limit."
                .to_owned()
        }
        Verdict::MemoryLimit => "--memory-limit MB raises the limit.".to_owned(),
        Verdict::WrongAnswer if run.stdout.trim_ascii().is_empty() => format!(
            "It printed nothing{}. A solver reads stdin and prints its answer to stdout;\n\
             look for a file that it opens in their place, or for output that is never flushed.",
            if run.has_read_input { "" } else { ", and read no input" }
        ),
        Verdict::WrongAnswer => match objection.as_deref() {
            Some("") => "The checker rejects it.".to_owned(),
            Some(objection) => section("The checker rejects it", objection),
            None => excerpt::difference(expected.as_deref()?, &run.stdout, tolerance)?,
        },
        _ => return None,
    })
}

/// One word is seldom one answer among several, as a path or an order is.
fn may_be_another_answer(Judged { verdict, run, objection, .. }: &Judged) -> bool {
    let has_words = run.stdout.trim_ascii().iter().any(u8::is_ascii_whitespace);
    *verdict == Verdict::WrongAnswer && objection.is_none() && has_words
}

fn cost(limits: Limits, cpu: Duration, wall: Duration, memory: u64) -> String {
    let [cpu, limit, wall] = [cpu, limits.time, wall].map(|time| time.as_secs_f64());
    let (megabytes, most) = (memory >> 20, limits.megabytes);
    format!(
        "{cpu:.3} s of {limit} s on the CPU, {wall:.3} s on the clock, {megabytes} MB of {most}"
    )
}

fn section(heading: &str, body: &str) -> String {
    let lines: String =
        body.lines().map(|line| format!("\n  {line}").trim_end_matches(' ').to_owned()).collect();
    format!("{heading}:{lines}")
}
