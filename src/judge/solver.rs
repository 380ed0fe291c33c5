//! The user's solution under test, called the solver here, and how one run of it is judged.

use std::sync::{Arc, Mutex, RwLock};
use std::time::Duration;

use anyhow::{Result, bail};

use super::build::Program;
use super::checker::{Checker, Submission};
use super::comparison::Leniency;
use super::helper::on_input;
use super::interactor::Interactor;
use super::process::transcript::Transcript;
use super::process::{self, Invocation, ResourceLimits, Run, Streams};
use super::process::{empty_folder, sanitizers};
use super::verdict::Verdict;
use crate::engine::{self, Attempt, BlamedPart, Cancelled, Fault, Purpose, RERUN_TIME, Symptom};
use crate::lock::lock;

/// The part that the engine's fault blames when the user's solution fails.
const SOLVER: BlamedPart = BlamedPart::Solver("outside solver");
/// While a TLE is being shrunk, a smaller case counts as too slow only if it takes this many times the time limit. A
/// case that only just exceeds the limit would pass on another day.
const CLEARLY_SLOW: u32 = 2;

/// The user's solution under test, ready to run, with its limits and the means of judging its output.
pub(crate) struct Solver {
    pub program: Program,
    pub limits: ResourceLimits,
    /// Whether output after the first line is ignored.
    pub first_line_only: bool,
    /// The user's checker. If there is one, it judges each output in place of the word-by-word comparison.
    pub checker: Option<Checker>,
    pub leniency: Leniency,
    pub streams: Streams,
    /// The interactor of an interactive problem. The solver then talks with it in place of reading an input.
    pub interactor: Option<Interactor>,
    pub costs: Mutex<Costs>,
    /// A lock on the use of the processor. Ordinary runs share it as readers. The rerun of a TLE, whose time must be
    /// trusted, takes it as the writer, and so runs alone.
    machine: RwLock<()>,
}

/// The greatest processor time, wall time and memory (in bytes) that any accepted run of the solver has used.
#[derive(Clone, Copy, Default)]
pub(crate) struct Costs {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    /// How many cases got TLE at their first run, and not at their second.
    pub slow_once: u64,
}

/// An input, and how the solver did on it.
#[derive(Clone)]
pub(crate) struct Judged {
    pub input: Vec<u8>,
    /// The expected answer. If there is none, any output passes unless a checker rejects it.
    pub expected: Option<Vec<u8>>,
    pub verdict: Verdict,
    pub run: Run,
    pub objection: Option<Objection>,
    /// The last lines that the solver and the interactor exchanged, if the problem is interactive.
    pub transcript: Option<Transcript>,
    /// Whether the verdict is TLE because the solver and the interactor were each waiting for the other.
    pub is_deadlock: bool,
}

/// Why an output got the verdict WA.
#[derive(Clone)]
pub(crate) enum Objection {
    /// The output's words differ from those of the expected answer.
    Difference,
    /// The checker rejected the output, with this message.
    Checker(String),
    /// The interactor rejected the solver, with this message.
    Interactor(String),
}

impl Judged {
    pub(super) fn new(input: &[u8], expected: Option<&[u8]>, verdict: Verdict, run: Run) -> Self {
        let (input, expected) = (input.into(), expected.map(Vec::from));
        Self {
            input,
            expected,
            verdict,
            run,
            objection: None,
            transcript: None,
            is_deadlock: false,
        }
    }

    fn is_slow(&self) -> bool {
        self.verdict == Verdict::TimeLimit
    }

    /// Whether this is a TLE that took longer than `RERUN_TIME`, so that a rerun would only be a long wait. A TLE
    /// needs no more proof: it has been run twice, or is far past the limit.
    pub(super) fn is_settled(&self) -> bool {
        self.is_slow() && self.run.wall > RERUN_TIME
    }

    /// Converts this result to the engine's verdict: `pass` if the run was accepted, or else a fault with `self` as
    /// its evidence.
    pub(super) fn into_verdict(self, pass: engine::PassKind) -> engine::Verdict<Arc<Self>> {
        let symptom = match self.verdict {
            Verdict::Accepted => return engine::Verdict::Passed(pass),
            Verdict::WrongAnswer | Verdict::CompileError => Symptom::WrongAnswer,
            Verdict::TimeLimit => Symptom::TooSlow,
            Verdict::MemoryLimit => Symptom::TooMuchMemory,
            Verdict::OutputLimit => Symptom::TooMuchOutput,
            Verdict::RuntimeError => Symptom::Crash(Some(self.run.raw_status)),
        };
        engine::Verdict::Failed(
            Fault::new(SOLVER, symptom, self.verdict.to_string()),
            Arc::new(self),
        )
    }
}

impl Solver {
    pub fn new(program: Program, limits: ResourceLimits) -> Self {
        let (costs, machine) = Default::default();
        Self {
            program,
            limits,
            first_line_only: false,
            checker: None,
            leniency: Leniency::default(),
            streams: Streams::Standard,
            interactor: None,
            costs,
            machine,
        }
    }

