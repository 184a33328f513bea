//! Ends an expression that runs away without building any one value that is too large.
//!
//! A count of steps would be the same on every machine, but one step takes anything from ten nanoseconds to
//! a second. So this samples the processor's time, which a busy or sleeping machine does not inflate.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use presume_parser::Span;
use rustc_hash::FxHashMap;

use crate::limits::{Limit, MAX_CAUSES, MAX_EXPRESSION_TIME};
use crate::value::causes_in_memory;

/// The wall clock costs as much as a quick step, and the processor's clock ten times more.
const STEPS_BETWEEN_LOOKS: u32 = 8;
const TIME_BETWEEN_SAMPLES: Duration = Duration::from_millis(20);

/// Each sample is charged to the expression then running, and so none pays for the declarations that it reads.
#[derive(Default)]
pub(crate) struct Meter {
    steps: Cell<u32>,
    /// When the last sample was taken, and all that had been used by then.
    sampled: Cell<Option<(Instant, Usage)>>,
    /// The expressions that used too much. Other instances and later questions do not wait for them again.
    runaways: RefCell<FxHashMap<Span, Limit>>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    time: Duration,
    causes: isize,
}

impl Meter {
    /// Counts a step of an expression, which has `used` this much so far.
    #[inline]
    pub(super) fn step(&self, used: &mut Usage) -> Result<(), Limit> {
        self.steps.update(|steps| steps.wrapping_add(1));
        if self.steps.get().is_multiple_of(STEPS_BETWEEN_LOOKS) { self.look(used) } else { Ok(()) }
    }

    fn look(&self, used: &mut Usage) -> Result<(), Limit> {
        let (now, last) = (Instant::now(), self.sampled.get());
        if last.is_some_and(|(then, _)| now - then < TIME_BETWEEN_SAMPLES) {
            return Ok(());
        }
        let total = Usage { time: processor_time(), causes: causes_in_memory() };
        self.sampled.set(Some((now, total)));
        let before = last.map_or(total, |(_, before)| before);
        // No one sample ends an expression: it may be of other work, such as reading a state.
        used.time += total.time.saturating_sub(before.time).min(MAX_EXPRESSION_TIME / 2);
        used.causes = (used.causes + (total.causes - before.causes).min(MAX_CAUSES / 2)).max(0);
        match *used {
            Usage { time, .. } if time > MAX_EXPRESSION_TIME => Err(Limit::Time),
            Usage { causes, .. } if causes > MAX_CAUSES => Err(Limit::Causes),
            _ => Ok(()),
        }
    }

    pub(super) fn remember_runaway(&self, span: Span, limit: Limit) {
        self.runaways.borrow_mut().insert(span, limit);
    }

    /// The limit that the expression at `span` passed before.
    pub(super) fn passed_by(&self, span: Span) -> Option<Limit> {
        self.runaways.borrow().get(&span).copied()
    }

    /// Gives every expression another try, since what it reads may have changed.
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::{Action, Reading, Value};

    #[test]
    fn only_the_causes_that_are_kept_count() {
        let (meter, mut used) = (Meter::default(), Usage::default());
        let mut sample = || {
            meter.sampled.update(|last| last.map(|(then, total)| (then - TIME_BETWEEN_SAMPLES, total)));
            used.time = Duration::ZERO;
            meter.look(&mut used)
        };
        let causes = || vec![(Value::from(true), Reading::Whole); 1_500_000];
        let unknown = || Value::dynamic().derived(Action::Filter, None, causes);
        let mut kept = Vec::new();
        for (count, wanted) in
            [(0, Ok(())), (1, Ok(())), (2, Ok(())), (1, Ok(())), (2, Ok(())), (3, Err(Limit::Causes))]
        {
            kept.resize_with(count, unknown);
            assert_eq!(sample(), wanted, "{count}");
        }
    }
}
