//! Findings that releases saved as choices give the same cases.

use std::fmt::Debug;
use std::path::Path;
use std::time::Duration;

use gridproof::puzzle::Dice;

#[test]
fn choices_that_a_release_saved_give_the_same_cases() {
    // Format 2 had no `any` or `text`.
    for (format, counts) in [("format-2", [5, 5, 0, 5]), ("format-3", [5; 4])] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(format);
        for (report, count) in crate::choices::run(&folder, None).iter().zip(counts) {
            let compared: u64 = report.stages.iter().map(|stage| stage.compared).sum();
            assert_eq!(compared, count, "{report}");
            if count > 0 {
                report.assert();
            }
        }
    }
}

/// Each case is worked out by hand, from the headers of the files in `src/puzzle/dice`.
#[test]
fn the_choices_of_each_newer_draw_keep_their_meaning() {
    fn gives<Case: Debug + 'static>(draw: fn(&mut Dice<'_>) -> Case, choices: &str, case: &str) {
        let folder = tempfile::tempdir().unwrap();
        let text = format!("# finding: any\n# choices: small {choices}\n{case}\n");
        std::fs::write(folder.path().join("compare-1.txt"), text).unwrap();
        let comparison = gridproof::compare(draw, |_| (), |_| ()).findings(folder.path());
        comparison.seed(0).time(Duration::ZERO).assert();
    }
    gives(
        |dice| dice.any::<(u8, Option<bool>, Vec<i8>)>(),
        "7 1 1 2 -3 4",
        "(7, Some(true), [-3, 4])",
    );
    gives(|dice| dice.any::<i128>(), "-1 -5", "-18446744073709551621");
    gives(|dice| dice.any::<[f32; 4]>(), "0 1 2 -2 16 -1 16 2139095041", "[1.0, -0.01, -0.0, NaN]");
    gives(|dice| dice.any::<String>(), "5 0 26 62 99 1127", r#""aA éϨ""#);
    gives(|dice| dice.text(1..=9, "xy"), "1 1 0", r#""yx""#);
    gives(
        |dice| dice.arbitrary::<(u16, String, u8)>(),
        "-1 2 2 1 1 1 1 1 1 9 0",
        r#"(257, "b", 9)"#,
    );
}
