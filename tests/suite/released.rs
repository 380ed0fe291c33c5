//! Findings that releases saved as choices give the same cases.

use std::path::Path;

#[test]
fn choices_that_were_saved_in_format_2_give_the_same_cases() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/format-2");
    for report in crate::choices::run(&folder, None) {
        report.assert();
        assert_eq!(report.stages.iter().map(|stage| stage.compared).sum::<u64>(), 5, "{report}");
    }
}
