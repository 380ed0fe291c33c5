//! The steps of a run: find the first failure, save it, rerun it, shrink it, and save that too.

use std::iter::once;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::fault::{BlamedPart, Fault, Symptom, watched};
use super::finding::Finding;
use super::pool::{Pool, WorkerFault};
use super::report::Report;
use super::shrink::{Shrinker, Shrunk};
use super::source::CaseSource;
use super::store::{Saved, Store};
use super::test::{Attempt, Failure, Halt, PassKind, Purpose, Storage, Test, try_case};
use super::watch::WatchedCase;

/// How many times a failing case is rerun, to see whether it is flaky. A case that fails half the time gets through
/// all the reruns only once in 256.
const RERUNS: usize = 8;
/// No further rerun of a failing case begins after this long, so a slow case gets fewer than `RERUNS`.
pub(crate) const RERUN_TIME: Duration = Duration::from_secs(2);

const HANG: &str = "a hang is not rerun or shrunk, since its thread cannot be ended";
const STOPPED: &str = "the run was stopped before this could be rerun or shrunk";
const FLAKY: &str = "this failure does not repeat, so it was not shrunk and its replay may pass. \
    Look for a race, uninitialised memory, state that outlives a case, or a use of the clock or of \
    random numbers";

/// Runs a `Test` on its cases, and saves, reruns and shrinks the first failure. The fields are the run's settings.
#[derive(Clone)]
pub(crate) struct Runner<'a> {
    pub pool: Pool,
    /// Where failures are saved. With `None`, they are only reported.
    pub store: Option<Store>,
    /// Shrinks a failing case. With `None`, the case is reported as it was found.
    pub shrinker: Option<Shrinker>,
    /// The seed that the report shows. The runner draws nothing from it: the sources do, through `case_seed`.
    pub seed: u64,
    /// Whether the file of a case that failed once, and then passed every rerun, is kept. If not, it is deleted.
    pub keeps_flukes: bool,
    /// Called on the calling thread after each case that passes.
    pub progress: &'a dyn Fn(),
    /// Called on the calling thread before a shrink.
    pub on_shrink: &'a dyn Fn(&Fault),
}

impl Default for Runner<'_> {
    fn default() -> Self {
        Self {
            pool: Pool::default(),
            store: None,
            shrinker: Some(Shrinker::default()),
            seed: 0,
            keeps_flukes: true,
            progress: &|| (),
            on_shrink: &|_| (),
        }
    }
}

/// How a run ended, unless its set-up was broken.
pub(crate) struct Outcome<T: Test> {
    pub report: Report,
    /// The failing case that the report's finding describes. It is `None` if nothing failed, and also after a hang, a
    /// generator's panic or a panic in `Test::confirm`.
    pub failure: Option<Arc<Failure<T>>>,
}

/// A finding for the report, and the typed failure that it describes, if there is one.
type ReportedFailure<T> = (Finding, Option<Arc<Failure<T>>>);

/// How often a case fails again when it is run alone.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Repeats {
    Always,
    Sometimes,
    Never,
}

