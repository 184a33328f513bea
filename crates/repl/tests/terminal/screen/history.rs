use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use super::*;

fn file(home: &TempDir) -> PathBuf {
    home.path().join("presume/history")
}

fn with_history(bytes: impl AsRef<[u8]>) -> TempDir {
    let home = home();
    fs::create_dir(home.path().join("presume")).unwrap();
    fs::write(file(&home), bytes).unwrap();
    home
}

fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().permissions().mode() & 0o777
}

#[test]
fn entries_come_back_in_the_next_console() {
    let home = home();
    Console::open(home.path()).enter("\"first\"").enter("max(\n\t1,\n\n2)").enter("3").enter("3").enter(" ").leave();
    assert_eq!(fs::read_to_string(file(&home)).unwrap(), "\"first\"\nmax(\n\t\t1,\n\t\n\t2)\n3\n");
    assert_eq!((mode(&file(&home)), mode(&home.path().join("presume"))), (0o600, 0o700));
    let mut console = Console::open(home.path());
    console
        .send([UP, UP].concat())
        .shows_last("> max(\n        1,\n\n2)")
        .send("\r")
        .shows_last("2\n# number · known\n>");
    console.send(format!("{CTRL_R}fir\r")).shows_last("\"first\"\n# string · known\n>").leave();
}

#[test]
fn the_data_folder_is_under_the_home_folder_unless_set() {
    let home = home();
    let mut presume = command(PRESUME, home.path());
    presume.env_remove("XDG_DATA_HOME").env("HOME", home.path());
    Console::spawn(presume).shows_last("\n>").enter("1").leave();
    assert_eq!(fs::read_to_string(home.path().join(".local/share/presume/history")).unwrap(), "1\n");
}

#[test]
fn two_consoles_lose_nothing_even_if_one_cuts_the_file_back() {
    let home = with_history((0..9999).map(|number| format!("old{number}\n")).collect::<String>());
    let mut first = Console::open(home.path());
    first.enter("1");
    let mut second = Console::open(home.path());
    second.enter("2");
    first.enter("3").leave();
    second.enter("4").leave();
    let kept = fs::read_to_string(file(&home)).unwrap();
    assert!(kept.starts_with("old5000\n") && kept.ends_with("old9998\n1\n2\n3\n4\n"));
    assert_eq!(mode(&file(&home)), 0o600);
}

#[test]
fn no_secret_is_written() {
    let home = home();
    let module = "variable \"pw\" {\n  sensitive = true\n}\nvariable \"token\" {\n  ephemeral = true\n}\n";
    fs::write(home.path().join("main.tf"), format!("{module}resource \"a_b\" \"c\" {{}}\n")).unwrap();
    let mut console = Console::open(home.path());
    for input in [
        r#"sensitive("hunter2")"#,
        r#"key = ephemeral("hunter2")"#,
        r#"key == "hunter2""#,
        r#"var.pw = "hunter2""#,
        r#"var.token = "hunter2""#,
        r#"var.pw == "hunter2""#,
        r#"nonsensitive(var.pw) == "hunter2""#,
        r#"var.pw = "hunter2"#,
        r#"var.wp = "hunter2""#,
        r#"sensitve("hunter2")"#,
        r#"sensitive("hunter2") + 1"#,
        r#":apply var.pw = "hunter2""#,
        r#":aply var.pw = "hunter2""#,
        r#":apply a_b.c.id = sensitive("hunter2")"#,
        "variable \"other\" {\n  default = \"hunter2\"\n  sensitive = true\n}",
        "output \"a\" {\n  value = \"hunter2\"\n  sensitive = true\n}",
        "output \"a\" {\n  value = \"hunter2\"\n  sensitive = true\n  nonsense\n}",
        "plain = \"hunter2\"\nwrapped = sensitive(plain)",
    ] {
        console.enter(input);
    }
    console.send(UP).shows_last("wrapped = sensitive(plain)").send(CTRL_C).shows_last(">");
    console.enter("var.pw").enter("upper(1, 2)").paste("exit\nvar.pw = \"hunter2\"").ends();
    assert_eq!(fs::read_to_string(file(&home)).unwrap(), "var.pw\nupper(1, 2)\n");
}

#[test]
fn a_damaged_file_costs_one_warning_and_keeps_its_bytes() {
    let damaged = b"\xef\xbb\xbf\"sound\"\r\nmax(\n\t\xff\n\t1)\n\0\0torn";
    let home = with_history(damaged);
    let mut console = Console::open(home.path());
    console.shows("warning: line 3 of").send(UP).shows_last("> \"sound\"").send("\r").shows_last("known\n>");
    assert_eq!(console.enter("1").leave().matches("warning").count(), 1);
    assert_eq!(fs::read(file(&home)).unwrap(), [&damaged[..], b"\n1\n"].concat());
}

#[test]
fn a_file_that_cannot_be_used_costs_one_warning() {
    let (is_folder, in_a_file, not_lockable) = (home(), home(), with_history("0\n"));
    fs::create_dir_all(file(&is_folder)).unwrap();
    fs::write(in_a_file.path().join("presume"), "").unwrap();
    fs::create_dir(file(&not_lockable).with_extension("lock")).unwrap();
    for home in [&is_folder, &in_a_file, &not_lockable] {
        let mut console = Console::open(home.path());
        console.enter("1").enter("2").send(UP).shows_last("known\n> 2").send(CTRL_C).shows_last(">");
        assert_eq!(console.leave().matches("warning: the history is not kept").count(), 1);
    }
    assert_eq!(fs::read_to_string(file(&not_lockable)).unwrap(), "0\n");
}
