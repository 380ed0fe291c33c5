//! The rules, transcribed: the literal wall loop and a search over every (cell, energy) state.

use super::case::{Answer, Case};

/// The most (cell, energy) states that the naive solver takes on. For a case with more, `solve` and `least_energy`
/// return `None`.
pub const STATE_BUDGET: usize = 20_000_000;

/// Generates the walls exactly as the rules say. Returns a flag for each cell, row by row, which is `true` for a wall.
pub fn walls(case: &Case) -> Vec<bool> {
    let (n, m, start, target) = (case.rows(), case.cols(), case.start(), case.target());
    let mut wall = vec![false; n * m];
    let mut x =
        (n + 2 * m + 3 * start.row + 4 * start.col + 5 * target.row + 6 * target.col) as u64;
    for patch in case.patches() {
        for row in patch.top..=patch.bottom {
            for col in patch.left..=patch.right {
                x = (1_103_515_245 * x + 12_345) % (1 << 31);
                wall[row * m + col] = x < u64::from(patch.threshold);
            }
        }
    }
    wall[start.row * m + start.col] = false;
    wall[target.row * m + target.col] = false;
    wall
}

/// Whether the target can be reached, or `None` if the case has more states than [`STATE_BUDGET`].
pub fn solve(case: &Case) -> Option<Answer> {
    affordable(case, case.energy()).then(|| reaches(case, &walls(case), case.energy()).into())
}

/// The least starting energy that reaches the target, as `Some(Some(energy))`. Returns `Some(None)` if no energy does,
/// and `None` if the search would have more states than [`STATE_BUDGET`].
pub fn least_energy(case: &Case) -> Option<Option<usize>> {
    affordable(case, case.max_energy()).then(|| {
        // Energy can be dropped for free, so every energy that fails is below every energy that works, and a binary
        // search finds the boundary.
        let wall = walls(case);
        let energies: Vec<usize> = (1..=case.max_energy()).collect();
        energies.get(energies.partition_point(|&energy| !reaches(case, &wall, energy))).copied()
    })
}

fn affordable(case: &Case, energy: usize) -> bool {
    (case.rows() * case.cols()).saturating_mul(energy + 1) <= STATE_BUDGET
}

fn reaches(case: &Case, wall: &[bool], energy: usize) -> bool {
    let (n, m) = (case.rows(), case.cols());
    let mut seen = vec![false; n * m * (energy + 1)];
    let mut stack = vec![(case.start().row, case.start().col, energy)];
    while let Some((r, c, e)) = stack.pop() {
        if (r, c) == (case.target().row, case.target().col) {
            return true;
        }
        // A subtraction below 0 (off the top, off the left, or from no energy) wraps round to a huge number, which the
        // bounds test below rejects.
        let (up, left, tired) = (r.wrapping_sub(e), c.wrapping_sub(e), e.wrapping_sub(1));
        for (r, c, e) in [(r, c, tired), (up, c, e), (r + e, c, e), (r, left, e), (r, c + e, e)] {
            if r < n && c < m && e <= energy && !wall[r * m + c] && !seen[(e * n + r) * m + c] {
                seen[(e * n + r) * m + c] = true;
                stack.push((r, c, e));
            }
        }
    }
    false
}
