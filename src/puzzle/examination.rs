//! The steps by which one case is judged: ask the naive solver, ask each engine and compare, then certify.
//!
//! The files in `fuzz/fuzz_targets` take these steps by name. `check`, `replay` and `triage` take the same ones
//! through the [`Oracle`](super::oracle::Oracle), so a fuzzer's crash repeats in each of them.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Brief, Engine, Puzzle, Role, Sample, is_unfinished};
use crate::engine::{Agreement, Fault, Part, Pass, Symptom, watched};

const KNOWN: Part = Part::Support("the known answer");

/// One case, and what has been said of it so far.
///
/// The right answer is the sample's expected one, or else the naive solver's, or else that of the first engine
/// to give one.
pub struct Examination<'a, P: Puzzle> {
    sample: &'a Sample<P::Case>,
    naive: Option<P::Answer>,
    /// They all fit one another. The most trusted comes first.
    claims: Vec<Claim>,
    /// The engines' answer, and the engine that is to blame if it cannot be certified.
    agreed: Option<(Part, P::Answer)>,
    /// The solvers that gave no answer, and how many of those ran out of budget.
    silent: Vec<&'static str>,
    unfinished: usize,
    is_certified: bool,
}

/// What an engine has said, before it is compared.
pub struct Reply<P: Puzzle> {
    engine: Part,
    role: Role,
    said: Said<P::Answer>,
}

enum Said<Answer> {
    Answer(Answer),
    OutOfBudget,
    /// The engine is a check that found nothing, or it is never run on generated cases.
    NothingOwed,
    /// The engine does not take this case, or has no time for it, though it has for others.
    NotAsked,
}

impl<'a, P: Puzzle> Examination<'a, P> {
    pub(crate) fn of(sample: &'a Sample<P::Case>) -> Self {
        let known = sample.expected.clone().map(|expected| Claim::answer(KNOWN, expected, None));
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

    /// Runs the naive solver. Its answer, if it has the budget for one, must be the expected one.
    pub fn ask_naive(&mut self) -> Result<(), Fault> {
        self.naive = watched(Part::Naive, || P::naive(&self.sample.case))?;
        let Some(naive) = &self.naive else {
            self.silent.push(Part::Naive.name());
            return Ok(());
        };
        let claim = || Claim::answer(Part::Naive, naive.to_string(), P::bounds(naive));
        let claim = watched(Part::Naive, claim)?;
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
            Some(_) => Said::NotAsked,
            None => Said::NothingOwed,
        };
        Ok(Reply { engine: engine.part(), role: engine.role, said })
    }

    /// Runs an engine, if it takes the case. The fault is its panic, or what it has found if it is a check.
    pub fn ask_however_slow(&self, engine: &Engine<P>) -> Result<Reply<P>, Fault> {
        let (Sample { case, settings, .. }, part) = (self.sample, engine.part());
        if !watched(part, || (engine.takes)(self.sample))? {
            return Ok(Reply { engine: part, role: engine.role, said: Said::NotAsked });
        }
        let brief = Brief { settings, at_most: self.claims.first().and_then(Claim::ceiling) };
        let answer = watched(part, || (engine.run)(case, brief))?;
        let said = match answer.map_err(|why| Fault::wrong(part, why))? {
            Some(answer) => Said::Answer(answer),
            None if engine.role == Role::Check => Said::NothingOwed,
            None => Said::OutOfBudget,
        };
        Ok(Reply { engine: part, role: engine.role, said })
    }

    /// Holds a reply against every earlier answer, and audits its evidence. One that fails is not kept.
    pub fn compare(&mut self, Reply { engine, role, said }: Reply<P>) -> Result<(), Fault> {
        match said {
            Said::Answer(answer) => {
                let claim = watched(engine, || self.checked_claim(engine, role, &answer))??;
                if claim.answer.is_some() {
                    self.agreed.get_or_insert((engine, answer));
                } else if role == Role::Exact {
                    self.note_unfinished(engine);
                }
                self.claims.push(claim);
            }
            Said::OutOfBudget => self.note_unfinished(engine),
            Said::NothingOwed => {}
            Said::NotAsked => self.silent.push(engine.name()),
        }
        Ok(())
    }

