//! What `stress --json` prints.

use std::path::Path;

use serde_json::{Value, json};

use super::{Args, excerpt};
use crate::judge::solver::{Costs, Judged, Objection};
use crate::judge::stress::custom::{Guess, Validity};
use crate::judge::stress::{Session, ShownCase};
use crate::judge::verdict::Verdict;
use crate::lock::lock;

pub(super) fn stopped(seed: u64) -> String {
    json!({ "verdict": null, "seed": seed, "cases": 0, "stopped": true }).to_string()
}

/// Returns the JSON report for a solver that did not compile. `message` is the compiler's output.
pub(super) fn refused(message: &str, seed: u64) -> String {
    let (verdict, _) = Verdict::CompileError.names();
    json!({ "verdict": verdict, "seed": seed, "cases": 0, "message": message }).to_string()
}

pub(super) fn report(args: &Args, session @ Session { report, .. }: &Session) -> String {
    let solver = &session.solver;
    let (verdict, _) = session.verdict().names();
    let mut object = json!({ "verdict": verdict, "seed": report.seed, "cases": session.cases() });
    let Costs { mut cpu, mut wall, mut memory, slow_once } = *lock(&solver.costs);
    if let Some(shown @ ShownCase { judged, .. }) = &session.shown {
        add_case(&mut object, shown, args.file_of(session));
        (cpu, wall, memory) = (judged.run.cpu, judged.run.wall, judged.run.memory);
    } else {
        object["stopped"] = json!(report.stopped);
        object["uncompared"] = json!(report.total().partly_compared);
        object["slow_once"] = json!(slow_once);
        object["shapes"] = json!(report.total().shapes);
    }
    if let Some(facts) = &session.custom {
        object["distinct"] = json!(facts.distinct);
        if session.shown.is_some() {
            object["valid_by"] = json!(facts.valid_by.map(|validity| match validity {
                Validity::Generator => "generator",
                Validity::Validator => "validator",
            }));
            object["guess"] = json!(facts.guess.as_ref().map(|Guess { judged, file, .. }| {
                let mut guess = json!({});
                add_input(&mut guess, judged, file.as_deref());
                guess
            }));
        }
    }
    if session.shown.is_none() {
        object["gaps"] = json!(session.gaps());
    }
    object["seconds"] = json!(wall.as_secs_f64());
    object["cpu_seconds"] = json!(cpu.as_secs_f64());
    object["megabytes"] = json!(memory >> 20);
    object["time_limit"] = json!(solver.limits.time.as_secs_f64());
    object["memory_limit"] = json!(solver.limits.megabytes);
    object["built"] = json!(solver.program.description);
    object.to_string()
}

/// Adds to `object` the keys that a finding shares with a guess (a further shrunk input that may be invalid):
/// `input`, `expected`, `actual`, `file`, and for an interactive problem `dialogue`.
fn add_input(object: &mut Value, judged: &Judged, file: Option<&Path>) {
    let Judged { input, expected, run, transcript, .. } = judged;
    let expected = expected.as_deref().map(<[u8]>::trim_ascii);
    object["input"] = json!(String::from_utf8_lossy(input));
    object["expected"] = json!(expected.map(String::from_utf8_lossy));
    object["actual"] = json!(excerpt::of(&run.stdout));
    object["file"] = json!(file.map(Path::to_string_lossy));
    if let Some(transcript) = transcript {
        object["dialogue"] =
            json!(transcript.to_string().lines().map(str::trim).collect::<Vec<_>>());
    }
}

fn add_case(object: &mut Value, shown: &ShownCase, file: Option<&Path>) {
    let Judged { verdict, run, objection, is_deadlock, .. } = &*shown.judged;
    let stack_warning = run.stack_warning().filter(|_| *verdict == Verdict::RuntimeError);
    add_input(object, &shown.judged, file);
    object["cells"] = json!(shown.size);
    object["repeats"] = json!(shown.repeats);
    object["warnings"] =
        json!(shown.warnings.iter().cloned().chain(stack_warning).collect::<Vec<_>>());
    if *verdict == Verdict::RuntimeError {
        object["ending"] = json!(run.ending());
    }
    match objection {
        Some(Objection::Checker(words)) => object["checker"] = json!(words),
        Some(Objection::Interactor(words)) => object["interactor"] = json!(words),
        Some(Objection::Difference) | None => {}
    }
    if shown.judged.transcript.is_some() {
        object["deadlock"] = json!(is_deadlock);
    }
    if *verdict != Verdict::Accepted && !run.stderr_end.is_empty() {
        object["stderr"] = json!(run.stderr_end);
    }
}
