//! The settings that a property and a comparison share, and the steps of their run:
//!
//! 1. If the process died during the last run, as by a stack overflow, try the cases that were running then.
//! 2. Try the saved cases.
//! 3. If the dice give few cases, try each of them. Otherwise try random ones.
//! 4. After a failure, run the reported case once more, so that the last output of the user's own code is about
//!    that case.

use std::error::Error;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::answers::are_alike;
use super::closures::{Body, Case, Closures, DrawnCase, REDRAWS};
use super::journal::{CrashJournal, JournalWriter};
use super::paths::{FindingPaths, Regressions};
use crate::dice::{Dice, Log, LogEntries, Odometer, Origin, count_of_like};
use crate::engine::store::Saved;
use crate::engine::{
    BlamedPart, CaseSource, Failure, Fault, Finding, LEAST_CASES, Outcome, PassKind, Pool, Quota,
    Report, Runner, Store, StoreError, case_seed, environment, fresh_seed, in_place, listed,
};
use crate::lock::lock;
use crate::puzzle::Scale;

const TIME: Duration = Duration::from_secs(1);
/// The most cases that are enumerated exhaustively: as many as two bytes and a `bool` give. A quick test gets
/// through about that many in its default second.
///
/// It also divides the case numbers in the `CrashJournal` file: a lower number is an index in the enumeration, and any
/// other is a random case's seed.
const FEW_CASES: u64 = 1 << 17;

const SHARED_STATE: &str = "if the code keeps global state, such as a scratch buffer, nothing may run beside \
    it. Give a comparison `.threads(1)`, and if other tests use that state, run them with `--test-threads=1`";
const NO_NOTES: &str = "to see this case, call `dice.note` with what the test draws";
const UNSHRUNK: &str =
    "it was not shrunk, since the last run ended its process, perhaps in shrinking";

/// The closures of a property or a comparison, with the settings of its run.
#[derive(Clone)]
pub(super) struct RunPlan {
    body: Arc<dyn Body>,
    pub paths: FindingPaths,
    pub seed: Option<u64>,
    pub time: Option<Duration>,
    /// The least number of new cases that must be tried for the run to pass.
    pub cases: u64,
    /// The most worker threads. With 0, the calling thread does the work.
    pub threads: usize,
}

impl RunPlan {
    pub fn new(body: Arc<dyn Body>, paths: FindingPaths, threads: usize) -> Self {
        Self { body, paths, seed: None, time: None, cases: LEAST_CASES, threads }
    }

    pub fn run(&self) -> Result<Report, StoreError> {
        let given_seed = self
            .seed
            .map_or_else(|| environment::whole_number("GRIDPROOF_SEED"), |it| Ok(Some(it)))?;
        let time = self
            .time
            .map_or_else(|| environment::seconds("GRIDPROOF_SECONDS"), |it| Ok(Some(it)))?;
        let runner = Runner { seed: given_seed.unwrap_or_else(fresh_seed), ..self.runner() };
        let (test, quota) = (self.test(), Quota::new(time.unwrap_or(TIME), self.cases));
        let journal = CrashJournal::open(&self.paths.identity(), &self.paths.folder()).ok();

        let in_hand = journal.as_ref().and_then(|journal| journal.left_behind.as_deref());
        if let Some(report) = in_hand.and_then(|numbers| self.try_in_hand(&runner, &test, numbers))
        {
            return Ok(report);
        }
        let Regressions { cases, stale, perhaps_stale } =
            self.paths.regressions(&runner.pool, &test)?;
        perhaps_stale
            .iter()
            .for_each(|file| self.say(&format!("the dice no longer give the case in {file}")));
        let suspects = in_hand.map(|_| cases.iter().map(|(_, case)| case.clone()));
        if let Some(report) =
            suspects.and_then(|suspects| self.try_with_care(&runner, &test, suspects))
        {
            return Ok(report);
        }

        let regressions = CaseSource::chosen("regressions", cases.into_iter()).with_stale(stale);
        let Ok(mut outcome) = runner.run(&test, vec![regressions]);
        if outcome.report.finding.is_none() {
            let writer = journal.as_ref().map(|journal| journal.writer.clone());
            let saved =
                std::mem::replace(&mut outcome, self.try_new_cases(&runner, &test, quota, writer));
            outcome.report.stages.splice(..0, saved.report.stages);
        }
        self.finish(&runner, &test, outcome.report.finding.as_mut(), outcome.failure);
        Ok(outcome.report)
    }

