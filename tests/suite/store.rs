//! A saved case comes back as it went in, or is not saved.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Barrier, Mutex};
use std::time::Duration;

use gridproof::bench::{Campaign, Finding, Oracle};
use gridproof::puzzle::{Engine, Sample};

use crate::toy::*;

/// The finding of an engine that is wrong on this text alone.
fn finding<const FLAW: u8>(text: &'static str) -> Finding {
    let wrong =
        Engine::<Toy<FLAW>>::new("mine", move |case| Some(count(case) + usize::from(case == text)));
    let (oracle, sample) = (Oracle::new(vec![wrong]), Sample::new("", text.to_owned()));
    Finding::shrink(&oracle, sample.clone(), oracle.judge(&sample).unwrap_err())
}

/// The cases that a campaign replays from a folder.
fn replayed(folder: &Path) -> Vec<String> {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let noted = seen.clone();
    let spy = Engine::<Toy>::new("spy", move |case| {
        noted.lock().unwrap().push(case.clone());
        Some(count(case))
    });
    let mut campaign = Campaign::new(1, Duration::ZERO);
    campaign.regressions.push(folder.into());
    campaign.run_with(&Oracle::new(vec![spy]), &|| ()).unwrap().assert();
    seen.lock().unwrap().clone()
}

#[test]
fn any_text_comes_back_exactly() {
    for text in ["’", ",", "", "a\n", "\n\n", "a\r\nb\r", "\u{FEFF}−1", "\0", " a ", "# finding: a"]
    {
        let folder = tempfile::tempdir().unwrap();
        finding::<SOUND>(text).save(folder.path()).unwrap();
        assert_eq!(replayed(folder.path()), [text]);
    }
}

#[test]
fn a_case_that_would_come_back_changed_is_not_saved() {
    for finding in [finding::<PARSER_TRIMS>(" a"), finding::<SOUND>("# expected: 1\na")] {
        let folder = tempfile::tempdir().unwrap();
        let error = finding.save(folder.path()).unwrap_err().to_string();
        assert!(error.contains("reads back as another case"), "{error}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}

#[test]
fn a_file_whose_line_ends_a_checkout_has_changed_is_the_same_case() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("toy-a.txt"),
        "\u{FEFF}# finding: a\r\n# expected: 3\r\na\r\nb\r\n",
    )
    .unwrap();
    assert_eq!(replayed(folder.path()), ["a\nb"]);
}

#[test]
fn runs_that_save_the_same_finding_at_once_all_succeed() {
    let finding = finding::<SOUND>("a");
    for _ in 0..20 {
        let (folder, barrier) = (tempfile::tempdir().unwrap(), Barrier::new(4));
        let save = || {
            barrier.wait();
            finding.save(folder.path()).unwrap();
        };
        std::thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(save)));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
