//! Judges one case: every engine against the naive solver, a known answer, and the audits.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::fault::{Fault, NAIVE, watched};
use super::runner::{Agreement, Attempt, Failure, Pass};
use super::samples::{Test, Tester};
use crate::puzzle::{Brief, Engine, Puzzle, Role, Sample, is_unfinished};

const KNOWN: &str = "the known answer";
/// How many engines judge a suspect on a case that naive cannot.
const JUDGES: usize = 2;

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

/// A set of engines, ready to be judged.
#[derive(Debug)]
pub struct Oracle<P: Puzzle> {
    engines: Vec<Engine<P>>,
    /// Whether its cases are generated ones, which an engine may have no time for.
    is_routine: bool,
}

impl<P: Puzzle> Clone for Oracle<P> {
    fn clone(&self) -> Self {
        Self { engines: self.engines.clone(), ..*self }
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
        Self { engines, is_routine: false }
    }

    /// The same oracle for generated cases.
    pub(crate) fn routine(&self) -> Self {
        Self { is_routine: true, ..self.clone() }
    }

    pub(crate) fn tester(&self) -> Tester<P> {
        Arc::new(self.clone())
    }

    /// Puts a case through every engine and audit. A panic is a fault like any other.
    ///
    /// The right answer is the sample's expected one, or else the naive solver's, or else that of
    /// the first engine to give one. It runs on the calling thread, with no limit on its time.
    pub fn judge(&self, sample: &Sample<P::Case>) -> Result<Outcome, Fault> {
        Ok(match self.examine(sample, None)? {
            Some(Agreement { class, unfinished, .. }) => Outcome::Agreed { class, unfinished },
            None => Outcome::OverBudget,
        })
    }

    /// All of them, unless a fault is sought. Its suspects then come last, and only a case whose answer
    /// is not known needs a few others, to judge them.
    fn engines_for(&self, sought: Option<&Fault>, is_known: bool) -> Vec<&Engine<P>> {
        let Some(fault) = sought else { return self.engines.iter().collect() };
        let is_suspect = |engine: &&Engine<P>| fault.suspects(engine.name());
        let judges = self.engines.iter().filter(|engine| !is_known && !is_suspect(engine));
        judges.take(JUDGES).chain(self.engines.iter().filter(is_suspect)).collect()
    }

    /// `None` is over budget.
    fn examine(
        &self,
        sample: &Sample<P::Case>,
        sought: Option<&Fault>,
    ) -> Result<Option<Agreement>, Fault> {
        let (case, mut claims) = (&sample.case, Vec::new());
        if let Some(expected) = &sample.expected {
            claims.push(Claim::answer(KNOWN, expected.clone(), None));
        }
        let naive = watched(NAIVE, || P::naive(case))?;
        if let Some(naive) = &naive {
            let claim = || Claim::answer(NAIVE, naive.to_string(), P::bounds(naive));
            watched(NAIVE, claim)?.join(&mut claims)?;
        }
        let is_known = !claims.is_empty();
        let (mut answers, mut silent, mut unfinished) = (Vec::new(), Vec::new(), 0);
        for engine in self.engines_for(sought, is_known) {
            let name = engine.name();
            if self.is_routine {
                let Some(has_time_for) = engine.has_time_for else { continue };
                if !has_time_for(case) {
                    silent.push(name);
                    continue;
                }
            }
            let earlier_claims = claims.len();
            let said = watched(name, || try_engine(engine, sample, naive.as_ref(), &mut claims));
            match said.flatten() {
                Ok(Said::Answer(answer)) => answers.push((name, answer)),
                Ok(Said::NoMore) => {}
                Ok(Said::TooLittle) => {
                    silent.push(name);
                    unfinished += 1;
                }
                // A judge may share the suspect's code, and its mistake. It then has no say.
                Err(_) if sought.is_some_and(|fault| !fault.suspects(name)) => {
                    claims.truncate(earlier_claims)
                }
                Err(fault) => return Err(fault),
            }
        }
        // They agree, so one is certified for all: the suspect's, or else that of the engine that users get.
        let Some((name, answer)) =
            (if sought.is_some() { answers.last() } else { answers.first() })
        else {
            return Ok(None);
        };
        let certify = || P::certify(case, answer).map_err(|why| Fault::wrong(name, why));
        let is_certified = !is_known && watched("certificate", certify).flatten()?;
        if !is_certified && claims.iter().filter(|claim| claim.answer.is_some()).count() < 2 {
            return Ok(None);
        }
        let class = watched(name, || P::class(case, answer))?;
        silent.extend(naive.is_none().then_some(NAIVE));
        Ok(Some(Agreement { shape: sample.label, class, unfinished, silent, is_certified }))
    }
}

