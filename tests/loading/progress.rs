//! The progress callback.

use std::ops::ControlFlow;

use wavelist::obj::{LoadErrorKind, Loader};

use crate::support::CORNERS;

#[test]
fn progress_rises_to_the_size_of_the_file() {
    let text = CORNERS.repeat(100_000);
    let mut reports = Vec::new();
    let record = |progress| {
        reports.push(progress);
        ControlFlow::Continue(())
    };
    Loader::new().progress(record).parse(&text).unwrap();
    assert!(reports.len() > 2 && reports.is_sorted_by_key(|progress| progress.bytes_read()));
    assert!(reports.iter().all(|progress| progress.total_bytes() == Some(text.len() as u64)));
    assert_eq!(reports.last().unwrap().bytes_read(), text.len() as u64);
}

#[test]
fn breaking_cancels_the_load_and_ends_the_calls() {
    for copies in [1, 100_000] {
        let mut calls = 0;
        let cancel = |_| {
            calls += 1;
            ControlFlow::Break(())
        };
        let error = Loader::new().progress(cancel).parse(CORNERS.repeat(copies)).unwrap_err();
        assert!(matches!(error.kind(), LoadErrorKind::Cancelled));
        assert_eq!(calls, 1);
    }
}
