//! What a report adds to a verdict: its likely cause, and the flag that would change it.

use super::text::section;
use super::{Args, excerpt};
use crate::judge::process::FileNames;
use crate::judge::process::dialogue::DEADLOCK_TIME;
use crate::judge::solver::{Judged, Objection, Solver};
use crate::judge::stress::Session;
use crate::judge::verdict::Verdict;

/// Returns the hints for the run `judged`, one paragraph each: the likely cause of its verdict, and for `stress
/// custom` a flag under which its output might be accepted.
pub(super) fn all(args: &Args, session: &Session, judged: &Judged) -> Vec<String> {
    let flag = session.custom.as_ref().and_then(|_| leniency(&session.solver, judged));
    cause(args, &session.solver, judged).into_iter().chain(flag.map(str::to_owned)).collect()
}

/// Returns the likely cause of the verdict or a remedy for it, such as a deadlock behind a TLE. `None` if there
/// is nothing to add to the verdict and the measured time and memory.
fn cause(
    args: &Args,
    solver: &Solver,
    judged @ Judged { verdict, run, .. }: &Judged,
) -> Option<String> {
    Some(match verdict {
        Verdict::TimeLimit if judged.is_deadlock => format!(
            "This is a deadlock: the solution and the interactor each waited {} s for the other.\n\
             Look for output that is not flushed, or for a read too many.",
            DEADLOCK_TIME.as_secs()
        ),
        Verdict::TimeLimit if run.has_overslept && solver.interactor.is_some() => {
            "It went on waiting after the interactor had ended.".to_owned()
        }
        Verdict::TimeLimit if run.has_overslept => format!(
            "It was ended after {} s on the clock: it sleeps, or waits for something.\n\
             --time-limit S raises the limit.",
            solver.limits.backstop().as_secs_f64()
        ),
        Verdict::TimeLimit => {
            format!("--time-limit S raises the limit. {}", args.speed_advice().unwrap_or_default())
                .trim_end()
                .to_owned()
        }
        Verdict::RuntimeError => run.stack_warning().or_else(|| {
            let FileNames { input, output } =
                solver.streams.files().filter(|_| run.stdout.is_empty())?;
            Some(format!(
                "With --files its stdin is empty. It must read {input}, and write {output}."
            ))
        })?,
        Verdict::MemoryLimit if run.memory >> 20 < solver.limits.megabytes => {
            "It asked for more memory than it could have, so the cost leaves that out.\n\
             --memory-limit MB raises the limit."
                .to_owned()
        }
        Verdict::MemoryLimit => "--memory-limit MB raises the limit.".to_owned(),
        Verdict::WrongAnswer => wrongness(solver, judged)?,
        _ => return None,
    })
}

fn wrongness(solver: &Solver, Judged { expected, run, objection, .. }: &Judged) -> Option<String> {
    let rejection = |program: &str, words: &str| match words {
        "" => format!("The {program} rejects it."),
        _ => section(&format!("The {program} rejects it"), words),
    };
    let is_silent = run.stdout.trim_ascii().is_empty() && solver.interactor.is_none();
    Some(match (objection.as_ref()?, solver.streams.files()) {
        (_, Some(names)) if is_silent => {
            format!(
                "It wrote nothing to {}. With --files, its stdin is empty and its stdout is ignored.",
                names.output
            )
        }
        _ if is_silent => format!(
            "It printed nothing{}. A solver reads stdin and prints its answer to stdout;\n\
             look for a file that it opens in their place, or for output that is never flushed.",
            if run.has_read_input { "" } else { ", and read no input" }
        ),
        (Objection::Checker(words), _) => rejection("checker", words),
        (Objection::Interactor(words), _) => rejection("interactor", words),
        (Objection::Difference, _) => {
            excerpt::difference(expected.as_deref()?, &run.stdout, solver.leniency)?
        }
    })
}

/// For an output that differs from the expected one, suggests a flag of `stress custom` under which it might be
/// accepted: `--ignore-case` or `--checker`.
fn leniency(
    solver: &Solver,
    Judged { expected, run, objection, .. }: &Judged,
) -> Option<&'static str> {
    let expected =
        expected.as_deref().filter(|_| matches!(objection, Some(Objection::Difference)))?;
    if solver.leniency.differ_only_in_case(expected, &run.stdout) {
        return Some(
            "Only the case of its letters differs. If the judge allows that, give --ignore-case.",
        );
    }
    // Suggest a checker only for an output of several words. A path or an ordering often has several right
    // answers, and a single word seldom does.
    let has_words = run.stdout.trim_ascii().iter().any(u8::is_ascii_whitespace);
    has_words.then_some("If several answers are right, give --checker.")
}
