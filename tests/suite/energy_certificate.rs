//! The checker rejects tampered certificates, each for the right reason.

use gridproof::energy::{Answer, Case, Certificate, Energy, Flaw, fast, naive};
use gridproof::puzzle::{Cell, Dice, Puzzle, Scale};

use crate::energy::{case, example};

#[test]
fn tampered_routes_are_rejected() {
    // 1001 1110 1111 1010 0001, from (0,1) to (3,3) with energy 3.
    let case = example("2");
    let check = |case: &Case, cells: &[(usize, usize)]| {
        Certificate::Route(cells.iter().map(|&(row, col)| Cell::new(row, col)).collect())
            .check(case)
    };
    let jump = |a: (usize, usize), b: (usize, usize)| {
        Err(Flaw::Jump(Cell::new(a.0, a.1), Cell::new(b.0, b.1)))
    };
    let good = [(0, 1), (3, 1), (3, 3)];
    assert_eq!(check(&case, &good), Ok(Answer::Possible));
    assert_eq!(check(&case.with_energy(2).unwrap(), &good), jump((0, 1), (3, 1)));
    for ends in [&[][..], &good[1..], &good[..2]] {
        assert_eq!(check(&case, ends), Err(Flaw::Ends));
    }
    for (row, col) in [(0, 3), (5, 1), (0, 4), (3, 4)] {
        assert_eq!(
            check(&case, &[(0, 1), (row, col), (3, 3)]),
            Err(Flaw::NotFree(Cell::new(row, col)))
        );
    }
    assert_eq!(check(&case, &[(0, 1), (3, 3)]), jump((0, 1), (3, 3)));
    assert_eq!(check(&case, &[(0, 1), (0, 1), (3, 1), (3, 3)]), jump((0, 1), (0, 1)));
    assert_eq!(check(&case, &[(0, 1), (0, 2), (0, 1), (3, 1), (3, 3)]), jump((0, 1), (3, 1)));
}

#[test]
fn tampered_tables_are_rejected() {
    // 0 0 0 1 1 0: the last gap needs three.
    let case = case("1, 6, {0,3,0,4,2147483647}, 0, 0, 0, 5, 2");
    let check = |table: &[u16]| Certificate::Table(table.to_vec()).check(&case);
    let missed = |from, to| Err(Flaw::Missed(Cell::new(0, from), Cell::new(0, to)));
    assert_eq!(check(&[2, 1, 2, 0, 0, 0]), Ok(Answer::Impossible));
    assert_eq!(check(&[2, 1, 2, 0, 0]), Err(Flaw::Size));
    assert_eq!(check(&[1, 1, 1, 0, 0, 0]), Err(Flaw::Start));
    assert_eq!(check(&[2, 1, 2, 0, 0, 1]), Err(Flaw::Target));
    assert_eq!(check(&[2, 1, 1, 0, 0, 0]), missed(0, 2));
    assert_eq!(check(&[2, 1, 3, 0, 0, 0]), missed(2, 5));
}

#[test]
fn the_checker_sees_a_missed_jump_in_each_direction_and_in_every_word() {
    for line in [0, 63, 64, 129] {
        let ends = [
            (line, 0, line, 129),
            (line, 129, line, 0),
            (0, line, 129, line),
            (129, line, 0, line),
        ];
        for (r1, c1, r2, c2) in ends {
            let case =
                case(&format!("130, 130, {{0,0,129,129,2147483647}}, {r1}, {c1}, {r2}, {c2}, 129"));
            let mut table = vec![0; 130 * 130];
            table[130 * r1 + c1] = 129;
            let missed = Flaw::Missed(case.start(), case.target());
            assert_eq!(Certificate::Table(table).check(&case), Err(missed));
        }
    }
}

#[test]
fn a_long_route_is_shortened_to_jumps_as_long_as_the_energy_allows() {
    // Every cell is free, and the target's side comes by single steps.
    let case = case("1, 2000, {0,0,0,0,0}, 0, 0, 0, 1999, 50");
    let route = fast::route(&case).unwrap();
    assert_eq!(route.len() - 1, 1999_usize.div_ceil(50));
    assert_eq!(Certificate::Route(route).check(&case), Ok(Answer::Possible));
}

#[test]
fn lowering_any_entry_of_a_true_table_is_noticed() {
    let mut tampered = 0;
    for seed in 0..3000 {
        let case = Dice::seeded(seed, |dice| Energy::generate(dice, Scale::Small).case);
        let Certificate::Table(table) = fast::certificate(&case) else { continue };
        assert_eq!(naive::solve(&case), Some(Answer::Impossible));
        for index in (0..table.len()).filter(|&index| table[index] > 0) {
            let mut table = table.clone();
            table[index] -= 1;
            assert!(Certificate::Table(table).check(&case).is_err(), "{case}: entry {index}");
            tampered += 1;
        }
    }
    assert!(tampered > 1000, "only {tampered} tables were tampered with");
}
