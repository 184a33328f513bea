//! The terminal device, where rustyline does not see to it.

use std::fs::File;
use std::io::{self, IsTerminal, Write};

#[cfg(unix)]
use rustix::termios::{InputModes, LocalModes, OptionalActions, Termios, tcgetattr, tcsetattr};

/// The terminal, for as long as the editor has it.
pub struct Tty {
    pub is_standard_output: bool,
    screen: Box<dyn Write>,
    #[cfg(unix)]
    modes_before: Termios,
}

impl Tty {
    /// None if the terminal is dumb, or the output is redirected and there is no other way to the screen.
    pub fn take() -> Option<Tty> {
        let name = std::env::var("TERM").unwrap_or_default().to_lowercase();
        if matches!(&*name, "dumb" | "emacs" | "cons25") {
            return None;
        }
        let is_standard_output = io::stdout().is_terminal();
        let screen: Box<dyn Write> = match is_standard_output {
            true => Box::new(io::stdout()),
            false => {
                Box::new(File::options().write(true).open(if cfg!(windows) { "CONOUT$" } else { "/dev/tty" }).ok()?)
            }
        };
        Some(Tty {
            is_standard_output,
            screen,
            #[cfg(unix)]
            modes_before: keep_keys_as_sent().ok()?,
        })
    }

    pub fn erase_rows_above(&mut self, count: usize) {
        self.write(&"\x1b[A\x1b[K".repeat(count));
    }

    pub fn write(&mut self, text: &str) {
        let _ = self.screen.write_all(text.as_bytes()).and_then(|()| self.screen.flush());
    }
}

/// The rest of a paste arrives during evaluations, when a terminal would echo it and make two line breaks of CRLF.
#[cfg(unix)]
fn keep_keys_as_sent() -> io::Result<Termios> {
    let before = tcgetattr(io::stdin())?;
    let mut modes = before.clone();
    modes.input_modes.remove(InputModes::ICRNL);
    modes.local_modes.remove(LocalModes::ICANON | LocalModes::ECHO);
    tcsetattr(io::stdin(), OptionalActions::Now, &modes)?;
    Ok(before)
}

#[cfg(unix)]
impl Drop for Tty {
    fn drop(&mut self) {
        let _ = tcsetattr(io::stdin(), OptionalActions::Now, &self.modes_before);
    }
}

/// Whether more keys wait to be read, as in the middle of a long paste.
pub fn has_keys_waiting() -> bool {
    cfg_select! {
        unix => rustix::io::ioctl_fionread(io::stdin()).is_ok_and(|count| count > 0),
        _ => false,
    }
}
