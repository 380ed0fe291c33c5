//! Energy as a [`Puzzle`]: which engines run, and what each must get right.

use std::fmt;

use super::case::{Answer, Case, Limits};
use super::certificate::Certificate;
use super::fast::{self, Layout, Tuning};
use super::{examples, freeze, generate, naive, planted, shrink};
use crate::puzzle::{Cell, Depth, Dice, Engine, ParseError, Puzzle, Sample, Scale};

/// The most states that the bench lets the naive solver have. Certificates judge larger boards.
const NAIVE_STATES: usize = 500_000;

/// Energy Game on Grid, for the bench.
#[derive(Clone, Copy, Debug)]
pub struct Energy;

/// An answer, and whatever else an engine claims about the case.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(super) answer: Answer,
    pub(super) least_energy: Option<Option<usize>>,
    pub(super) certificate: Option<Certificate>,
    pub(super) layout: Option<Layout>,
    /// Filled by the naive solver alone, so that its walls are built once for all engines.
    naive_walls: Option<Vec<bool>>,
}

impl Reading {
    pub(super) fn of(answer: impl Into<Answer>) -> Self {
        let answer = answer.into();
        Self { answer, least_energy: None, certificate: None, layout: None, naive_walls: None }
    }

    pub(super) fn of_least(case: &Case, least: Option<usize>) -> Self {
        let possible = least.is_some_and(|least| least <= case.energy);
        Self { least_energy: Some(least), ..Self::of(possible) }
    }

    pub(super) fn of_route(route: Option<Vec<Cell>>) -> Self {
        Self { certificate: route.clone().map(Certificate::Route), ..Self::of(route.is_some()) }
    }

    pub(super) fn of_certificate(certificate: Certificate) -> Self {
        let possible = matches!(certificate, Certificate::Route(_));
        Self { certificate: Some(certificate), ..Self::of(possible) }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.answer.fmt(f)
    }
}

/// The naive solver's least energy, where the bench can afford it.
pub(super) fn cheap_least_energy(case: &Case) -> Option<Option<usize>> {
    let states = (case.rows * case.cols).saturating_mul(case.max_energy());
    if states <= NAIVE_STATES { naive::least_energy(case) } else { None }
}

impl Puzzle for Energy {
    const NAME: &'static str = "energy";
    const SCALES: &'static [Scale] = &[Scale::Small, Scale::Medium, Scale::Large];

    type Case = Case;
    type Answer = Reading;

    fn generate(dice: &mut Dice<'_>, scale: Scale) -> Sample<Case> {
        generate::aimed(dice, scale)
    }

    fn naive(case: &Case) -> Option<Reading> {
        let least = cheap_least_energy(case)?;
        Some(Reading { naive_walls: Some(naive::walls(case)), ..Reading::of_least(case, least) })
    }

    fn engines() -> Vec<Engine<Self>> {
        let mut engines = vec![
            Engine::new("fast", |case| Some(Reading::of(fast::solve(case)))),
            Engine::new("least-energy", |case| {
                Some(Reading::of_least(case, fast::least_energy(case)))
            }),
            Engine::new("certificate", |case| {
                Some(Reading::of_certificate(fast::certificate(case)))
            }),
        ];
        engines.extend(Tuning::each_level().into_iter().map(|(name, tuning)| {
            Engine::new(name, move |case| {
                Some(Reading {
                    layout: Some(tuning.layout(case)),
                    ..Reading::of_route(tuning.route(case))
                })
            })
        }));
        engines
    }

    fn audit(case: &Case, reading: &Reading, naive: Option<&Reading>) -> Result<(), String> {
        if let Some(layout) = &reading.layout {
            match naive.and_then(|naive| naive.naive_walls.as_ref()) {
                Some(walls) => compare_walls(case, layout, walls)?,
                None => compare_walls(case, layout, &naive::walls(case))?,
            }
        }
        if let Some(certificate) = &reading.certificate {
            certificate.check(case).map_err(|flaw| flaw.to_string())?;
        }
        match (reading.least_energy, naive.and_then(|naive| naive.least_energy)) {
            (Some(claimed), Some(least)) if claimed != least => {
                let [claimed, least] = [claimed, least].map(describe);
                Err(format!("gives {claimed} as the least energy, but naive gives {least}"))
            }
            (Some(claimed), None) => certify_least_energy(case, claimed),
            _ => Ok(()),
        }
    }

    fn class(_: &Case, reading: &Reading) -> &'static str {
        match reading.answer {
            Answer::Possible => "Possible",
            Answer::Impossible => "Impossible",
        }
    }

    fn shrink(case: &Case) -> Vec<Case> {
        shrink::simpler(case)
    }

    fn size(case: &Case) -> usize {
        case.rows * case.cols
    }

    fn parse(text: &str) -> Result<Vec<Sample<Case>>, ParseError> {
        // A finding from `replay --large` must open too.
        super::parse(text, Limits::Large)
    }

    fn examples() -> Vec<Sample<Case>> {
        examples::examples()
    }

    fn exhaustive(depth: Depth) -> impl Iterator<Item = Case> + Send {
        freeze::every_case(if depth == Depth::Full { 12 } else { 6 })
    }

    fn planted() -> Vec<Engine<Self>> {
        planted::engines()
    }

    fn uniform(dice: &mut Dice<'_>, scale: Scale) -> Option<Case> {
        Some(generate::uniform(dice, scale))
    }
}

/// Compares wall generation at every vector level with the literal loop, and nothing else.
pub fn check_walls(case: &Case) -> Result<(), String> {
    let walls = naive::walls(case);
    Tuning::each_level().into_iter().try_for_each(|(name, tuning)| {
        compare_walls(case, &tuning.layout(case), &walls).map_err(|why| format!("{name} {why}"))
    })
}

fn compare_walls(case: &Case, layout: &Layout, walls: &[bool]) -> Result<(), String> {
    for (row, walls) in walls.chunks(case.cols).enumerate() {
        let wrong = |&col: &usize| layout.is_wall(Cell::new(row, col)) != walls[col];
        if let Some(col) = (0..case.cols).find(wrong) {
            return Err(format!("differs from the literal wall loop at {}", Cell::new(row, col)));
        }
    }
    Ok(())
}

/// The least energy is proven by a route with that energy, and a table with one less.
fn certify_least_energy(case: &Case, least: Option<usize>) -> Result<(), String> {
    let too_little = least.map_or(case.max_energy(), |least| least.saturating_sub(1));
    for (energy, answer) in [(least, Answer::Possible), (Some(too_little), Answer::Impossible)] {
        if let Some(case) = energy.and_then(|energy| case.with_energy(energy))
            && fast::certificate(&case).check(&case) != Ok(answer)
        {
            let (least, energy) = (describe(least), case.energy);
            return Err(format!(
                "gives {least} as the least energy, but {energy} is not certified {answer}"
            ));
        }
    }
    Ok(())
}

fn describe(least: Option<usize>) -> String {
    least.map_or("none".to_owned(), |least| least.to_string())
}
