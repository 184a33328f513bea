//! Times presume, whole process against whole process, and `tofu` beside it if that is on the PATH.
//!
//! `cargo bench` runs every workload, and `cargo bench -- NAME` those with that in their name.

mod workloads;

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use self::workloads::{Task, WORKLOADS, Workload};

const PRESUME: &str = env!("CARGO_BIN_EXE_presume");

struct Measure {
    milliseconds: f64,
    megabytes: f64,
}

/// The fastest of some runs, unless the program is missing.
fn measure(program: &str, arguments: &[&str], folder: &Path, runs: usize) -> Option<Measure> {
    let once = |_| {
        let input = File::open(folder.join("input")).map_or_else(|_| Stdio::null(), Stdio::from);
        let (mut command, start) = (Command::new(program), Instant::now());
        command.args(arguments).current_dir(folder).stdin(input).stdout(Stdio::null()).stderr(Stdio::null());
        let used = command.spawn().ok()?.wait4().ok()?;
        assert!(used.status.success(), "{program} failed in {}", folder.display());
        Some(Measure { milliseconds: start.elapsed().as_secs_f64() * 1e3, megabytes: used.rusage.maxrss as f64 / 1e6 })
    };
    (0..runs).map_while(once).min_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds))
}

fn run(workload: &Workload, size: usize, with_tofu: bool) -> (Measure, Option<Measure>) {
    let folder = tempfile::tempdir().expect("a temporary folder can be made");
    for (name, text) in (workload.files)(size) {
        let path = folder.path().join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, text)).expect("it takes files");
    }
    let (ours, theirs): (&[&str], &[&str]) = match workload.task {
        Task::Console => (&["--plain"], &["console"]),
        Task::Session => (&[], &[]),
        Task::Plan => (&["check"], &["plan", "-lock=false"]),
    };
    let presume = measure(PRESUME, ours, folder.path(), 5).expect("presume starts");
    let is_ready = with_tofu && !theirs.is_empty() && measure("tofu", &["get"], folder.path(), 1).is_some();
    (presume, is_ready.then(|| measure("tofu", theirs, folder.path(), 1)).flatten())
}

fn main() {
    let only = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!("| workload | size | ms | MB | tofu ms | tofu MB | faster | growth |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    // The larger runs come last, since a child's peak memory is never reported below this program's own.
    let chosen = WORKLOADS.iter().filter(|workload| workload.name.contains(&only));
    let measured: Vec<_> = chosen.map(|workload| (workload, run(workload, workload.size, true))).collect();
    for (workload, (ours, theirs)) in measured {
        let (larger, _) = run(workload, workload.size * 10, false);
        let compared = theirs.map_or_else(
            || " | | ".to_owned(),
            |tofu| {
                format!(
                    "{:.0} | {:.0} | {:.0}",
                    tofu.milliseconds,
                    tofu.megabytes,
                    tofu.milliseconds / ours.milliseconds
                )
            },
        );
        let (Measure { milliseconds, megabytes }, growth) = (&ours, larger.milliseconds / ours.milliseconds);
        println!(
            "| {} | {} | {milliseconds:.1} | {megabytes:.0} | {compared} | {growth:.1}× |",
            workload.name, workload.size
        );
    }
}