impl Runner<'_> {
    /// Tests the cases of each of `sources` in order, as one stage each, and stops at the first failure, which is
    /// saved, rerun and shrunk. The error is a broken set-up.
    pub fn run<T: Test>(
        &self,
        test: &Arc<T>,
        sources: Vec<CaseSource<T>>,
    ) -> Result<Outcome<T>, T::Error> {
        let (puzzle, seed) = (test.name(), self.seed);
        let mut report = Report { puzzle, stages: Vec::new(), finding: None, seed, stopped: false };
        for source in sources {
            let ((mut stage, jobs), started) = (source.into_jobs(test), Instant::now());
            let halt = self.pool.first_halt(jobs, &mut |pass| {
                if !matches!(pass, PassKind::Skipped) {
                    stage.count(pass);
                    (self.progress)();
                }
            });
            stage.time = started.elapsed();
            report.stages.push(stage);
            let (finding, failure) = match halt {
                Ok(None) if self.pool.is_stopped() => {
                    report.stopped = true;
                    break;
                }
                Ok(None) => continue,
                Ok(Some(Halt::SetUp(error))) => return Err(error),
                Ok(Some(Halt::Failed(failure))) => self.follow_up(test, failure)?,
                Ok(Some(Halt::NoCase(fault))) => (self.save(puzzle, fault, None).0, None),
                Err(WorkerFault { fault, subject }) => (self.save(puzzle, fault, subject).0, None),
            };
            return Ok(Outcome { report: Report { finding: Some(finding), ..report }, failure });
        }
        Ok(Outcome { report, failure: None })
    }

    /// Calls `generate` on a worker, outside any stage, and returns its result. If it panics or hangs, or the run
    /// is stopped, the error is a report that says so, under the test's `name`.
    pub fn draw<R: Send + 'static>(
        &self,
        name: &'static str,
        generate: impl FnOnce() -> R + Send + 'static,
    ) -> Result<R, Box<Report>> {
        let finding = match self.pool.alone(|_| watched(BlamedPart::Generator, generate)) {
            Ok(Some(Ok(drawn))) => return Ok(drawn),
            Ok(Some(Err(fault))) => Some(self.save(name, fault, None).0),
            Err(WorkerFault { fault, subject }) => Some(self.save(name, fault, subject).0),
            Ok(None) => None,
        };
        let (seed, stopped) = (self.seed, finding.is_none());
        Err(Box::new(Report { puzzle: name, stages: Vec::new(), finding, seed, stopped }))
    }

    /// Tests a case that may end the whole process, as by a stack overflow. The case is first saved as a crash and
    /// passed to `announce`. That file is removed again if the process survives.
    pub fn run_with_care<T: Test>(
        &self,
        test: &Arc<T>,
        case: T::Case,
        announce: &dyn Fn(&Finding),
    ) -> Result<Outcome<T>, T::Error>
    where
        T::Case: Clone,
    {
        let subject = Arc::new((Arc::clone(test), Arc::new(case.clone())));
        let (finding, saved) = self.save(test.name(), Fault::crash(), Some(subject));
        announce(&finding);
        let outcome =
            self.run(test, vec![CaseSource::chosen("crash", once(("the case".to_owned(), case)))]);
        saved.into_iter().for_each(Saved::withdraw);
        outcome
    }

    /// Turns `failure` into a finding: confirms it, saves it, reruns it and, if it always repeats, shrinks it. The
    /// case is saved before the reruns and the shrink call the code under test again.
    pub fn follow_up<T: Test>(
        &self,
        test: &Arc<T>,
        failure: Failure<T>,
    ) -> Result<ReportedFailure<T>, T::Error> {
        let failure = Arc::new(failure);
        if failure.fault.part == BlamedPart::Generator {
            return Ok((self.save(test.name(), failure.fault.clone(), None).0, None));
        }
        if let Err(fault) = self.confirm(test, &failure)? {
            return Ok((Finding::without_case(test.name(), fault, "its case shows nothing"), None));
        }
        let (mut first, saved) = self.save_failure(test, &failure);
        let repeats = self.rerun(test, &failure)?;
        first.repeats = repeats.map(|repeats| repeats == Repeats::Always);
        if let Some(saved) = saved.filter(|_| repeats == Some(Repeats::Never) && !self.keeps_flukes)
        {
            saved.withdraw();
            first.file = None;
        }
        Ok(match (repeats, self.shrinker) {
            (Some(Repeats::Always), Some(shrinker)) => self.shrink(shrinker, test, first, failure),
            (Some(Repeats::Always), None) => (first, Some(failure)),
            (Some(_), _) => (first.warning(FLAKY), Some(failure)),
            (None, _) => (first.warning(STOPPED), Some(failure)),
        })
    }

    /// Shrinks `failure`, whose finding is `first`. If the smallest case with the same fault also repeats and is
    /// confirmed, it is saved and its finding is returned. Otherwise `first` is returned, with any warning.
    pub fn shrink<T: Test>(
        &self,
        shrinker: Shrinker,
        test: &Arc<T>,
        first: Finding,
        failure: Arc<Failure<T>>,
    ) -> ReportedFailure<T> {
        (self.on_shrink)(&first.fault);
        let Shrunk { smallest, cut_short } = shrinker.shrink(&self.pool, test, &failure);
        let (mut finding, failure) = match smallest.map(|it| (self.doubt(test, &it), it)) {
            None => (first, failure),
            Some((Some(doubt), _)) => {
                (first.warning(format!("it was left unshrunk, since {doubt}")), failure)
            }
            Some((None, smallest)) => {
                (self.save_failure(test, &smallest).0.shrunk_from(&first), smallest)
            }
        };
        let warn =
            |why: String| format!("shrinking was cut short, so a smaller case may exist: {why}");
        finding.warnings.extend(cut_short.map(warn));
        (finding, Some(failure))
    }

    /// Reruns and confirms the failure `shrunk`. Returns the reason not to trust it, or `None` if there is no such
    /// reason.
    fn doubt<T: Test>(&self, test: &Arc<T>, shrunk: &Arc<Failure<T>>) -> Option<String> {
        let unconfirmed =
            |why: &dyn std::fmt::Display| format!("the smaller case is in doubt: {why}");
        match (self.rerun(test, shrunk), self.confirm(test, shrunk)) {
            (Err(error), _) | (_, Err(error)) => Some(unconfirmed(&error)),
            (_, Ok(Err(fault))) => Some(unconfirmed(&fault)),
            (Ok(Some(Repeats::Always) | None), _) => None,
            (Ok(_), _) => Some("the smaller case failed only by chance".to_owned()),
        }
    }

    /// Calls [`Test::confirm`] on a worker. The outer error is the one that it returns, and the inner error is its
    /// own panic or hang.
    fn confirm<T: Test>(
        &self,
        test: &Arc<T>,
        failure: &Arc<Failure<T>>,
    ) -> Result<Result<(), Fault>, T::Error> {
        let (test, failure) = (Arc::clone(test), Arc::clone(failure));
        match self.pool.call(BlamedPart::Support("the judge"), move || test.confirm(&failure)) {
            Ok(confirmed) => confirmed.map(Ok),
            Err(fault) => Ok(Err(fault)),
        }
    }

    /// Reruns a failing case up to `RERUNS` times, with no other case running, and returns how often it failed
    /// again. `None` means that no rerun gave a result, as when the run was stopped first.
    fn rerun<T: Test>(
        &self,
        test: &Arc<T>,
        failure: &Arc<Failure<T>>,
    ) -> Result<Option<Repeats>, T::Error> {
        if test.has_rerun(failure) {
            return Ok(Some(Repeats::Always));
        }
        let (started, mut so_far) = (Instant::now(), None);
        for _ in (0..RERUNS).take_while(|_| started.elapsed() < RERUN_TIME) {
            let (test, first) = (Arc::clone(test), Arc::clone(failure));
            let rerun = self.pool.alone(move |is_cancelled| {
                let attempt = Attempt { purpose: Purpose::Rerun(&first.fault), is_cancelled };
                try_case(&test, Arc::clone(&first.case), attempt)
            });
            let now = match rerun {
                Ok(None | Some(Ok(PassKind::Skipped))) => break,
                Ok(Some(Err(Halt::SetUp(error)))) => return Err(error),
                Ok(Some(Ok(_))) => Repeats::Never,
                Ok(Some(Err(Halt::Failed(again)))) if again.fault.is_like(&failure.fault) => {
                    Repeats::Always
                }
                // The case failed in another way. That counts as `Always` if there were earlier reruns and they all
                // counted so, and otherwise as `Sometimes`.
                _ => so_far.filter(|&it| it == Repeats::Always).unwrap_or(Repeats::Sometimes),
            };
            if *so_far.get_or_insert(now) != now || now == Repeats::Sometimes {
                return Ok(Some(Repeats::Sometimes));
            }
        }
        Ok(so_far)
    }

    fn save_failure<T: Test>(
        &self,
        test: &Arc<T>,
        failure: &Failure<T>,
    ) -> (Finding, Option<Saved>) {
        let subject = Arc::new((Arc::clone(test), Arc::clone(&failure.case)));
        self.save(test.name(), failure.fault.clone(), Some(subject))
    }

    /// Makes the finding for `fault` on `case`, and saves the case if there is a store. Returns the finding and the
    /// saved file, if any. A failure to save becomes a warning in the finding.
    pub(super) fn save(
        &self,
        name: &'static str,
        fault: Fault,
        case: Option<Arc<dyn WatchedCase>>,
    ) -> (Finding, Option<Saved>) {
        // A generator's fault is saved with no case, since recording the case would run that generator again.
        let Some(case) = case.filter(|_| fault.part != BlamedPart::Generator) else {
            return (Finding::without_case(name, fault, "there is no case to save"), None);
        };
        let noted = fault.clone();
        let mut finding = match self
            .pool
            .call(BlamedPart::Support("the case's text"), move || case.record(&noted))
        {
            Ok(record) => Finding::new(name, fault, record),
            Err(worker_fault) => {
                return (Finding::without_case(name, fault, &worker_fault.to_string()), None);
            }
        };
        let mut saved = None;
        match (&finding.record.storage, &self.store) {
            (Storage::Done(file), _) => finding.file = Some(file.clone()),
            (_, None) => {}
            (_, Some(store)) => match store.save(&finding.record) {
                Ok(file) => finding.file = Some(saved.insert(file).path.clone()),
                Err(error) => finding.warnings.push(format!("it could not be saved: {error}")),
            },
        }
        if finding.fault.symptom == Symptom::Hang {
            finding.warnings.push(HANG.to_owned());
        }
        (finding, saved)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Agreement, CaseFile, Conclusion, Draws, Quota, Verdict, listed};

    /// A test of the false claim that `n / 2 * 2 == n`. On 13 it reports a broken set-up.
    struct Halving;

    impl Test for Halving {
        type Case = u64;
        type Evidence = u64;
        type Error = &'static str;

        fn name(&self) -> &'static str {
            "halving"
        }

        fn run(&self, &number: &u64, _: Attempt<'_>) -> Result<Verdict<u64>, &'static str> {
            if number == 13 {
                return Err("the set-up is broken");
            }
            let solver = BlamedPart::Solver("halve");
            Ok(match watched(solver, || number / 2 * 2) {
                Ok(back) if back == number => {
                    Verdict::Passed(PassKind::Agreed(Agreement::on("even")))
                }
                Ok(back) => Verdict::Failed(Fault::wrong(solver, format!("gives {back}")), back),
                Err(panic) => Verdict::Failed(panic, 0),
            })
        }

        fn record(&self, number: &u64, _: &Fault) -> CaseFile {
            CaseFile::new(self.name(), number.to_string(), *number as usize)
        }

        fn candidates(self: &Arc<Self>, failure: &Failure<Self>) -> Option<Draws<Self>> {
            Some(listed(0..*failure.case))
        }
    }

    fn run(runner: &Runner<'_>, case_at: fn(u64) -> u64) -> Result<Outcome<Halving>, &'static str> {
        let quota = Quota::new(Duration::from_nanos(1), 50);
        let source =
            CaseSource::generated("numbers", quota, move |index, _| Ok(Some(case_at(index))));
        runner.run(&Arc::new(Halving), vec![source])
    }

    #[test]
    fn a_pass_compares_its_quota_however_short_the_time() {
        let report = run(&Runner::default(), |index| 2 * index).unwrap().report;
        assert_eq!(report.outcome(), Conclusion::Passed);
        assert!(report.total().compared >= 50, "{report}");
    }

    #[test]
    fn a_failure_comes_back_typed_and_is_saved_beside_the_case_that_failed_first() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(folder.path());
        let runner = Runner { store: Some(store.clone()), ..Runner::default() };
        let failure = run(&runner, |index| 100 + index).unwrap().failure.unwrap();
        assert_eq!((*failure.case, failure.evidence), (1, 0));
        let saved: Vec<_> =
            store.files("halving").unwrap().into_iter().map(|it| it.bytes).collect();
        assert_eq!(saved, [&b"1"[..], b"101"]);
    }

    #[test]
    fn a_broken_set_up_is_an_error_and_no_verdict() {
        assert_eq!(run(&Runner::default(), |_| 13).err(), Some("the set-up is broken"));
    }
}
