//! Which command an input names, or was meant to.

use presume_eval::spelling::{closest_or_longer, did_you_mean};
use presume_parser::Diagnostic;

use super::{COMMANDS, Command};

/// The name and argument of an input that is a command. `help` and `exit` need no colon.
pub fn split(input: &str) -> Option<(&str, &str)> {
    match input.trim() {
        name @ ("help" | "exit") => Some((name, "")),
        "?" => Some(("help", "")),
        input => after_colon(input).map(|(name, argument)| (name, argument.trim_start())),
    }
}

/// The name after the colon that an input starts with, and all that follows the name.
pub fn after_colon(input: &str) -> Option<(&str, &str)> {
    let rest = input.trim_start().strip_prefix(':')?;
    Some(rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len())))
}

/// A hint for an input that failed as code, if it was likely meant as a command.
pub fn hint_if_meant(input: &str) -> Option<String> {
    let name = input.split_whitespace().next().filter(|name| name.len() > 1 && !input.contains(['=', '{']))?;
    match find(name) {
        Ok(command) => Some(format!("commands start with a colon: {}", command.usage())),
        Err(_) => habit(input.trim()).map(str::to_owned),
    }
}

/// What to do in place of a command that other consoles have.
fn habit(name: &str) -> Option<&'static str> {
    match name {
        "clear" | "cls" => Some("Ctrl-L clears the screen, and :reset the scope"),
        "back" | "prev" => Some(":cd .. leaves a module, and :task NUMBER opens an earlier exercise"),
        _ => None,
    }
}

pub fn find(name: &str) -> Result<&'static Command, Diagnostic> {
    let name = match name {
        "q" | "quit" => "exit",
        "" | "h" => "help",
        "ls" => "list",
        name => name,
    };
    COMMANDS.iter().find(|command| command.name == name).ok_or_else(|| {
        let hint = match (habit(name), closest_or_longer(name, COMMANDS.iter().map(|command| command.name))) {
            (Some(hint), _) => hint.to_owned(),
            (_, Some(near)) => did_you_mean(format_args!(":{near}")),
            _ => ":help lists the commands".to_owned(),
        };
        Diagnostic::error("Unknown command", format!("There is no command :{name}.")).hint(hint)
    })
}