impl<P: Puzzle> Test<P> for Oracle<P> {
    fn test(&self, sample: &Sample<P::Case>, attempt: Attempt<'_>) -> Result<Pass, Failure> {
        Ok(self.examine(sample, attempt.sought())?.map_or(Pass::OverBudget(None), Pass::Agreed))
    }
}

/// What an engine has added to a case. All that it did claim has passed its audit.
enum Said<A> {
    Answer(A),
    /// It is a heuristic or a check, which owes no answer.
    NoMore,
    /// It ran out of budget.
    TooLittle,
}

/// Runs an engine, audits it, and holds what it claims against the earlier claims.
fn try_engine<P: Puzzle>(
    engine: &Engine<P>,
    Sample { case, settings, .. }: &Sample<P::Case>,
    naive: Option<&P::Answer>,
    claims: &mut Vec<Claim>,
) -> Result<Said<P::Answer>, Fault> {
    let name = engine.name();
    let at_most = claims.first().and_then(Claim::ceiling);
    let run = (engine.run)(case, Brief { settings, at_most });
    let Some(answer) = run.map_err(|why| Fault::wrong(name, why))? else {
        return Ok(if engine.role == Role::Check { Said::NoMore } else { Said::TooLittle });
    };
    let audit = || P::audit(case, &answer, naive).map_err(|why| Fault::audit(name, why));
    if engine.role == Role::Exact && !is_unfinished::<P>(&answer) {
        Claim::answer(name, answer.to_string(), P::bounds(&answer)).join(claims)?;
        audit()?;
        return Ok(Said::Answer(answer));
    }
    audit()?;
    Claim { source: name, answer: None, bounds: P::bounds(&answer) }.join(claims)?;
    Ok(if engine.role == Role::Exact { Said::TooLittle } else { Said::NoMore })
}

/// What one source says of a case: its answer, or only the values that are still open.
struct Claim {
    source: &'static str,
    answer: Option<String>,
    bounds: Option<RangeInclusive<i64>>,
}

impl Claim {
    /// An answer that comes with no bounds, as one from a file does, stands for the number that it spells.
    fn answer(source: &'static str, text: String, bounds: Option<RangeInclusive<i64>>) -> Self {
        let bounds = bounds.or_else(|| text.parse().ok().map(|number| number..=number));
        Self { source, answer: Some(text), bounds }
    }

    fn is_from_an_engine(&self) -> bool {
        ![KNOWN, NAIVE].contains(&self.source)
    }

    /// Where a later search may begin. An engine's bound is raised by one, so that the later one must
    /// itself rule out more, and stays a witness.
    fn ceiling(&self) -> Option<i64> {
        self.bounds.as_ref()?.end().checked_add(self.is_from_an_engine().into())
    }

    /// Joins the earlier claims, which are the more trusted, if it fits them all.
    fn join(self, claims: &mut Vec<Self>) -> Result<(), Fault> {
        if let Some(earlier) = claims.iter().find(|earlier| !self.fits(earlier)) {
            let message = format!("answers {self}, but {} gives {earlier}", earlier.source);
            let rival = earlier.is_from_an_engine().then_some(earlier.source);
            return Err(Fault { rival, ..Fault::wrong(self.source, message) });
        }
        claims.push(self);
        Ok(())
    }

    fn fits(&self, other: &Self) -> bool {
        match (&self.answer, &other.answer, &self.bounds, &other.bounds) {
            (Some(one), Some(other), ..) => one == other,
            (.., Some(one), Some(other)) => {
                one.start() <= other.end() && other.start() <= one.end()
            }
            _ => true,
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.answer, &self.bounds) {
            (None, Some(bounds)) => write!(f, "from {} to {}", bounds.start(), bounds.end()),
            (answer, _) => f.write_str(answer.as_deref().unwrap_or_default()),
        }
    }
}
