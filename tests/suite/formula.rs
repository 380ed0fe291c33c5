//! The checker's formula forbids no legal walk.

use gridproof::klingon::formula::{Formula, Literal, end, step, used};
use gridproof::klingon::{Case, Klingon, random};
use gridproof::puzzle::{Cell, Depth, Puzzle};

fn cells(case: &Case) -> impl Iterator<Item = Cell> {
    (0..case.rows()).flat_map(|row| (0..case.cols()).map(move |col| Cell::new(row, col)))
}

/// Every legal walk that begins with `walk`, and every loop that one of them closes.
fn explore(case: &Case, walk: Vec<Cell>, walks: &mut Vec<Vec<Cell>>, loops: &mut Vec<Vec<Cell>>) {
    for next in cells(case).filter(|&cell| cell.line_distance(walk[walk.len() - 1]) == Some(1)) {
        if next == walk[0] && walk.len() > 2 && walk.iter().min() == Some(&next) {
            loops.push(walk.clone());
        } else if walk.iter().all(|&cell| case.label(cell) != case.label(next)) {
            explore(case, [&walk[..], &[next]].concat(), walks, loops);
        }
    }
    walks.push(walk);
}

/// Gives the cells' variables their meaning, and makes a counter true only where a clause
/// demands that.
fn is_satisfied(case: &Case, formula: &Formula<'_>, walk: &[Cell]) -> bool {
    let mut values = vec![false; formula.variables as usize + 1];
    let steps = walk.windows(2).map(|pair| step(case, pair[0], pair[1]));
    let ends = [walk[0], walk[walk.len() - 1]].map(|cell| end(case, cell));
    let stood_on = walk.iter().map(|&cell| used(case, cell));
    stood_on.chain(steps).chain(ends).for_each(|literal| values[literal as usize] = true);
    let first_counter = 4 * (case.rows() * case.cols()) as Literal + 1;
    loop {
        let holds = |&literal: &Literal| values[literal.unsigned_abs() as usize] == (literal > 0);
        let broken = formula.clauses.iter().filter(|clause| !clause.iter().any(holds));
        let demands: Option<Vec<Literal>> =
            broken.map(|clause| clause.iter().copied().find(|&at| at >= first_counter)).collect();
        match demands {
            None => return false,
            Some(demands) if demands.is_empty() => return true,
            Some(demands) => demands.iter().for_each(|&at| values[at as usize] = true),
        }
    }
}

/// Gives the counts of walks and of loops.
fn assert_every_walk_fits(case: &Case) -> [usize; 2] {
    let (mut walks, mut loops) = (Vec::new(), Vec::new());
    cells(case).for_each(|cell| explore(case, vec![cell], &mut walks, &mut loops));
    walks.retain(|walk| walk.len() > 1 && case.start().is_none_or(|start| start == walk[0]));
    // The formula for strips has all the clauses of the usual one.
    let formulas: Vec<_> = (2..=case.distinct_values() + 1)
        .map(|length| Formula::new(case, length, true, &loops).unwrap())
        .collect();
    for walk in &walks {
        assert!(is_satisfied(case, &formulas[walk.len() - 2], walk), "{walk:?} in\n{case}");
        assert!(!is_satisfied(case, &formulas[walk.len() - 1], walk), "{walk:?} in\n{case}");
    }
    [walks.len(), loops.len()]
}

#[test]
fn every_walk_of_every_small_city_satisfies_the_formula_for_its_length() {
    // `GRIDPROOF_EXHAUSTIVE` takes it on to nine cells, in minutes.
    let most = if std::env::var_os("GRIDPROOF_EXHAUSTIVE").is_some() { 9 } else { 7 };
    let small =
        Klingon::exhaustive(Depth::Full).take_while(|city| city.rows() * city.cols() <= most);
    let walks: usize = small.map(|city| assert_every_walk_fits(&city)[0]).sum();
    assert!(walks > 80_000, "{walks}");
}

#[test]
fn so_does_every_walk_of_cities_with_inner_cells_and_long_loops() {
    let mut loops = 0;
    for seed in 0..40 {
        let start = (seed % 2 == 1).then_some(Cell::new(seed as usize % 4, seed as usize % 3));
        let city = random(seed, 4, 4, 3 + seed as u32).unwrap().with_start(start).unwrap();
        loops += assert_every_walk_fits(&city)[1];
    }
    assert!(loops > 500, "{loops}");
}
