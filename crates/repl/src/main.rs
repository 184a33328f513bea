use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Reserving a gigabyte at a time would waste most of what `ulimit -v` allows.
const ARENA_KILOBYTES: std::ffi::c_long = 128 << 10;

fn main() -> ExitCode {
    mimalloc::option_set(mimalloc::sys::mi_option_arena_reserve, ARENA_KILOBYTES);
    presume::cli::run()
}
