//! Checks the evidence behind an answer: the walls, the certificate and the least energy.

use super::reading::Reading;
use crate::energy::case::{Answer, Case};
use crate::energy::fast::{self, Layout, Tuning};
use crate::energy::naive;
use crate::grid::Cell;

pub(super) fn audit(case: &Case, reading: &Reading, naive: Option<&Reading>) -> Result<(), String> {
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
