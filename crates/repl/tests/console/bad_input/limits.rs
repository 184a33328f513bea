//! Past a limit comes an error that names it, and the next input still runs.

use std::fs::File;

use super::Folder;

/// Locals `a0` to `aN`, where `@` in the step stands for the one before.
fn chain(first: &str, step: &str, length: usize) -> String {
    let link = |at: usize| format!("a{at} = {}\n", step.replace('@', &format!("local.a{}", at - 1)));
    format!("a0 = {first}\n{}", (1..=length).map(link).collect::<String>())
}

fn with_chain(first: &str, step: &str, length: usize) -> Folder {
    Folder::with(&[("main.tf", &format!("locals {{\n{}}}", chain(first, step, length)))])
}

#[track_caller]
fn is_refused(folder: &Folder, words: &[&str], limit: &str) {
    let printed = folder.run(&[&["eval"], words, &["40 + 2"]].concat(), "");
    let all = printed.messages + &printed.results;
    assert!(printed.status == 1 && all.contains(limit) && printed.results.contains("42"), "{limit}: {all:.900}");
}

#[test]
fn deep_syntax() {
    let folder = Folder::with(&[]);
    for (open, close) in [("(", ")"), ("[", "]"), ("{ a = ", "}"), ("!", ""), ("\"${", "}\""), ("true ? 1 : ", "")] {
        is_refused(&folder, &[&format!("{}1{}", open.repeat(5000), close.repeat(5000))], "64");
    }
    is_refused(&folder, &[&("1 + ".repeat(5000) + "1")], "128");
    is_refused(&folder, &[&format!("resource \"t\" \"n\" {{\n{}{}}}", "a {\n".repeat(5000), "}\n".repeat(5000))], "64");
}

#[test]
fn deep_values() {
    for step in ["[@]", "{ a = @ }", "toset([@])"] {
        is_refused(&with_chain("1", step, 1100), &["local.a1100"], "1,024 levels");
    }
    let folder = Folder::with(&[("deep", &"[".repeat(100_000))]);
    is_refused(&folder, &["jsondecode(file(\"deep\"))"], "1,024 levels");
    is_refused(&folder, &["yamldecode(file(\"deep\"))"], "1,024 levels");
}

#[test]
fn values_that_double() {
    is_refused(&with_chain("1", "[@, @]", 60), &["local.a60"], "10 million elements");
    is_refused(&with_chain("3", "@ * @", 60), &["local.a60"], "1 million digits");
    is_refused(&with_chain("format(\"%1000s\", \"\")", "[@, @]", 60), &["local.a60"], "256 MB");
    let aliases: String = (1..60).map(|at| format!("- &a{at} [*a{0}, *a{0}]\n", at - 1)).collect();
    let folder = Folder::with(&[("aliases", &format!("- &a0 1\n{aliases}"))]);
    is_refused(&folder, &["yamldecode(file(\"aliases\"))"], "10 million elements");
}

#[test]
fn values_that_grow_only_when_printed() {
    let folder = with_chain("[for a in [[for n in range(1000) : n]] : [for b in a : a]]", "[@]", 1000);
    for words in [&["local.a1000"][..], &["--plain", "local.a1000"], &["--json", "local.a1000"], &["type(local.a1000)"]]
    {
        is_refused(&folder, words, "256 MB");
    }
    let printed = folder.run(&["eval", "b = local.a1000", "length(b)"], "");
    assert!(printed.status == 0 && printed.results.starts_with("(too large to print"), "{:.900}", printed.results);
}

#[test]
fn things_that_include_themselves() {
    let folder = Folder::with(&[("t", "${templatefile(\"t\", {})}"), ("saved", ":load saved\n")]);
    is_refused(&folder, &["templatefile(\"t\", {})"], "1,024 levels");
    is_refused(&folder, &[":load saved"], "Session loads itself");
    is_refused(&Folder::with(&[("main.tf", "module \"m\" { source = \"./\" }")]), &[":check"], "1,024 levels");
}