    /// Tries the case that a fuzzer's bytes give. If it fails, it is shrunk and saved, and its finding is returned.
    pub fn fuzz(&self, bytes: &[u8]) -> Option<Finding> {
        // Nearly every input passes, so each is first tried with nothing logged.
        let origin = Origin::Bytes(bytes.into());
        let first_try =
            in_place::abort_on_hang(None, || self.body.test(&mut Dice::of(&origin), &mut None));
        let first_fault = first_try.err()?;
        let (runner, test) = (self.runner(), self.test());
        let case = Case::new(origin);
        let fault = match in_place::abort_on_hang(None, || test.test(&case, &Log::default())) {
            (Ok(PassKind::LeftOut), _) => return None,
            (second_try, _) => second_try.err().unwrap_or(first_fault),
        };
        let failure = Failure { case: Arc::new(case), fault, evidence: () };
        let Ok((mut finding, failure)) = runner.follow_up(&test, failure);
        self.finish(&runner, &test, Some(&mut finding), failure);
        Some(finding)
    }

    pub fn store(&self) -> Store {
        Store::new(self.paths.folder())
    }

    fn test(&self) -> Arc<Closures> {
        Arc::new(Closures {
            body: Arc::clone(&self.body),
            prefix: self.paths.prefix(self.body.name()),
        })
    }

    fn runner(&self) -> Runner<'static> {
        Runner {
            pool: Pool { threads: self.threads, ..Pool::default() },
            store: Some(self.store()),
            // Delete the file of a case that passes whenever it is run alone, since something else made it fail, such
            // as shared state.
            keeps_flukes: false,
            ..Runner::default()
        }
    }

    /// Runs new cases: every case if the generator proves to have few, and otherwise random ones until `quota` is
    /// met. The number of each case is written to `journal` before the case runs.
    fn try_new_cases(
        &self,
        runner: &Runner<'_>,
        test: &Arc<Closures>,
        quota: Quota,
        journal: Option<Arc<JournalWriter>>,
    ) -> Outcome<Closures> {
        let (seed, probed) = (runner.seed, Arc::clone(test));
        let may_have_few =
            || runner.pool.call(BlamedPart::Generator, move || may_have_few_cases(&probed));
        if !quota.time.is_zero() && may_have_few() == Ok(true) {
            let is_complete = Arc::new(AtomicBool::new(false));
            let cases = every_case(
                Arc::clone(test),
                quota.clone(),
                journal.clone(),
                Arc::clone(&is_complete),
            );
            let Ok(mut outcome) =
                runner.run(test, vec![CaseSource::all("exhaustive", listed(cases))]);
            outcome.report.stages[0].has_every_case = is_complete.load(Relaxed);
            if is_complete.load(Relaxed) || outcome.report.finding.is_some() {
                return outcome;
            }
        }
        if self.seed.is_none() && !quota.time.is_zero() {
            self.say(&format!("GRIDPROOF_SEED={seed}"));
        }
        let random = CaseSource::generated(Scale::Small.name(), quota, move |index, _| {
            let seed = case_seed(seed, index).max(FEW_CASES);
            journal.iter().for_each(|journal| journal.note(seed));
            Ok(Some(Case::new(Origin::Swarm(seed))))
        });
        let Ok(outcome) = runner.run(test, vec![random]);
        outcome
    }

    fn finish(
        &self,
        runner: &Runner<'_>,
        test: &Arc<Closures>,
        finding: Option<&mut Finding>,
        failure: Option<Arc<Failure<Closures>>>,
    ) {
        let Some((finding, failure)) = finding.zip(failure) else { return };
        if finding.repeats == Some(false) {
            finding.warnings.push(SHARED_STATE.to_owned());
        }
        if failure.case.shows_nothing() {
            finding.warnings.push(NO_NOTES.to_owned());
        }
        let test = Arc::clone(test);
        // Run the reported case once more, so that its output comes last. The finding stands, whatever the result.
        _ = runner.pool.call(BlamedPart::Support("the last call"), move || {
            test.test(&failure.case, &Log::default())
        });
    }

    /// Retries the cases that were running when the last run's process died. `numbers` are their numbers from the
    /// `CrashJournal` file. Returns a report if a comparison's case fails without killing the process, and always
    /// `None` for a property.
    fn try_in_hand(
        &self,
        runner: &Runner<'_>,
        test: &Arc<Closures>,
        numbers: &[u64],
    ) -> Option<Report> {
        self.say(&format!(
            "the last run ended its process. If no case follows, its generator or a case saved in {} did so",
            self.paths.folder().display()
        ));
        let origins = numbers.iter().filter_map(|&number| origin_numbered(test, number));
        if test.body.generator().is_some() {
            return self.try_with_care(runner, test, origins.map(Case::new));
        }
        // A property's case is saved while it runs. If it fails, its file stays, and is replayed with the other
        // saved cases.
        origins.for_each(|origin| self.save_while_drawing(test, &Case::new(origin)));
        None
    }

    /// Runs `suspects`, which may kill the process, so each is saved and printed before it runs. Returns the
    /// report, unshrunk, of the first case that fails while the process survives.
    fn try_with_care(
        &self,
        runner: &Runner<'_>,
        test: &Arc<Closures>,
        mut suspects: impl Iterator<Item = Case>,
    ) -> Option<Report> {
        let runner = Runner { shrinker: None, ..runner.clone() };
        let announce = |finding: &Finding| {
            self.say(&format!(
                "trying this case, whose file stays only if it ends the process:\n{finding}"
            ));
        };
        suspects.find_map(|case| {
            let Ok(mut outcome) = runner.run_with_care(test, case, &announce);
            outcome.report.finding.as_mut()?.warnings.push(UNSHRUNK.to_owned());
            Some(outcome.report)
        })
    }

    /// Runs a property's `case` that may kill the process. A property draws as it runs, so its case cannot be saved
    /// beforehand. Instead the file is rewritten after each choice, and notes are printed as they come. The file
    /// stays only if the case fails or kills the process.
    fn save_while_drawing(&self, test: &Closures, case: &Case) {
        self.say(&format!(
            "trying a case, which is saved in {} as it goes:",
            self.paths.folder().display()
        ));
        let (store, prefix, file) =
            (self.store(), test.prefix.clone(), Arc::new(Mutex::new(None::<Saved>)));
        let (latest, mut printed) = (Arc::clone(&file), 0);
        let log = Log::observed(move |entries: &LogEntries| {
            let new_notes = &entries.notes[std::mem::replace(&mut printed, entries.notes.len())..];
            new_notes.iter().for_each(|note| _ = writeln!(io::stderr(), "{note}"));
            let record = DrawnCase::of(None, entries.clone()).record(&prefix, &Fault::crash());
            lock(&latest).take().into_iter().for_each(Saved::withdraw);
            *lock(&latest) = store.save(&record).ok();
        });
        if test.test(case, &log).0.is_ok() {
            lock(&file).take().into_iter().for_each(Saved::withdraw);
        }
    }

    /// Prints `message` on stderr, after the test's name. It avoids `eprintln!`, whose output the test harness
    /// captures, and would lose if the process died.
    fn say(&self, message: &str) {
        _ = io::stderr()
            .write_all(format!("gridproof: {}: {message}\n", self.paths.test()).as_bytes());
    }
}