    /// Judges the solver on `input`, and raises the maxima in `costs` if the run is accepted. Returns `None` if the run
    /// was cancelled.
    pub(super) fn test(
        &self,
        input: &[u8],
        expected: Option<&[u8]>,
        Attempt { is_cancelled, purpose }: Attempt<'_>,
    ) -> Result<Option<Judged>> {
        let judge = |time: Duration| {
            self.judge(input, expected, ResourceLimits { time, ..self.limits }, is_cancelled)
        };
        let judged = match purpose {
            Purpose::Shrink(first) if first.symptom == Symptom::TooSlow => {
                judge(CLEARLY_SLOW * self.limits.time)?
            }
            Purpose::Shrink(_) => judge(self.limits.time)?,
            _ => self.alone_if_slow(|| judge(self.limits.time))?,
        };
        if let Some(Judged { verdict: Verdict::Accepted, run, .. }) = &judged {
            let mut most = lock(&self.costs);
            most.cpu = most.cpu.max(run.cpu);
            most.wall = most.wall.max(run.wall);
            most.memory = most.memory.max(run.memory);
        }
        Ok(judged)
    }

    /// Calls `judge`, and if that gives TLE, calls it again with no other run beside it and returns the second
    /// result. Parallel runs slow each other down through the CPU caches, which raises their processor time too.
    fn alone_if_slow(&self, judge: impl Fn() -> Result<Option<Judged>>) -> Result<Option<Judged>> {
        let shared = self.machine.read();
        let first = judge()?;
        drop(shared);
        if !first.as_ref().is_some_and(Judged::is_slow) {
            return Ok(first);
        }
        let _alone = self.machine.write();
        let second = judge()?;
        lock(&self.costs).slow_once += u64::from(second.as_ref().is_some_and(|it| !it.is_slow()));
        Ok(second)
    }

    fn judge(
        &self,
        input: &[u8],
        expected: Option<&[u8]>,
        limits: ResourceLimits,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<Judged>> {
        let judged = match &self.interactor {
            Some(interactor) => interactor
                .judge(self.call(limits), input, expected, is_cancelled)
                .map_err(|error| on_input(&error, input))?,
            None => process::run(self.call(limits), input, is_cancelled)?.map(|run| {
                let verdict = Verdict::against(&run, limits).unwrap_or(Verdict::Accepted);
                Judged::new(input, expected, verdict, run)
            }),
        };
        let Some(mut judged) = judged else { return Ok(None) };
        self.program.trim(&mut judged.run);
        if self.first_line_only {
            let end = judged.run.stdout.iter().position(|&byte| byte == b'\n');
            judged.run.stdout.truncate(end.unwrap_or(usize::MAX));
        }
        match judged.verdict {
            Verdict::RuntimeError => ensure_crash_is_its_own(&judged.run)?,
            Verdict::Accepted => {
                let submission = Submission { input, output: &judged.run.stdout, answer: expected };
                judged.objection = self.objection(submission, is_cancelled)?;
                if judged.objection.is_some() {
                    judged.verdict = Verdict::WrongAnswer;
                }
            }
            _ => {}
        }
        // A cancelled checker raises no objection, which must not be taken for an acceptance.
        Ok(Some(judged).filter(|judged| judged.verdict != Verdict::Accepted || !is_cancelled()))
    }

    pub(super) fn call(&self, limits: ResourceLimits) -> Invocation {
        let (variables, streams) = (sanitizers::strict(), self.streams.clone());
        Invocation { variables, streams, ..Invocation::new(self.program.command.clone(), limits) }
    }

    /// Returns why the submission's output is wrong, by the checker if there is one, or else by comparison with the
    /// answer. `None` if nothing is found against the output, or if the checker was cancelled.
    pub(super) fn objection(
        &self,
        submission: Submission<'_>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<Objection>> {
        let Submission { input, output, answer } = submission;
        Ok(match &self.checker {
            Some(checker) => {
                let objection = checker.objection(submission, is_cancelled);
                objection.map_err(|error| on_input(&error, input))?.map(Objection::Checker)
            }
            // An interactor's output is not compared: it is often a count of queries, in which right solutions
            // differ.
            None if self.interactor.is_some() => None,
            None => answer
                .and_then(|answer| self.leniency.first_difference(answer, output))
                .map(|_| Objection::Difference),
        })
    }
}

/// Returns an error if the solver's crash was caused by the way it was run, and so deserves no verdict: it missed a
/// file of the user's folder, or it filled a stack that `ulimit -s` had kept small.
fn ensure_crash_is_its_own(run: &Run) -> Result<()> {
    if let Some(file) = empty_folder::missed_file(run) {
        bail!(
            "the solution needs {}, but runs in an empty folder. Name that file in its command, or by an \
             absolute path. If the statement names it, give --files.\n{}",
            file.display(),
            run.stderr_end.trim_end()
        );
    }
    match run.stack_warning().filter(|_| run.has_filled_short_stack()) {
        Some(cause) => bail!("the solution cannot be judged here. {cause}"),
        None => Ok(()),
    }
}
