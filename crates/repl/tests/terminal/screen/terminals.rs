use super::*;

fn in_shell(script: &str, home: &Path) -> Command {
    let mut shell = command("sh", home);
    shell.args(["-c", script, PRESUME]);
    shell
}

#[test]
fn no_color_leaves_out_every_style() {
    let home = home();
    let mut presume = command(PRESUME, home.path());
    presume.env("NO_COLOR", "1");
    let mut console = Console::spawn(presume);
    console.shows_last("\n>").send("max(1, ").shows_last("> max(1,\n  max(‹numbers: number...›) → number");
    console.send("2)\r").shows_last("known\n>").leave();
    let printed = String::from_utf8_lossy(&console.printed);
    let is_style =
        |sequence: &str| sequence.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').starts_with('m');
    assert!(!printed.split("\x1b[").skip(1).any(is_style), "{printed:?}");
}

#[test]
fn a_dumb_terminal_gets_plain_lines() {
    let home = home();
    let mut console = Console::spawn(in_shell("stty echo; TERM=dumb exec \"$0\"", home.path()));
    console
        .shows_last("\n>")
        .send("max(\r")
        .shows_last("\n.")
        .send("1)\r")
        .shows_last("> max(\n. 1)\n1\n# number · known\n>");
    console
        .send("[\r")
        .shows_last("\n.")
        .send(CTRL_C)
        .shows_last("\n>")
        .send("2\r")
        .shows_last("2\n# number · known\n>");
    console.leave();
    assert!(!console.printed.contains(&0x1b));
}

#[test]
fn redirected_output_gets_only_the_results() {
    for name in ["xterm", "dumb"] {
        let home = home();
        let mut console = Console::spawn(in_shell(&format!("TERM={name} exec \"$0\" --plain >out"), home.path()));
        console.shows_last("\n>").send("1 + 1\rnowhere\r").shows("error").shows_last(">").leave();
        assert_eq!(std::fs::read_to_string(home.path().join("out")).unwrap(), "2\n");
    }
}

#[test]
fn a_terminal_may_become_very_narrow() {
    let home = home();
    let mut console = Console::open(home.path());
    console
        .enter("1")
        .resize(12)
        .send("\x0c")
        .enter("2")
        .send("\x0csubstr(\"a\"")
        .shows("> substr(\"a\"\n\n  ")
        .shows_last("…");
    console.send(", 0, 1)\r").shows("> substr(\"a\"\n, 0, 1)\n\"a\"").shows_last("\n>");
    console.resize(3).send("assume\t\x15").enter("4").resize(80).enter("1 + 2").shows("3\n# number · known").leave();
}

#[test]
fn the_terminal_is_left_as_it_was_found() {
    let home = home();
    let script = "stty echo; stty -g >before; \"$0\"; stty -g >after; cmp before after";
    Console::spawn(in_shell(script, home.path())).shows_last("\n>").enter("1").leave();
}
