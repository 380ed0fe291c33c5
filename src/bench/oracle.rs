//! Judges one case: every engine against the naive solver, a known answer, and the audits.

use super::claims::{Claim, Claims};
use super::fault::{Fault, watched};
use crate::puzzle::{Engine, Puzzle, Sample, is_unfinished};

/// The naive solver's name in faults and reports.
pub(super) const NAIVE: &str = "naive";

/// How a case went when no engine was at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// At least two sources gave the answer and they agree, or one did and it is certified.
    #[non_exhaustive]
    Agreed {
        /// The heading that the answer counts under.
        class: &'static str,
        /// How many engines ran out of budget before they had the answer.
        unfinished: usize,
    },
    /// Budgets ran out, and left nothing to compare. This is not a pass.
    OverBudget,
}

/// An outcome, and the solvers that gave no answer towards it, the naive one included.
pub(super) struct Judgement {
    pub outcome: Outcome,
    pub silent: Vec<&'static str>,
    pub is_certified: bool,
}

/// A set of engines, ready to be judged.
#[derive(Debug)]
pub struct Oracle<P: Puzzle> {
    engines: Vec<Engine<P>>,
}

impl<P: Puzzle> Clone for Oracle<P> {
    fn clone(&self) -> Self {
        Self::new(self.engines.clone())
    }
}

impl<P: Puzzle> Default for Oracle<P> {
    /// The oracle for all of the puzzle's engines.
    fn default() -> Self {
        Self::new(P::engines())
    }
}

impl<P: Puzzle> Oracle<P> {
    /// The oracle for these engines.
    pub fn new(engines: Vec<Engine<P>>) -> Self {
        Self { engines }
    }

    /// The same oracle without the engines that are too slow for every generated case.
    pub(crate) fn routine(&self) -> Self {
        Self::new(self.engines.iter().filter(|engine| !engine.is_slow()).cloned().collect())
    }

    /// Puts a case through every engine and audit. A panic is a fault like any other.
    ///
    /// The right answer is the sample's expected one, or else the naive solver's, or else that of
    /// the first engine to give one. It runs on the calling thread, with no limit on its time.
    pub fn judge(&self, sample: &Sample<P::Case>) -> Result<Outcome, Fault> {
        Ok(self.examine(sample)?.outcome)
    }

    pub(super) fn examine(&self, sample: &Sample<P::Case>) -> Result<Judgement, Fault> {
        let (case, mut claims) = (&sample.case, Claims::default());
        if let Some(expected) = &sample.expected {
            claims.add("the known answer", Claim::Answer(expected.clone()))?;
        }
        let naive = watched(NAIVE, || {
            let naive = P::naive(case);
            naive
                .iter()
                .try_for_each(|naive| claims.add(NAIVE, Claim::Answer(naive.to_string())))?;
            Ok(naive)
        })??;
        let is_known = claims.answers() > 0;
        let (mut first, mut silent) = (None, Vec::new());
        for engine in &self.engines {
            let name = engine.name();
            match watched(name, || try_engine(engine, case, naive.as_ref(), &mut claims))?? {
                Said::Answer(answer) => _ = first.get_or_insert((name, answer)),
                Said::Guess => {}
                Said::Nothing if engine.is_check() => {}
                Said::Nothing => silent.push(name),
            }
        }
        let (mut outcome, mut is_certified) = (Outcome::OverBudget, false);
        if let Some((name, answer)) = first {
            if !is_known {
                let certified = watched("certificate", || P::certify(case, &answer))?;
                is_certified = certified.map_err(|why| Fault::wrong(name, why))?;
            }
            if is_certified || claims.answers() > 1 {
                let class = watched(name, || P::class(case, &answer))?;
                outcome = Outcome::Agreed { class, unfinished: silent.len() };
            }
        }
        silent.extend(naive.is_none().then_some(NAIVE));
        Ok(Judgement { outcome, silent, is_certified })
    }
}

/// What an engine has added to a case.
enum Said<A> {
    Answer(A),
    /// A heuristic's result, which passed its audit.
    Guess,
    /// It ran out of budget. What it did claim passed its audit.
    Nothing,
}

/// Runs an engine, audits it, and holds what it claims against the earlier claims.
fn try_engine<P: Puzzle>(
    engine: &Engine<P>,
    case: &P::Case,
    naive: Option<&P::Answer>,
    claims: &mut Claims,
) -> Result<Said<P::Answer>, Fault> {
    let Some(answer) = engine.solve(case) else { return Ok(Said::Nothing) };
    let (name, is_answer) = (engine.name(), engine.is_exact() && !is_unfinished::<P>(&answer));
    if is_answer {
        claims.add(name, Claim::Answer(answer.to_string()))?;
    }
    P::audit(case, &answer, naive).map_err(|why| Fault::wrong(name, why))?;
    P::bounds(&answer).map(|bounds| claims.add(name, Claim::Bounds(bounds))).transpose()?;
    Ok(match (is_answer, engine.is_exact()) {
        (true, _) => Said::Answer(answer),
        (false, true) => Said::Nothing,
        (false, false) => Said::Guess,
    })
}
