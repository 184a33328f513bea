//! The console in a pseudo-terminal, judged by what a screen would show.

mod editing;
mod history;
mod pasting;
mod terminals;

use std::fs::File;
use std::io::{Read, Write};
use std::num::NonZero;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use expectrl::session::OsSession;
use tempfile::TempDir;

const PRESUME: &str = env!("CARGO_BIN_EXE_presume");
/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

const ROWS: NonZero<u16> = NonZero::new(24).unwrap();

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const CTRL_R: &str = "\x12";
const UP: &str = "\x1b[A";
/// Takes hours, and hardly any memory.
const ENDLESS: &str =
    "[for a in range(999) : sum([for b in range(999) : sum([for c in range(999) : sum(range(c + 1))])])]";

/// A working folder, which is also the data folder.
fn home() -> TempDir {
    TempDir::new().unwrap()
}

fn command(program: &str, home: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(home).env("XDG_DATA_HOME", home).env("TERM", "xterm").env_remove("NO_COLOR");
    command
}

struct Console {
    session: OsSession,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    screen: vt100::Parser,
    /// Every byte that was printed.
    printed: Vec<u8>,
}

impl Console {
    /// Starts presume and waits for its prompt.
    fn open(home: &Path) -> Console {
        let mut console = Console::spawn(command(PRESUME, home));
        console.shows_last(">");
        console
    }

    fn spawn(command: Command) -> Console {
        let session = expectrl::Session::spawn(command).unwrap();
        let keyboard = session.get_process().get_raw_handle().unwrap();
        let (mut device, (sender, output)) = (keyboard.try_clone().unwrap(), channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = device.read(&mut bytes)
                && sender.send(bytes[..count].to_vec()).is_ok()
            {}
        });
        Console { session, keyboard, output, screen: vt100::Parser::default(), printed: Vec::new() }
    }

    fn send(&mut self, keys: impl AsRef<[u8]>) -> &mut Console {
        self.keyboard.write_all(keys.as_ref()).unwrap();
        self
    }

    /// Pastes as a terminal does that marks pastes, and presses Enter.
    fn paste(&mut self, text: &str) -> &mut Console {
        self.send(format!("\x1b[200~{text}\x1b[201~\r"))
    }

    /// Types an input and waits for the next prompt.
    fn enter(&mut self, input: &str) -> &mut Console {
        let prompts = |console: &Console| String::from_utf8_lossy(&console.printed).matches("\x1b[?2004h").count();
        let before = prompts(self);
        self.paste(input).wait("a new prompt", |console| prompts(console) > before && console.text().ends_with('>'))
    }

    fn resize(&mut self, columns: u16) -> &mut Console {
        self.screen.screen_mut().set_size(ROWS, columns.try_into().unwrap());
        self.session.get_process_mut().set_window_size(columns, ROWS.get()).unwrap();
        self
    }

    /// The rows, without blanks at their ends.
    fn text(&self) -> String {
        let rows: Vec<_> = self.screen.screen().rows(0, u16::MAX).map(|row| row.trim_end().to_owned()).collect();
        rows.join("\n").trim_end().to_owned()
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Console {
        self.wait(text, |console| console.text().contains(text))
    }

    #[track_caller]
    fn shows_last(&mut self, text: &str) -> &mut Console {
        self.wait(text, |console| console.text().ends_with(text))
    }

    #[track_caller]
    fn wait(&mut self, awaited: &str, has_come: impl Fn(&Console) -> bool) -> &mut Console {
        while !has_come(self) {
            assert!(self.receive().is_ok(), "waited for\n{awaited}\nbut the screen has\n{}", self.text());
        }
        self
    }

    fn receive(&mut self) -> Result<(), RecvTimeoutError> {
        let bytes = self.output.recv_timeout(PATIENCE)?;
        self.screen.process(&bytes);
        self.printed.extend(bytes);
        Ok(())
    }

    /// Waits for the program to end well.
    #[track_caller]
    fn ends(&mut self) -> &mut Console {
        let error = std::iter::repeat_with(|| self.receive()).find_map(Result::err);
        assert_eq!(error, Some(RecvTimeoutError::Disconnected), "{}", self.text());
        let status = self.session.get_process().wait().unwrap();
        assert!(matches!(status, expectrl::process::unix::WaitStatus::Exited(_, 0)), "{status:?}\n{}", self.text());
        self
    }

    #[track_caller]
    fn leave(&mut self) -> String {
        self.send(CTRL_D).ends().text()
    }
}
