//! The steps by which one case is judged: ask the naive solver, ask each engine and compare, then certify.
//!
//! The files in `fuzz/fuzz_targets` take these steps by name. `check`, `replay` and `triage` take the same ones
//! through the [`Oracle`](super::oracle::Oracle), so a fuzzer's crash repeats in each of them.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Engine, EngineContext, EngineKind, Puzzle, Sample, is_unfinished};
use crate::engine::{Agreement, BlamedPart, Fault, PassKind, Symptom, watched};

const KNOWN: BlamedPart = BlamedPart::Support("the known answer");

/// One case, and the answers that solvers have given for it so far.
///
/// The right answer is the sample's expected one, or else the naive solver's, or else that of the first engine
/// to give one.
pub struct Examination<'a, P: Puzzle> {
    sample: &'a Sample<P::Case>,
    naive: Option<P::Answer>,
    /// The answers and bounds that have been accepted so far, which are all consistent with one another. The most
    /// trusted comes first: the known answer, then the naive solver's, then the engines'.
    claims: Vec<SolverClaim>,
    /// The answer that the engines agree on, with the engine that is blamed if `certify` finds it wrong.
    agreed: Option<(BlamedPart, P::Answer)>,
    /// The names of the solvers that gave no answer, the naive one included.
    silent: Vec<&'static str>,
    /// How many of the engines in `silent` ran out of budget.
    unfinished: usize,
    is_certified: bool,
}

/// What an engine has said, before it is compared.
pub struct Reply<P: Puzzle> {
    engine: BlamedPart,
    role: EngineKind,
    said: ReplyKind<P::Answer>,
}

enum ReplyKind<Answer> {
    Answer(Answer),
    OutOfBudget,
    /// No answer was expected: the engine is a check that found nothing, or is never run on generated cases.
    NothingOwed,
    /// The engine does not take this case, or is too slow for it, though it is run on other generated cases.
    NotAsked,
}

impl<'a, P: Puzzle> Examination<'a, P> {
    pub(crate) fn of(sample: &'a Sample<P::Case>) -> Self {
        let known =
            sample.expected.clone().map(|expected| SolverClaim::answer(KNOWN, expected, None));
        Self {
            sample,
            naive: None,
            claims: Vec::from_iter(known),
            agreed: None,
            silent: Vec::new(),
            unfinished: 0,
            is_certified: false,
        }
    }

    /// Runs the naive solver. The fault is its panic, or an answer that differs from the sample's expected one.
    /// Running out of budget is no fault.
    pub fn ask_naive(&mut self) -> Result<(), Fault> {
        self.naive = watched(BlamedPart::Naive, || P::naive(&self.sample.case))?;
        let Some(naive) = &self.naive else {
            self.silent.push(BlamedPart::Naive.name());
            return Ok(());
        };
        let claim = || SolverClaim::answer(BlamedPart::Naive, naive.to_string(), P::bounds(naive));
        let claim = watched(BlamedPart::Naive, claim)?;
        claim.check_against(&self.claims)?;
        self.claims.push(claim);
        Ok(())
    }

    /// Runs an engine, unless it is too slow for this generated case.
    pub fn ask(&self, engine: &Engine<P>) -> Result<Reply<P>, Fault> {
        let said = match engine.has_time_for {
            Some(has_time_for) if has_time_for(self.sample) => {
                return self.ask_however_slow(engine);
            }
            Some(_) => ReplyKind::NotAsked,
            None => ReplyKind::NothingOwed,
        };
        Ok(Reply { engine: engine.part(), role: engine.role, said })
    }

    /// Like `ask`, but runs `engine` on any case that it takes, however slow it may be. The fault is the engine's
    /// panic or, if the engine is a check, what it found wrong.
    pub fn ask_however_slow(&self, engine: &Engine<P>) -> Result<Reply<P>, Fault> {
        let (Sample { case, overrides, .. }, part) = (self.sample, engine.part());
        if !watched(part, || (engine.takes)(self.sample))? {
            return Ok(Reply { engine: part, role: engine.role, said: ReplyKind::NotAsked });
        }
        let context = EngineContext {
            overrides,
            at_most: self.claims.first().and_then(SolverClaim::ceiling),
        };
        let answer = watched(part, || (engine.run)(case, context))?;
        let said = match answer.map_err(|why| Fault::wrong(part, why))? {
            Some(answer) => ReplyKind::Answer(answer),
            None if engine.role == EngineKind::Check => ReplyKind::NothingOwed,
            None => ReplyKind::OutOfBudget,
        };
        Ok(Reply { engine: part, role: engine.role, said })
    }

    /// Compares an engine's reply with every earlier answer, and audits its evidence. A reply that fails is
    /// returned as a fault, and later replies are not compared with it.
    pub fn compare(&mut self, Reply { engine, role, said }: Reply<P>) -> Result<(), Fault> {
        match said {
            ReplyKind::Answer(answer) => {
                let claim = watched(engine, || self.checked_claim(engine, role, &answer))??;
                if claim.answer.is_some() {
                    self.agreed.get_or_insert((engine, answer));
                } else if role == EngineKind::Exact {
                    self.note_unfinished(engine);
                }
                self.claims.push(claim);
            }
            ReplyKind::OutOfBudget => self.note_unfinished(engine),
            ReplyKind::NothingOwed => {}
            ReplyKind::NotAsked => self.silent.push(engine.name()),
        }
        Ok(())
    }

