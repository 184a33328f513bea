//! Secrets stay hidden and replies stay printable, whatever is typed.

use presume::render::{Extent, View, is_control};
use presume::session::{Format, Session, Settings};
use proptest::prelude::*;
use proptest::sample::select;

const SECRET: &str = "hunter2";

#[rustfmt::skip]
const STARTS: &[&str] = &[
    "", "", "a = ", "b = ", "var.v = ", "t.n.id = ", ":apply t.n.id = ", ":unset ", ":cd ", ":doc ", ":help ", ":list", ":all",
    ":check", ":plan", "locals { a = ", "output \"o\" {\n  value = ", "type(",
];

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "a", "b", "var.v", "t.n", "t.n.id", "1", "true", "null", "unknown(string)", " + ", " ? ", " : ", ", ", "(", ")", "[", "]",
    "{", "}", "\n}", "upper(", "\n", "\r\n", "\r", "\t", " ", "\\\n", "\u{1b}", "\u{202e}", "\u{feff}", "\"あ e\u{301}\"",
    "\"\\u001b\\n\"", "<<E\n\t| x\nE\n", "[sensitive(\"hunter2\")]", "[ephemeral({ \"hunter2\" = 1 })]",
    "\"a string that is long enough for two of them to pass the width of any narrow terminal\"",
];

fn input() -> impl Strategy<Value = String> {
    (select(STARTS), prop::collection::vec(select(PIECES), 0..5))
        .prop_map(|(start, pieces)| start.to_owned() + &pieces.concat())
}

#[test]
fn inputs_with_secrets_are_told_apart() {
    let mut session = Session::empty(Settings::default());
    for (input, is_secret) in [
        ("variable \"pin\" { sensitive = true }", true),
        ("var.pin = 1234", true),
        ("size = 1234", false),
        (":aply var.pin = 1234", true),
        ("upper(sensitive(\"a\"", true),
        (":list", false),
    ] {
        session.run(input);
        assert_eq!(session.last_input_is_secret(), is_secret, "{input}");
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn replies_are_safe_to_print(inputs in prop::collection::vec(input(), 1..12), width in 0..100_usize) {
        for format in [Format::Text, Format::Plain, Format::Json] {
            let view = View { reveal: false, width: Some(width), extent: Extent::Screen };
            let mut session = Session::empty(Settings { format, view, ..Settings::default() });
            for input in &inputs {
                let reply = session.run(input);
                let text = reply.text();
                prop_assert!(!text.contains(SECRET) && !text.contains(is_control), "{input:?} gave {text:?}");
                prop_assert!(!reply.failed || text.contains("error"), "{input:?} gave {text:?}");
                if format == Format::Json {
                    prop_assert_eq!(text.lines().count(), 1);
                    prop_assert!(serde_json::from_str::<serde_json::Value>(&text).is_ok_and(|json| json.is_object()));
                }
            }
        }
    }
}
