//! A generator and its two solvers, with their types erased.
//!
//! A case is known by its choices and made again where it is needed, so it need not be `Clone` or `Send`.

use std::fmt::{self, Debug};
use std::sync::Arc;
use std::time::Instant;

use crate::bench::draw::GENERATOR;
use crate::bench::fault::{Fault, watched};
use crate::bench::finding::{Failure, Finding};
use crate::bench::minimise::SHRINK_TIME;
use crate::bench::oracle::NAIVE;
use crate::bench::runner::Runner;
use crate::bench::saved::{ByChoices, tidy};
use crate::bench::simplify::simplify;
use crate::puzzle::choices::{Choice, Origin};
use crate::puzzle::{Dice, Sample, Scale, watch};

/// The puzzle's name in reports and in the names of findings.
pub(super) const NAME: &str = "compare";
const FAST: &str = "fast";
/// A set of two items shows in the same order this often in a row once in 30,000 times.
const SHOWINGS: usize = 16;

/// A case that can put itself to both solvers.
trait Contested: Debug {
    fn judge(&self) -> Result<(), Fault>;
}

struct WithJudge<Case, Judge>(Case, Arc<Judge>);

impl<Case: Debug, Judge: Fn(&Case) -> Result<(), Fault>> Contested for WithJudge<Case, Judge> {
    fn judge(&self) -> Result<(), Fault> {
        self.1(&self.0)
    }
}

impl<Case: Debug, Judge> Debug for WithJudge<Case, Judge> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

type Generate = dyn Fn(&mut Dice<'_>) -> Box<dyn Contested> + Send + Sync;

#[derive(Clone)]
pub(super) struct Pair(Arc<Generate>);

impl Pair {
    pub fn new<Case: Debug + 'static, Answer: PartialEq + Debug>(
        generate: impl Fn(&mut Dice<'_>) -> Case + Send + Sync + 'static,
        naive: impl Fn(&Case) -> Answer + Send + Sync + 'static,
        fast: impl Fn(&Case) -> Answer + Send + Sync + 'static,
    ) -> Self {
        let judge = Arc::new(move |case: &Case| {
            let right = watched(NAIVE, || naive(case))?;
            let differs = |given: &Answer| *given != right;
            let message = |given: Answer| format!("answers {given:?}, but naive gives {right:?}");
            let message = watched(FAST, || Some(fast(case)).filter(differs).map(message))?;
            message.map_or(Ok(()), |message| Err(Fault::wrong(FAST, message)))
        });
        Self(Arc::new(move |dice| Box::new(WithJudge(generate(dice), Arc::clone(&judge)))))
    }

    fn draw(&self, origin: &Origin) -> Result<(Box<dyn Contested>, Vec<Choice>), Fault> {
        watched(GENERATOR, || Dice::recorded(origin, &*self.0))
    }

    fn show(&self, origin: &Origin) -> Result<String, Fault> {
        let (case, _) = self.draw(origin)?;
        watched("the case's Debug", || format!("{case:?}"))
    }

    pub fn judge(&self, origin: Origin) -> Result<(), Failure<Drawn>> {
        let (case, choices) =
            self.draw(&origin).map_err(|fault| Failure { fault, sample: None })?;
        let sample =
            Arc::new(Sample::new(NAME, Drawn { pair: self.clone(), choices: choices.into() }));
        let judged = watch::about(sample.clone(), || case.judge());
        judged.map_err(|fault| Failure::on((*sample).clone(), fault))
    }

    /// Whether these choices still give the case with this text.
    pub fn gives(&self, origin: &Origin, text: &str) -> bool {
        let show = || self.show(origin).map(|shown| tidy(&shown)).unwrap_or_default();
        let sorted = |text: &str| {
            let mut characters: Vec<char> = text.chars().collect();
            characters.sort_unstable();
            characters
        };
        // A hash set shows its items in another order each time.
        let now = show();
        now == text || sorted(&now) == sorted(text) && (1..SHOWINGS).any(|_| show() != now)
    }
}

/// A case that has been drawn.
#[derive(Clone)]
pub(super) struct Drawn {
    pair: Pair,
    choices: Arc<[Choice]>,
}

impl Drawn {
    pub fn finding(&self, fault: Fault) -> Finding {
        let text = ByChoices::write(&fault.to_string(), Scale::Small, &self.choices, self);
        Finding::new(NAME, fault, text, self.choices.len())
    }

    /// The finding on the simplest case with a like fault, and what cut the search short, if anything.
    pub fn shrink(self, fault: Fault) -> (Finding, Option<Fault>) {
        let (pair, followed) = (self.pair.clone(), fault.clone());
        let runner = Runner { patience: SHRINK_TIME, ..Runner::default() };
        let (deadline, choices) = (Instant::now() + SHRINK_TIME, self.choices.to_vec());
        let (simpler, mishap) =
            simplify(runner, deadline, choices, move |edited, is_simpler, _| {
                let (case, made) = pair.draw(&Origin::Edited(edited.into())).ok()?;
                let fault = is_simpler(&made).then(|| case.judge().err())??;
                let drawn = Self { pair: pair.clone(), choices: made.as_slice().into() };
                fault.is_like(&followed).then_some((made, (drawn, fault)))
            });
        let (drawn, fault) = simpler.unwrap_or((self, fault));
        (drawn.finding(fault), mishap)
    }
}

impl fmt::Display for Drawn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.pair.show(&Origin::Edited(Arc::clone(&self.choices)));
        f.write_str(&shown.unwrap_or_else(|fault| format!("({fault})")))
    }
}
