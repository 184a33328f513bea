mod assist;
#[cfg(unix)]
mod screen;
