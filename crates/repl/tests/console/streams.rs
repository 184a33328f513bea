//! What transcripts cannot show: open pipes, closed pipes and terminals.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use crate::PRESUME;

fn start(arguments: &[&str]) -> Child {
    let mut command = Command::new(PRESUME);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn on_terminal(arguments: &[&str], no_color: &str) -> String {
    let mut command = Command::new(PRESUME);
    command.args(arguments).env("TERM", "xterm").env("NO_COLOR", no_color);
    let mut terminal = expectrl::Session::spawn(command).unwrap();
    let printed = expectrl::Expect::expect(&mut terminal, expectrl::Eof).unwrap();
    String::from_utf8_lossy(printed.as_bytes()).replace("\r\n", "\n")
}

#[test]
fn a_program_can_converse_through_pipes() {
    let mut child = start(&["--plain"]);
    let (mut input, mut answers) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (text, answer) in [("a = 1\n", "1"), ("a + 1\nmax(\n", "2"), ("a, 5)\n", "5")] {
        input.write_all(text.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = start(&["eval", "[for a in range(1000) : range(100)]", "nowhere"]);
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr)), (Some(0), "".into()));
}

#[test]
fn colour_is_for_terminals_that_do_not_refuse_it() {
    assert!(on_terminal(&["eval", "true"], "").starts_with("\u{1b}[36mtrue\u{1b}[0m\n"));
    assert_eq!(on_terminal(&["eval", "true"], "1"), "true\n# bool · known\n");
    for arguments in [&["-no-color", "eval", "true", "nowhere"][..], &["-no-color", "--help"]] {
        assert!(!on_terminal(arguments, "").contains('\u{1b}'), "{arguments:?}");
    }
}

#[test]
fn plain_output_is_exact_except_on_a_terminal() {
    let arguments = ["eval", "--plain", r#""\u001b[2J\n""#];
    assert_eq!(start(&arguments).wait_with_output().unwrap().stdout, b"<<EOT\n\x1b[2J\n\nEOT\n");
    assert_eq!(on_terminal(&arguments, "1"), "<<EOT\n\\u001b[2J\n\nEOT\n");
}

#[test]
fn results_and_messages_keep_their_order_on_a_terminal() {
    let printed = on_terminal(&["eval", "--plain", "1", ":nowhere", "2"], "1");
    assert!(printed.starts_with("1\nerror: Unknown command\n") && printed.ends_with("\n2\n"), "{printed}");
}
