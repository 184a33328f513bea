use std::fs;

use super::*;

#[test]
fn the_greeting_and_the_prompt_say_where_one_is() {
    let home = home();
    Console::open(home.path()).shows("no module loaded\n:help").leave();
    fs::write(home.path().join("main.tf"), "resource \"a_b\" \"c\" {\n count = 1\n}\nvariable \"d\" {}\n").unwrap();
    let mut console = Console::open(home.path());
    console.shows(": 1 resource, 1 variable\n").enter(":cd a_b.c[0]").shows_last("\na_b.c[0]>");
    console.enter(":apply a_b.c[0].id = \"x\"").shows_last("\n(apply) a_b.c[0]>").leave();
}

#[test]
fn tab_completes_and_shows_the_choices_until_the_next_key() {
    let home = home();
    let mut console = Console::open(home.path());
    console.enter("tags = { name = \"a\", namespace = \"b\" }");
    console.send("upp\t").shows_last("> upper(\n  upper(string: string) → string");
    console.send("tag\t.\t").shows_last("> upper(tags.name\n  name       namespace");
    console.send("s").shows_last("> upper(tags.names\n  upper(string: string) → string");
    console.send("\t)\r").shows_last("> upper(tags.namespace)\n\"B\"\n# string · known\n>").leave();
}

#[test]
fn further_tabs_turn_the_pages_of_a_long_menu() {
    let home = home();
    let mut console = Console::open(home.path());
    console.send(":doc \t").shows("  abs").shows("  1–").send("\t");
    console.wait("the second page", |console| {
        console.text().contains("Tab shows more") && !console.text().contains("  1–")
    });
    console.send(CTRL_C).shows_last("\n> :doc\n>").leave();
}

#[test]
fn a_completion_gives_up_on_endless_work() {
    let home = home();
    fs::write(home.path().join("main.tf"), format!("locals {{ slow = {ENDLESS} }}")).unwrap();
    let mut console = Console::open(home.path());
    console.send("slow.\t\x15upper(\"a\")\r").shows_last("\"A\"\n# string · known\n>");
    console.send("slow\r").shows("working for").send(CTRL_C).shows("Interrupted").shows_last("\n>").leave();
}

#[test]
fn a_module_that_is_not_installed_keeps_its_note() {
    let home = home();
    fs::write(home.path().join("main.tf"), "module \"far\" {\n  source = \"a/b/c\"\n}").unwrap();
    assert!(Console::open(home.path()).enter("module.far.id").leave().contains("tofu init"));
}

#[test]
fn code_is_coloured_as_it_is_typed() {
    let home = home();
    let mut console = Console::open(home.path());
    let cell = |console: &Console, column| console.screen.screen().cell(2, column).cloned().unwrap();
    console
        .send("[\"a\"]")
        .wait("a marked pair", |console| cell(console, 2).underline() && cell(console, 6).underline());
    assert_eq!(cell(&console, 4).fgcolor(), vt100::Color::Idx(2));
    console.send("\r").shows_last("known\n>");
    assert!(!cell(&console, 2).underline());
    console.leave();
}

#[test]
fn the_marked_parameter_follows_the_cursor() {
    let home = home();
    let mut console = Console::open(home.path());
    let is_bold = |console: &Console, column| console.screen.screen().cell(3, column).is_some_and(|cell| cell.bold());
    console.send("pow(2,3").wait("the second parameter", |console| is_bold(console, 24) && !is_bold(console, 6));
    console.send("\x1b[D\x1b[D").wait("the first parameter", |console| is_bold(console, 6) && !is_bold(console, 24));
    console.send("0\x1b[C\x1b[C)\r").shows_last("> pow(20,3)\n8000\n# number · known\n>").leave();
}

#[test]
fn an_open_bracket_goes_on_in_an_indented_line() {
    let home = home();
    let mut console = Console::open(home.path());
    console.send("locals {\ra = [\r").shows_last("> locals {\n  a = [\n\n  waiting for ] · Ctrl-C drops the input");
    console.send("1,\r]\r}\r").shows("> locals {\n  a = [\n    1,\n  ]\n}\nlocal.a").shows_last("\n>").leave();
}

#[test]
fn a_heredoc_gets_no_indentation() {
    let home = home();
    Console::open(home.path())
        .send("jsonencode(<<E\ra\r b\rE\r)\r")
        .shows(r#""\"a\\n b\\n\"""#)
        .shows_last("\n>")
        .leave();
}

#[test]
fn an_earlier_line_can_be_mended() {
    let home = home();
    let mut console = Console::open(home.path());
    console.send(format!("max(\r1,\r2){UP}\x05 7,\r")).shows_last("  1, 7,\n  2)\n7\n# number · known\n>").leave();
}

#[test]
fn ctrl_c_drops_the_input() {
    let home = home();
    let mut console = Console::open(home.path());
    console.send("a = [\r1,").shows("waiting for ]").shows("1,").send(CTRL_C).shows_last("> a = [\n  1,\n>");
    console.send(CTRL_C).shows_last("# Ctrl-D or exit leaves\n>").enter(":list").shows("the scope is empty").leave();
}

#[test]
fn long_work_shows_progress_until_ctrl_c_stops_it() {
    let home = home();
    let mut console = Console::open(home.path());
    console.enter("kept = 1").paste(&format!("{ENDLESS}\nkept = 2")).shows("working for").send(CTRL_C);
    console.shows("error: Interrupted").shows_last("\n>");
    assert!(!console.text().contains("working"), "{}", console.text());
    console.enter("kept + 10").shows_last("11\n# number · known\n>").leave();
}

#[test]
fn ctrl_c_also_stops_the_rest_of_an_unmarked_paste() {
    let home = home();
    let mut console = Console::open(home.path());
    console.send(format!("{ENDLESS}\rlater = 2\r")).shows("working for").send(CTRL_C);
    console.shows("error: Interrupted").shows_last("\n>").enter(":list").shows("the scope is empty").leave();
}

#[test]
fn check_shows_progress_too() {
    let home = home();
    fs::write(home.path().join("main.tf"), format!("output \"a\" {{ value = {ENDLESS} }}")).unwrap();
    let mut check = command(PRESUME, home.path());
    check.arg("check");
    Console::spawn(check).shows("working for").send(CTRL_C);
}

#[test]
fn ctrl_d_leaves_only_from_an_empty_input() {
    let home = home();
    let mut console = Console::open(home.path());
    console.send(format!("12\x01{CTRL_D}\r")).shows_last("> 2\n2\n# number · known\n>").leave();
    Console::open(home.path()).send("exit\r").ends();
}

#[test]
fn bytes_that_are_no_text_cost_only_that_input() {
    let home = home();
    let mut console = Console::open(home.path());
    console.send(b"\"caf\xe9\"").shows("not UTF-8").shows_last("\n>").enter("1 + 1").shows("\n2\n").leave();
}