    /// An answer is compared before it is audited, since a disagreement is the plainer finding. A heuristic,
    /// or a search that was cut short, claims only bounds, which mean nothing until they are audited.
    fn checked_claim(&self, engine: Part, role: Role, answer: &P::Answer) -> Result<Claim, Fault> {
        let audit = || {
            P::audit(&self.sample.case, answer, self.naive.as_ref())
                .map_err(|why| Fault::new(engine, Symptom::FailedAudit, why))
        };
        if role == Role::Exact && !is_unfinished::<P>(answer) {
            let claim = Claim::answer(engine, answer.to_string(), P::bounds(answer));
            claim.check_against(&self.claims)?;
            return audit().map(|()| claim);
        }
        audit()?;
        let claim = Claim { source: engine, answer: None, bounds: P::bounds(answer) };
        claim.check_against(&self.claims).map(|()| claim)
    }

    fn note_unfinished(&mut self, engine: Part) {
        self.silent.push(engine.name());
        self.unfinished += 1;
    }

    /// Where only engines have answered, tries to prove their answer by a certificate.
    pub fn certify(&mut self) -> Result<(), Fault> {
        if let Some((engine, answer)) = self.agreed.as_ref().filter(|_| !self.is_known()) {
            let certify = || P::certify(&self.sample.case, answer);
            let certified = watched(Part::Solver("certificate"), certify)?;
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

    /// A case is compared if two sources give the answer, or one does and it is certified.
    pub(super) fn conclude(self) -> Result<Pass, Fault> {
        let is_unproven = !self.is_known() && !self.is_certified;
        let sources = self.claims.iter().filter(|claim| claim.answer.is_some()).count();
        let Some((engine, answer)) = self.agreed.filter(|_| sources >= 2 || self.is_certified)
        else {
            return Ok(Pass::OverBudget);
        };
        Ok(Pass::Agreed(Agreement {
            class: watched(engine, || P::class(&self.sample.case, &answer))?,
            unfinished: self.unfinished,
            silent: self.silent,
            is_certified: self.is_certified,
            is_unproven,
            ..Agreement::on(self.sample.label)
        }))
    }
}

/// What one source says of a case: its answer, or only the values that are still open.
struct Claim {
    source: Part,
    answer: Option<String>,
    bounds: Option<RangeInclusive<i64>>,
}

impl Claim {
    /// An answer that comes with no bounds, as one from a file does, stands for the number that it spells.
    fn answer(source: Part, text: String, bounds: Option<RangeInclusive<i64>>) -> Self {
        let bounds = bounds.or_else(|| text.parse().ok().map(|number| number..=number));
        Self { source, answer: Some(text), bounds }
    }

    fn is_from_an_engine(&self) -> bool {
        matches!(self.source, Part::Solver(_))
    }

    /// Where a later search may begin. An engine's bound is raised by one, so that the later one must
    /// itself rule out more, and stays a witness.
    fn ceiling(&self) -> Option<i64> {
        self.bounds.as_ref()?.end().checked_add(self.is_from_an_engine().into())
    }

    /// Holds it against the earlier claims, which are the more trusted.
    fn check_against(&self, claims: &[Self]) -> Result<(), Fault> {
        let Some(earlier) = claims.iter().find(|earlier| !self.fits(earlier)) else {
            return Ok(());
        };
        let message = format!("answers {self}, but {} gives {earlier}", earlier.source.name());
        let rival = earlier.is_from_an_engine().then_some(earlier.source);
        Err(Fault::wrong(self.source, message).or_of(rival))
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
