use super::*;

const SESSION: &str = "# A comment\twith a tab
locals {
\tname\t= \"a\tb\"
\ttext = <<E
\tone
two\t
E
}

output\t\"first\" {
  value = [for\tpart in\t[local.name, local.text] : part]
}
upp\t= jsonencode(output.first)
upp
";
const RESULT: &str = r#""[\"a\\tb\",\"\\tone\\ntwo\\t\\n\"]"
# string · known
>"#;

#[test]
fn many_inputs_can_be_pasted_with_any_line_breaks() {
    for line_break in ["\n", "\r", "\r\n"] {
        let (home, text) = (home(), SESSION.replace('\n', line_break));
        Console::open(home.path()).paste(&text).shows_last(&format!("> upp\n{RESULT}")).leave();
        Console::open(home.path()).send(&text).shows_last(&format!("> upp\n{RESULT}")).leave();
    }
}

#[test]
fn a_long_unmarked_paste_loses_and_adds_nothing() {
    let home = home();
    let lines = "a line that is not short\r\n".repeat(60);
    let text: String = (0..8).map(|number| format!("v{number} = length(<<E\r\n{lines}E\r\n)\r\n")).collect();
    let mut console = Console::open(home.path());
    console
        .send(text)
        .send("sum([v0, v1, v2, v3, v4, v5, v6, v7])\r\n")
        .shows_last("12000\n# number · known\n>")
        .leave();
}

#[test]
fn an_input_may_be_taller_than_the_screen() {
    let home = home();
    let mut console = Console::open(home.path());
    console.send(format!("sum([\r{}", "1,\r".repeat(30))).send("2,").shows("2,").send(CTRL_C).shows_last("\n>");
    console.send(format!("sum([\r{}])\r", "\t1,\r".repeat(3000))).shows_last("3000\n# number · known\n>").leave();
}

#[test]
fn pasted_blocks_may_come_in_any_order() {
    let home = home();
    let mut console = Console::open(home.path());
    console.enter("output \"a\" { value = local.b + 1 }\n\nlocals { b = 41 }\n").enter("output.a");
    assert!(!console.shows_last("42\n# number · known\n>").leave().contains("error"));
}

#[test]
fn a_wrong_block_does_not_cost_the_others() {
    let home = home();
    let mut console = Console::open(home.path());
    console.enter("locals { a = 1 }\nlocals { b = local.nowhere }\nlocals { c = 2 }").enter("a + c");
    assert_eq!(console.shows_last("3\n# number · known\n>").leave().matches("error").count(), 1);
}

#[test]
fn a_paste_that_leaves_something_open_goes_on() {
    let home = home();
    Console::open(home.path()).paste("a = 1\nmax(a,").send("5)\r").shows_last("5\n# number · known\n>").leave();
}

#[test]
fn control_characters_stay_text() {
    let home = home();
    let mut console = Console::open(home.path());
    console.enter("\"a\x07b\x03c\u{9b}2J\"").shows(r#""a\ab\x03c\u009b2J""#);
    assert!(String::from_utf8_lossy(&console.printed).contains("a␇b␃c\u{fffd}2J"));
    std::fs::write(home.path().join("odd\x07name"), "").unwrap();
    console.send("file(\"od\t)\r").shows_last("> file(\"odd\\u0007name\")\n\"\"\n# string · known\n>").leave();
    assert!(!console.printed.contains(&7));
}

#[test]
fn a_pasted_input_is_repeated_above_its_answer_unless_it_holds_a_secret() {
    let home = home();
    let mut console = Console::open(home.path());
    console.paste("a = 1\nb = nope\nc = sensitive(\"x\")\n");
    console.shows("> b = nope\nerror").shows("> (hidden)\n(sensitive value)").leave();
}
