//! The bodies of fuzz targets. They live here so that ordinary tests can run them too.
//!
//! A fuzzer waits twenty minutes for code that hangs, and cannot say which engine did. So after
//! 15 s, or the seconds in `GRIDPROOF_PATIENCE`, these print the engine and the case and abort the
//! process, which makes the fuzzer save its input.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io, process, thread};

use arbitrary::{Arbitrary, Unstructured};

use super::environment;
use super::fault::{Fault, GENERATOR};
use super::oracle::Oracle;
use super::runner::PATIENCE;
use super::store::format::{self, Tuned};
use crate::puzzle::choices::Origin;
use crate::puzzle::watch::{self, Post, Step, TICK, Watchdog};
use crate::puzzle::{Dice, Puzzle, Sample, Scale};
use crate::text::screenful;

/// A medium case takes ten to thirty times as long as a small one. If one in this many is run, they
/// still have most of the time.
const MEDIUM_COST: u64 = 4;
/// Where a case is that is too long to print.
const WHOLE: &str = "the fuzzer's crash file gives it all";

/// A fuzzer's bytes, decoded by the puzzle's generator. `Debug` gives the case as text, so that is
/// what `cargo fuzz` prints after a crash or a timeout.
///
/// The first byte picks the scale: large if `LARGE` is set, and otherwise small or medium.
pub struct Input<P: Puzzle, const LARGE: bool = false>(pub Sample<P::Case>);

impl<P: Puzzle, const LARGE: bool> Input<P, LARGE> {
    /// Decodes any bytes.
    pub fn decode(bytes: &[u8]) -> Self {
        Self::with_cost(bytes).0
    }

    /// With about how many times as long as a small one the case takes.
    pub(crate) fn with_cost(bytes: &[u8]) -> (Self, u64) {
        let mut dice = Dice::new(bytes);
        let scale = dice.pick(&[Scale::Small, Scale::Medium]);
        let scale = if LARGE { Scale::Large } else { scale };
        let scale = if P::SCALES.contains(&scale) { scale } else { Scale::Small };
        let sample = abort_on_hang(|| watch::step(GENERATOR, || P::generate(&mut dice, scale)));
        let origin = Origin::Bytes(bytes.get(1..).unwrap_or_default().into());
        let cost = dice.cost().max(if scale == Scale::Medium { MEDIUM_COST } else { 1 });
        (Self(Sample { origin: Some((origin, scale)), ..sample }), cost)
    }

    /// Puts the case through every engine and audit, and panics at a fault.
    pub fn assert_agreement(&self) {
        self.assert(|_| Oracle::<P>::default().routine().judge(&self.0).map(drop));
    }

    /// Panics, with the case as text, if `check` fails.
    pub fn assert<E: fmt::Display>(&self, check: impl FnOnce(&P::Case) -> Result<(), E>) {
        let checked = || watch::step("the check", || check(&self.0.case));
        let subject = Arc::new(Tuned(self.0.settings.clone(), self.0.case.clone()));
        if let Err(why) = abort_on_hang(|| watch::about(subject, checked)) {
            panic!("\n{}", screenful(&format::write(&self.0, &why), WHOLE));
        }
    }
}

impl<'a, P: Puzzle, const LARGE: bool> Arbitrary<'a> for Input<P, LARGE> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self::decode(bytes.bytes(bytes.len())?))
    }
}

impl<P: Puzzle, const LARGE: bool> fmt::Debug for Input<P, LARGE> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&screenful(&Tuned::of(&self.0).to_string(), WHOLE))
    }
}

/// Reads the bytes as a user's file, and also as a generated case. Panics if the parser does, or if
/// a case does not read back from its own text.
pub fn assert_round_trip<P: Puzzle>(bytes: &[u8]) {
    let check = || check_file::<P>(bytes).and_then(|()| check_generated::<P>(bytes));
    abort_on_hang(|| watch::step("parser", check)).unwrap_or_else(|why| panic!("{why}"));
}

/// Checks that each case in a user's file reads back from its own text. The file may be refused.
pub(crate) fn check_file<P: Puzzle>(bytes: &[u8]) -> Result<(), String> {
    format::read::<P>(bytes).unwrap_or_default().iter().try_for_each(round_trip::<P>)
}

/// Checks that the case that these bytes generate reads back from its own text.
pub(crate) fn check_generated<P: Puzzle>(bytes: &[u8]) -> Result<(), String> {
    round_trip::<P>(&Input::<P>::decode(bytes).0)
}

fn round_trip<P: Puzzle>(sample: &Sample<P::Case>) -> Result<(), String> {
    let text = format::write(sample, &"a round trip");
    format::check_reads_back::<P>(&text, sample).map_err(|why| format!("{why}, for\n{text}"))
}

/// Runs `work` under the thread's own watchdog, unless a runner is watching it already.
pub(super) fn abort_on_hang<T>(work: impl FnOnce() -> T) -> T {
    thread_local! {
        static OWN_POST: Post = {
            let (post, patience) = (Post::default(), patience());
            let watchdog = Watchdog::new(post.clone());
            // With no thread for it, a hang is left to the fuzzer's own timeout.
            _ = thread::Builder::new().spawn(move || keep_watch(watchdog, patience));
            post
        };
    }
    if watch::is_watched() { work() } else { OWN_POST.with(|post| post.occupy(work)) }
}

fn patience() -> Duration {
    let seconds = environment::seconds("GRIDPROOF_PATIENCE");
    seconds.unwrap_or_else(|error| panic!("{error}")).unwrap_or(PATIENCE)
}

fn keep_watch(mut watchdog: Watchdog, patience: Duration) {
    while !watchdog.is_alone() {
        thread::sleep(TICK);
        if let Some(Step { name, subject, .. }) = watchdog.look(patience) {
            let note = format::finding_note(&Fault::hang(name, patience));
            let case = subject.map(|subject| subject.to_string()).unwrap_or_default();
            // Not `eprintln!`, which a test harness would hold back until after the abort.
            _ = writeln!(io::stderr(), "\n{}", screenful(&(note + &case), WHOLE));
            process::abort();
        }
    }
}
