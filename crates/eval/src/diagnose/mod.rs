//! Says why a value is unknown, and looks for the edits that would make it known.
//!
//! Nothing here evaluates in a way of its own: an explanation is a run that traces, and a trial of
//! an edit is a run with a patch.

mod advice;
mod assumption;
mod candidates;
mod clues;
mod explanation;
mod mechanism;
mod parts;
mod search;
mod subject;
mod trail;

pub(crate) use self::advice::advise;
pub use self::explanation::{Explanation, Hop};
pub use self::parts::Part;
pub(crate) use self::parts::Recorder;
pub(crate) use self::search::Search;
pub use self::search::{Suggestion, Wrap};
pub(crate) use self::subject::{Subject, traced};
pub(crate) use self::trail::Trail;
