//! Input that is broken, huge or secret, given to the real program.

mod files;
mod limits;
mod mutations;
mod secrets;

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::PRESUME;

/// A scratch folder to run the program in.
struct Folder(TempDir);

struct Printed {
    status: i32,
    results: String,
    messages: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// Leading words such as `TF_VAR_a=1` are the environment.
    fn run(&self, words: &[&str], piped: &str) -> Printed {
        let (environment, arguments) = words.split_at(words.iter().take_while(|it| it.starts_with("TF_")).count());
        let input = tempfile::NamedTempFile::new().unwrap();
        fs::write(&input, piped).unwrap();
        let mut command = Command::new(PRESUME);
        command.env_clear().envs(environment.iter().filter_map(|word| word.split_once('=')));
        let output = command.args(arguments).current_dir(&self.0).stdin(input.reopen().unwrap()).output().unwrap();
        let [results, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let status = output.status.code().filter(|code| (0..=1).contains(code));
        Printed { status: status.unwrap_or_else(|| panic!("{words:?} crashed: {messages}")), results, messages }
    }
}
