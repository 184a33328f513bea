//! Work that may take long.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::render::cut;
use crate::session::INTERRUPT;

const PATIENCE: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(125);

/// Does the work. After a second, a line on standard error, if that is a terminal, shows that it goes on.
pub fn with_progress<T>(work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let start = Instant::now();
    watched(work, move |outlasts| {
        let mut width = 0;
        // Only carriage returns and blanks, which a dumb terminal knows too.
        for frame in ['-', '\\', '|', '/'].into_iter().cycle() {
            if !outlasts(if width == 0 { PATIENCE } else { FRAME }) {
                break;
            }
            let line = format!("{frame} working for {} s · Ctrl-C stops it", start.elapsed().as_secs());
            let line = cut(line, super::size().columns - 1);
            width = line.chars().count();
            let _ = io::stderr().write_all(format!("\r{line}").as_bytes());
        }
        if width > 0 {
            // The terminal may have echoed ^C.
            let _ = write!(io::stderr(), "\r{:1$}\r", "", (width + 2).min(super::size().columns - 1));
        }
    })
}

/// Does work that the user cannot stop. Past the limit, its evaluations fail.
pub(super) fn within<T>(limit: Duration, work: impl FnOnce() -> T) -> T {
    let result = watched(work, |outlasts| {
        if outlasts(limit) {
            INTERRUPT.store(true, Ordering::Relaxed);
        }
    });
    INTERRUPT.store(false, Ordering::Relaxed);
    result
}

/// Runs a watcher beside the work. It gets a function that waits, and tells whether the work outlasted the wait.
fn watched<T>(work: impl FnOnce() -> T, watch: impl FnOnce(&dyn Fn(Duration) -> bool) + Send) -> T {
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(move |scope| {
        let _running = running;
        let watcher = move || watch(&|time| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout));
        // If no thread can be had, the work goes unwatched.
        let _ = thread::Builder::new().spawn_scoped(scope, watcher);
        work()
    })
}