    /// Compares `answer` with the earlier claims and audits it, then returns it as a claim. An exact answer is
    /// compared first, since a disagreement is the plainer finding. A heuristic, or a search that was cut short,
    /// claims only bounds. Those are audited first, since they mean nothing until then.
    fn checked_claim(
        &self,
        engine: BlamedPart,
        role: EngineKind,
        answer: &P::Answer,
    ) -> Result<SolverClaim, Fault> {
        let audit = || {
            P::audit(&self.sample.case, answer, self.naive.as_ref())
                .map_err(|why| Fault::new(engine, Symptom::FailedAudit, why))
        };
        if role == EngineKind::Exact && !is_unfinished::<P>(answer) {
            let claim = SolverClaim::answer(engine, answer.to_string(), P::bounds(answer));
            claim.check_against(&self.claims)?;
            return audit().map(|()| claim);
        }
        audit()?;
        let claim = SolverClaim { source: engine, answer: None, bounds: P::bounds(answer) };
        claim.check_against(&self.claims).map(|()| claim)
    }

    fn note_unfinished(&mut self, engine: BlamedPart) {
        self.silent.push(engine.name());
        self.unfinished += 1;
    }

    /// If the case has no known answer and none from the naive solver, tries to prove the engines' answer with
    /// `Puzzle::certify`. The fault is a proof that the answer is wrong, or a panic.
    pub fn certify(&mut self) -> Result<(), Fault> {
        if let Some((engine, answer)) = self.agreed.as_ref().filter(|_| !self.is_known()) {
            let certify = || P::certify(&self.sample.case, answer);
            let certified = watched(BlamedPart::Solver("certificate"), certify)?;
            self.is_certified = certified.map_err(|why| Fault::wrong(*engine, why))?;
        }
        Ok(())
    }

    /// Whether the answer is known from a document, a construction or the naive solver.
    pub(super) fn is_known(&self) -> bool {
        self.claims.first().is_some_and(|claim| !claim.is_from_an_engine())
    }

    /// Like [`compare`](Self::compare). If this engine answers, a failed certificate is then blamed on it, and
    /// not on an earlier one that agreed with it.
    pub(super) fn compare_as_suspect(&mut self, reply: Reply<P>) -> Result<(), Fault> {
        let earlier = self.agreed.take();
        self.compare(reply)?;
        self.agreed = self.agreed.take().or(earlier);
        Ok(())
    }

    /// Ends the examination. The case counts as compared if an engine's answer was also given by a second source,
    /// or was certified. Otherwise it counts as over budget.
    pub(super) fn conclude(self) -> Result<PassKind, Fault> {
        let is_unproven = !self.is_known() && !self.is_certified;
        let sources = self.claims.iter().filter(|claim| claim.answer.is_some()).count();
        let Some((engine, answer)) = self.agreed.filter(|_| sources >= 2 || self.is_certified)
        else {
            return Ok(PassKind::OverBudget);
        };
        Ok(PassKind::Agreed(Agreement {
            class: watched(engine, || P::class(&self.sample.case, &answer))?,
            unfinished: self.unfinished,
            silent: self.silent,
            is_certified: self.is_certified,
            is_unproven,
            ..Agreement::on(self.sample.label)
        }))
    }
}

/// What one source (the known answer, the naive solver or an engine) says of a case: the answer as text, or only a
/// lower and an upper bound on it.
struct SolverClaim {
    source: BlamedPart,
    answer: Option<String>,
    bounds: Option<RangeInclusive<i64>>,
}

impl SolverClaim {
    /// The claim that the answer is `text`. If there are no `bounds`, as with an answer from a file, and `text` is
    /// an integer `n`, the bounds are `n..=n`.
    fn answer(source: BlamedPart, text: String, bounds: Option<RangeInclusive<i64>>) -> Self {
        let bounds = bounds.or_else(|| text.parse().ok().map(|number| number..=number));
        Self { source, answer: Some(text), bounds }
    }

    fn is_from_an_engine(&self) -> bool {
        matches!(self.source, BlamedPart::Solver(_))
    }

    /// Returns the upper bound that later engines get as `EngineContext::at_most`, if the claim has bounds. A bound
    /// from an engine is raised by one, so that a later engine must itself rule out a higher answer, and stays an
    /// independent check.
    fn ceiling(&self) -> Option<i64> {
        self.bounds.as_ref()?.end().checked_add(self.is_from_an_engine().into())
    }

    /// Returns a fault of this claim's source if the claim contradicts one of the earlier, more trusted `claims`.
    /// If that earlier claim is an engine's, the fault names that engine as a second suspect.
    fn check_against(&self, claims: &[Self]) -> Result<(), Fault> {
        let Some(earlier) = claims.iter().find(|earlier| !self.fits(earlier)) else {
            return Ok(());
        };
        let message = format!("answers {self}, but {} gives {earlier}", earlier.source.name());
        let rival = earlier.is_from_an_engine().then_some(earlier.source);
        Err(Fault::wrong(self.source, message).or_of(rival))
    }

    /// Whether two claims are consistent: their answers are equal or, if one has no answer, their bounds overlap.
    /// Claims with nothing to compare are consistent.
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

impl fmt::Display for SolverClaim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.answer, &self.bounds) {
            (None, Some(bounds)) => write!(f, "from {} to {}", bounds.start(), bounds.end()),
            (answer, _) => f.write_str(answer.as_deref().unwrap_or_default()),
        }
    }
}