/// Panics, with the whole report or the error, unless a run has passed.
#[track_caller]
pub(super) fn assert_passed(result: Result<Report, StoreError>) {
    match result {
        Ok(report) => {
            report.assert();
            // A test shows this only with `--nocapture`.
            eprintln!("{report}");
        }
        Err(error) => match error.source() {
            Some(cause) => panic!("{error}: {cause}"),
            None => panic!("{error}"),
        },
    }
}

/// Panics with the finding, if a fuzzer's case gave one.
#[track_caller]
pub(super) fn assert_no_finding(finding: Option<Finding>) {
    if let Some(finding) = finding {
        panic!("\n{finding}");
    }
}

/// Whether it is worth trying to enumerate every case. False if sample cases show that a comparison's generator has
/// more than `FEW_CASES`, or has randomness that does not come from its dice. Always true for a property, which
/// cannot be sampled without being tested, so its size shows only during the enumeration.
fn may_have_few_cases(test: &Closures) -> bool {
    let is_small_and_steady = |seed: u64| {
        let [one, again] = [(); 2].map(|()| test.draw_text(&Origin::Seed(seed)));
        count_of_like(&one.choices) <= FEW_CASES.into() && are_alike(&one.text, &again.text)
    };
    test.body.generator().is_none() || (0..REDRAWS as u64).all(is_small_and_steady)
}

/// An iterator over all the cases of `test`, simplest first, which sets `is_complete` once it has given the last.
/// It stops early if there prove to be more than `FEW_CASES`, or if there are more than `quota.cases` and
/// `quota.time` has run out.
fn every_case(
    test: Arc<Closures>,
    quota: Quota,
    journal: Option<Arc<JournalWriter>>,
    is_complete: Arc<AtomicBool>,
) -> impl Iterator<Item = Case> + Send {
    let (mut odometer, mut count, started) = (Odometer::new(), 0, Instant::now());
    (0..=FEW_CASES).map_while(move |index| {
        let origin = odometer.origin();
        is_complete.store(origin.is_none() && count <= FEW_CASES.into(), Relaxed);
        count = u128::max(count, u128::from(index) + 1);
        let is_worth_it = count <= quota.cases.into() || started.elapsed() < quota.time;
        let origin = origin.filter(|_| is_worth_it && count <= FEW_CASES.into())?;
        journal.iter().for_each(|journal| journal.note(index));
        let (case, choices) = test.draw(origin);
        count = count.max(count_of_like(&choices));
        odometer.advance(&choices);
        Some(case)
    })
}

/// The origin of the case that has `number` in the `CrashJournal` file. A number from `FEW_CASES` up is a seed. A lower
/// one is an index, for which the enumeration is repeated that far, with `None` if it ends first.
fn origin_numbered(test: &Closures, number: u64) -> Option<Origin> {
    if number >= FEW_CASES {
        return Some(Origin::Swarm(number));
    }
    let mut odometer = Odometer::new();
    for _ in 0..number {
        odometer.advance(&test.draw(odometer.origin()?).1);
    }
    odometer.origin()
}
