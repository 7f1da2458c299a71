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

#[cfg(unix)]
#[test]
fn a_pipe_reports_and_cancels_before_a_chunk_is_full() {
    use std::io::Write;
    use std::os::fd::AsRawFd;

    // Before and after the start of the file has been judged.
    for text in [CORNERS.to_owned(), CORNERS.repeat(100)] {
        let (reader, mut writer) = std::io::pipe().unwrap();
        writer.write_all(text.as_bytes()).unwrap();
        drop(writer);
        let mut reports = Vec::new();
        let cancel_halfway = |progress: wavelist::obj::Progress| {
            reports.push(progress);
            if progress.bytes_read() > text.len() as u64 / 2 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let error = Loader::new().progress(cancel_halfway).load(format!("/dev/fd/{}", reader.as_raw_fd())).unwrap_err();
        assert!(matches!(error.kind(), LoadErrorKind::Cancelled), "{error}");
        assert!(reports[0].bytes_read() < text.len() as u64 && reports[0].total_bytes().is_none(), "{reports:?}");
    }
}
