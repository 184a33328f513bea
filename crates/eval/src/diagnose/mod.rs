//! Says why a value is unknown, and looks for the edits that would make it known.
//!
//! Nothing here evaluates in a way of its own: an explanation is a run that traces, and a trial of
//! an edit is a run with a patch.

mod advice;
mod assumption;
mod candidates;
mod clues;
mod code;
mod explanation;
mod mechanism;
mod parts;
mod rewrites;
mod search;
mod spot;
mod subject;
mod suggestion;
mod trail;
mod trial;
mod two_steps;

pub(crate) use self::advice::{Advice, advise};
pub use self::explanation::{Explanation, Hop};
pub use self::parts::Part;
pub(crate) use self::parts::Recorder;
pub(crate) use self::search::{Found, Goal, Search};
pub(crate) use self::subject::{Subject, traced};
pub use self::suggestion::{Suggestion, Wrap};
pub(crate) use self::trail::Trail;
pub(crate) use self::trial::Trials;
pub(crate) use self::two_steps::in_two_steps;
