//! Ends an expression that runs away without building anything too large.
//!
//! A count of steps would be the same on every machine, but one step takes anything from ten nanoseconds to
//! a second. So this samples the processor's time, which a busy or sleeping machine does not inflate.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use presume_parser::Span;
use rustc_hash::FxHashSet;

use crate::limits::MAX_EXPRESSION_TIME;

/// The wall clock costs as much as a quick step, and the processor's clock ten times more.
const STEPS_BETWEEN_LOOKS: u32 = 8;
const TIME_BETWEEN_SAMPLES: Duration = Duration::from_millis(20);
/// A longer gap was probably spent outside any expression, such as on reading a state.
const LONGEST_SAMPLE: Duration = Duration::from_millis(2500);

/// Each sample is charged to the expression then running, and so none pays for the declarations that it reads.
#[derive(Default)]
pub(crate) struct Stopwatch {
    steps: Cell<u32>,
    /// The wall clock and the processor's time at the last sample.
    sampled: Cell<Option<(Instant, Duration)>>,
    /// The expressions that ran out of time. Other instances and later questions do not wait for them again.
    runaways: RefCell<FxHashSet<Span>>,
}

impl Stopwatch {
    /// Counts a step of an expression, which has `spent` so far. Tells whether its time is up.
    #[inline]
    pub(super) fn step(&self, spent: &mut Duration) -> bool {
        self.steps.update(|steps| steps.wrapping_add(1));
        self.steps.get().is_multiple_of(STEPS_BETWEEN_LOOKS) && self.look(spent)
    }

    fn look(&self, spent: &mut Duration) -> bool {
        let (now, last) = (Instant::now(), self.sampled.get());
        if last.is_some_and(|(then, _)| now - then < TIME_BETWEEN_SAMPLES) {
            return false;
        }
        let used = processor_time();
        self.sampled.set(Some((now, used)));
        *spent += last.map_or(Duration::ZERO, |(_, before)| used.saturating_sub(before).min(LONGEST_SAMPLE));
        *spent > MAX_EXPRESSION_TIME
    }

    pub(super) fn remember_runaway(&self, span: Span) {
        self.runaways.borrow_mut().insert(span);
    }

    pub(super) fn ran_away(&self, span: Span) -> bool {
        self.runaways.borrow().contains(&span)
    }

    /// Gives every expression its time again, since what it reads may have changed.
    pub(crate) fn reset(&self) {
        self.runaways.take();
    }
}

#[cfg(unix)]
fn processor_time() -> Duration {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

/// The wall clock stands in where the processor's is not at hand.
#[cfg(not(unix))]
fn processor_time() -> Duration {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default()
}
