use std::path::{Path, PathBuf};

use presume_parser::Sources;
use presume_parser::ast::{Expr, ExprKind};

use super::*;
use crate::host::MemoryHost;

struct Folder {
    sources: Sources,
    loaded: Loaded,
}

impl Folder {
    fn load(host: &MemoryHost) -> Self {
        let sources = Sources::default();
        Self { loaded: load_module(host, &sources, Path::new(".")), sources }
    }

    fn valid(files: &[(&str, &str)]) -> Self {
        let folder = Self::load(&files.iter().copied().collect());
        assert_eq!(folder.loaded.diagnostics, []);
        folder
    }

    fn get(&self, address: &str) -> &DeclarationKind {
        &self.loaded.module.declarations.iter().find(|(symbol, _)| symbol.to_string() == address).unwrap().1.kind
    }

    fn text(&self, expr: &Expr) -> String {
        self.sources.get(expr.span.file).slice(expr.span).into()
    }

    /// `name=value` for each argument, and `name{...}` for each block.
    fn outline(&self, arguments: &Arguments) -> String {
        let attributes = arguments.attributes.iter().map(|it| format!("{}={}", it.name, self.text(&it.value)));
        let blocks = arguments.blocks.iter().map(|block| {
            let iterator = block.dynamic.as_ref().map(|it| format!("*{}", it.iterator)).unwrap_or_default();
            format!("{}{iterator}{{{}}}", block.name, self.outline(&block.arguments))
        });
        attributes.chain(blocks).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn mistakes_get_their_summary_at_their_line() {
    for case in include_str!("mistakes.txt").split("\n=== ").skip(1) {
        let (title, case) = case.split_once('\n').unwrap();
        let (mut files, mut expected) = (vec![("main.tf", Vec::new())], Vec::new());
        for line in case.lines() {
            if let Some(name) = line.strip_prefix("--- ") {
                files.push((name, Vec::new()));
                continue;
            }
            let ((name, lines), mut parts) = (files.last_mut().unwrap(), line.split(" !! "));
            lines.extend(parts.next());
            expected.extend(parts.map(|summary| format!("{name}:{} {summary}", lines.len())));
        }
        expected.sort();
        for (mark, line_break) in [("", "\n"), ("\u{feff}", "\r\n")] {
            let text = |lines: &[&str]| format!("{mark}{}{line_break}", lines.join(line_break));
            let folder = Folder::load(&files.iter().map(|(name, lines)| (name, text(lines))).collect());
            let errors = folder.loaded.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).map(|error| {
                let (span, summary) = (error.span.unwrap(), &error.summary);
                let source = folder.sources.get(span.file);
                format!("{}:{} {summary}", source.name.as_ref().unwrap(), source.line(span.start))
            });
            let mut found: Vec<_> = errors.collect();
            found.sort();
            assert_eq!(found, expected, "{title}");
        }
    }
}

#[test]
fn overrides_change_only_what_they_set() {
    let base = "variable v {\ndefault = 1\nsensitive = true\n}\noutput o { value = 1 }
        resource a b {\ncount = 1\nx = 1\ny = 1\nrule {}\nrule {}\nother {}\n}";
    let folder = Folder::valid(&[
        ("z.tf", base),
        ("a_override.tf", "variable v { default = 2 }\noutput o { sensitive = true }\nresource a b { y = 2 }"),
        ("override.tf.json", r#"{"variable": {"v": {"default": 3}}, "resource": {"a": {"b": {"rule": []}}}}"#),
    ]);
    let (DeclarationKind::Variable(variable), DeclarationKind::Output(output), DeclarationKind::Resource(resource)) =
        (folder.get("var.v"), folder.get("output.o"), folder.get("a.b"))
    else {
        panic!("wrong kinds")
    };
    assert_eq!((folder.text(variable.default.as_ref().unwrap()), variable.sensitive), ("3".into(), true));
    assert_eq!((folder.text(&output.value), output.sensitive), ("1".into(), true));
    assert_eq!(folder.outline(&resource.arguments), "x=1 y=2 rule=[] other{}");
    assert!(matches!(resource.repetition, Repetition::Count(_)));
}

#[test]
fn json_strings_mean_what_their_place_calls_for() {
    let folder = Folder::valid(&[(
        "main.tf.json",
        r#"{"variable": {"v": {"type": "list(string)", "default": "${x}"}},
            "resource": {"a": {"b": {"//": "${", "x": "${var.v}", "depends_on": ["c.d[\"e\"]"],
                "outer": [{"dynamic": {"inner": {"for_each": [], "iterator": "it", "content": {"y": 1}}}}]}}}}"#,
    )]);
    let (DeclarationKind::Variable(variable), DeclarationKind::Resource(resource)) =
        (folder.get("var.v"), folder.get("a.b"))
    else {
        panic!("wrong kinds")
    };
    assert!(matches!(variable.constraint.as_ref().unwrap().kind, ExprKind::Call(_)));
    assert_eq!(variable.default.as_ref().unwrap().kind, ExprKind::String("${x}".into()));
    assert!(matches!(resource.arguments.attributes[0].value.kind, ExprKind::Interpolation(_)));
    assert_eq!(folder.text(&resource.depends_on[0]), r#"c.d[\"e\"]"#);
    assert_eq!(folder.outline(&resource.arguments), r#"x="${var.v}" outer{inner*it{y=1}}"#);
}

#[test]
fn unreadable_files_are_named_and_the_rest_loads() {
    let host = MemoryHost::default()
        .with_file("a.tf", b"\xff\xfel\0")
        .with_file("b.tf", b"# ok\n# caf\xe9")
        .with_file("c.tf", vec![0; (64 << 20) + 1])
        .with_file("d.tf", "locals { a = 1 }");
    let Loaded { module, diagnostics, .. } = Folder::load(&host).loaded;
    let details: Vec<_> = diagnostics.iter().map(|error| &error.detail).collect();
    let expected = [
        "The file a.tf is encoded as UTF-16; save it as UTF-8.",
        "The file b.tf is not UTF-8 text: line 2 has a byte that UTF-8 does not allow.",
        "The file c.tf is larger than the limit of 64 MB.",
    ];
    assert_eq!(details, expected);
    assert_eq!(module.declarations.len(), 1);
    let missing = load_module(&host, &Sources::default(), Path::new("./x/../y"));
    assert_eq!(missing.diagnostics[0].detail, "The folder y does not exist.");
}

#[test]
fn files_decoded_by_several_threads_keep_their_order() {
    let file = |name: &str| (0..1000).map(|n| format!("output \"{name}{n}\" {{ value = {n} }}\n")).collect::<String>();
    let host = MemoryHost::from_iter(["a", "b", "c"].map(|name| (format!("{name}.tf"), file(name))));
    let declarations = load_module(&host, &Sources::default(), Path::new(".")).module.declarations;
    let firsts = [0, 1000, 2000].map(|at| declarations.get_index(at).unwrap().0.to_string());
    assert_eq!(firsts, ["output.a0", "output.b0", "output.c0"]);
}

#[test]
fn variable_files_come_in_order_of_precedence() {
    let ordered = ["terraform.tfvars", "terraform.tfvars.json", "a.auto.tfvars.json", "z.auto.tfvars"];
    let host =
        MemoryHost::from_iter(ordered.map(|name| (name, r#"{"a": "${b}"}"#))).with_file("x.tfvars", "variable a {}");
    assert_eq!(automatic_variable_files(&host), ordered.map(PathBuf::from));
    let read = |name: &str| read_variable_file(&host, &Sources::default(), Path::new(name));
    assert_eq!(read("terraform.tfvars.json").unwrap()[0].value.kind, ExprKind::String("${b}".into()));
    assert_eq!(read("x.tfvars").unwrap_err()[0].summary, "Variable declaration in .tfvars file");
}

#[test]
fn the_data_folder_gives_modules_and_the_workspace() {
    let listed =
        r#"{"Modules": [{"Key": "a.b", "Source": "registry.opentofu.org/x/vpc/aws", "Dir": "data/modules/a.b"}]}"#;
    let host = MemoryHost::from_iter([("data/modules/modules.json", listed), ("data/environment", "test\n")]);
    let locate = |host: &MemoryHost, source| Manifest::read(host).unwrap().locate("a.b", source);
    assert_eq!(local_folder(Path::new("m/a"), "../../../x/"), Path::new("../x"));
    assert_eq!((locate(&host, "x/vpc/aws"), workspace(&host)), (None, "default".into()));
    let host = host.with_environment("TF_DATA_DIR", "data");
    assert_eq!((locate(&host, "x/vpc/aws"), workspace(&host)), (Some("data/modules/a.b".into()), "test".into()));
    assert_eq!(locate(&host, "x/rds/aws"), None);
    assert_eq!(workspace(&host.with_environment("TF_WORKSPACE", "live")), "live");
}