/// Were each instance and each question to wait for the limit anew, this would take hours.
#[test]
fn a_loop_that_builds_nothing_runs_out_of_time_once() {
    let endless = (0..4).fold("1".to_owned(), |body, _| format!("length([for n in range(var.n) : {body} if true])"));
    let module = format!(
        "variable \"n\" {{ default = 1000 }}\nresource \"t\" \"n\" {{\ncount = 1000\na = try({endless}, 0)\n}}"
    );
    let printed =
        Folder::with(&[("main.tf", &module)]).run(&["eval", ":check", "t.n", "var.n = 2", "t.n[9].a + 40"], "");
    assert_eq!(printed.messages.matches("limit of 5 seconds").count(), 2, "{}", printed.messages);
    assert!(printed.results.ends_with("\n42\n# number · known\n"), "{:.900}", printed.results);
}

#[test]
fn a_loop_that_was_cut_short_has_no_result_to_explain() {
    let input = r#":explain [for n in [1, 1e12, 2] : indent(n, "a\nb")]"#;
    let printed = Folder::with(&[]).run(&["eval", input], "");
    let whole = printed.results.lines().next().unwrap();
    assert!(printed.messages.contains("256 MB") && !whole.contains("known"), "{whole}");
}

#[test]
fn modules_that_fan_out() {
    let folder = Folder::with(&[("main.tf", "module \"m\" { source = \"./0\" }"), ("100/main.tf", "")]);
    for at in 0..100 {
        let call = |name| format!("module \"{name}\" {{ source = \"../{}\" }}\n", at + 1);
        folder.write(&format!("{at}/main.tf"), call("a") + &call("b"));
    }
    is_refused(&folder, &[":check"], "1 million instances");
    folder.write("16/main.tf", "resource \"t\" \"n\" { count = 400000 }");
    let deep = format!("module.m{}", ".module.a".repeat(16));
    is_refused(&folder, &[&format!(":cd {deep}"), "t.n"], "1 million instances");
}

#[test]
fn instances_that_are_too_large_together() {
    let module = "resource \"t\" \"n\" {\ncount = 100000\na = format(\"%1000000s\", tostring(count.index))\n}";
    is_refused(&Folder::with(&[("main.tf", module)]), &[":check"], "256 MB");
}

#[test]
fn huge_files_and_plans() {
    let folder = Folder::with(&[("main.tf", "resource \"t\" \"n\" { count = 2000000 }")]);
    is_refused(&folder, &[":check"], "1 million instances");
    is_refused(&folder, &["file(\"/dev/zero\")"], "64 MB");
    File::create(folder.0.path().join("huge")).unwrap().set_len((1 << 30) + 1).unwrap();
    is_refused(&folder, &["file(\"huge\")"], "64 MB");
    for (flag, limit) in [("-var-file=huge", "64 MB"), ("-state=huge", "1 GB")] {
        let printed = folder.run(&["eval", flag, "1"], "");
        assert!(printed.status == 1 && printed.messages.contains(limit), "{flag}: {}", printed.messages);
    }
}

/// Long enough to overflow any stack that a link takes a frame of.
#[test]
fn a_chain_of_locals_is_not_nesting() {
    let questions = ":why local.a20000\n:suggest local.a20000\n:list\na0 = 1\nlocal.a20000\na0 = local.a20000\n";
    let (first, step) = ("length(timestamp())", "@ + 1");
    let in_module = with_chain(first, step, 20_000).run(&[], questions);
    let typed = Folder::with(&[]).run(&[], &(chain(first, step, 20_000) + questions));
    for printed in [in_module, typed] {
        assert!(printed.results.ends_with("\n20001\n# number · known\n"), "{:.900}", printed.messages);
        assert!(printed.messages.contains("error: Cycle"), "{:.900}", printed.messages);
    }
}
