//! What is timed. Each workload makes its files for a given size; the one named `input` is piped in.

pub struct Workload {
    pub name: &'static str,
    pub task: Task,
    pub size: usize,
    pub files: fn(usize) -> Files,
}

type Files = Vec<(String, String)>;

#[derive(Clone, Copy)]
pub enum Task {
    /// `presume --plain` against `tofu console`.
    Console,
    /// Input that only presume takes.
    Session,
    /// `presume check` against `tofu plan`.
    Plan,
}

const fn workload(name: &'static str, task: Task, size: usize, files: fn(usize) -> Files) -> Workload {
    Workload { name, task, size, files }
}

pub const WORKLOADS: &[Workload] = &[
    workload("start-up", Task::Console, 1, |n| input(repeat(n, |_| "1 + 1\n".into()))),
    workload("piped lines", Task::Console, 2000, |n| {
        input(repeat(n, |i| format!("merge({{ a = {i} }}, {{ b = [for v in range(3) : \"n-${{v * {i}}}\"] }})\n")))
    }),
    workload("number functions", Task::Console, 20_000, |n| each(n, "max(floor(i / 7), pow(2, i % 9), abs(-i) * 1.5)")),
    workload("string functions", Task::Console, 20_000, |n| {
        each(n, r#"join("/", split("-", upper(format("%s-%06d", trimspace(" app "), i))))"#)
    }),
    workload("patterns", Task::Console, 20_000, |n| {
        each(n, r#"replace(regex("[a-z]+-[0-9]+", "x id-${i}"), "/[0-4]/", "_")"#)
    }),
    workload("one-off patterns", Task::Console, 2000, |n| each(n, r#"replace("a b ${i}", "/b.*${i}/", "c")"#)),
    workload("collection functions", Task::Console, 20_000, |n| {
        each(n, r#"lookup(merge({ a = i }, zipmap(["b", "c"], slice(sort(["z", "y", i]), 0, 2))), "b")"#)
    }),
    workload("hashes and encodings", Task::Console, 20_000, |n| {
        each(n, r#"base64encode(sha256(urlencode("a b ${i}")))"#)
    }),
    workload("networks and times", Task::Console, 20_000, |n| {
        each(n, r#"[cidrhost(cidrsubnet("10.0.0.0/8", 16, i % 65536), 5), timeadd("2024-01-01T00:00:00Z", "${i}m")]"#)
    }),
    workload("sets", Task::Console, 10_000, |n| {
        over(
            n,
            r#"length(setsubtract(toset([for i in local.all : "k${i}"]), toset([for i in local.all : "k${i * 2}"])))"#,
        )
    }),
    workload("templates", Task::Console, 20_000, |n| {
        let template =
            ("row.tftpl".into(), "%{ for r in rows }host-${r} %{ if r % 2 == 0 }even%{ endif }\n%{ endfor }".into());
        [over(n, r#"length(templatefile("row.tftpl", { rows = local.all }))"#), vec![template]].concat()
    }),
    workload("a big literal", Task::Console, 10_000, |n| {
        let rows = repeat(n, |i| format!("    k{i} = {{ name = \"n{i}\", ports = [80, {i}], open = true }}\n"));
        [module(format!("locals {{\n  all = {{\n{rows}  }}\n}}\n")), input("length(local.all)\n".into())].concat()
    }),
    workload("JSON", Task::Console, 20_000, |n| {
        let rows = repeat(n, |i| format!(r#"{{"id":{i},"name":"n{i}","tags":{{"a":"b"}},"ports":[80,443]}},"#));
        recode("json", format!("[{rows}null]"))
    }),
    workload("YAML", Task::Console, 20_000, |n| {
        recode("yaml", repeat(n, |i| format!("- id: {i}\n  name: n{i}\n  ports: [80, 443]\n")))
    }),
    workload("a chain of locals", Task::Console, 1000, |n| {
        let links = repeat(n, |i| format!("  v{} = local.v{i} + 1\n", i + 1));
        [module(format!("locals {{\n  v0 = 0\n{links}}}\n")), input(format!("local.v{n}\n"))].concat()
    }),
    workload("locals, each edited", Task::Session, 10_000, |n| {
        input(
            repeat(n, |i| format!("a{i} = {i}\nb{i} = a{i} + 1\n"))
                + &repeat(n, |i| format!("a{i} = unknown(number)\n")),
        )
    }),
    workload("resource blocks", Task::Plan, 300, |n| {
        let block = |i: usize| {
            format!("resource \"terraform_data\" \"r{}\" {{ input = terraform_data.r{}.id }}\n", i + 1, i / 2)
        };
        module(format!("resource \"terraform_data\" \"r0\" {{}}\n{}", repeat(n, block)))
    }),
    workload("a splat per instance", Task::Plan, 300, |n| {
        let block =
            |name, input| format!("resource \"terraform_data\" \"{name}\" {{\n  count = {n}\n  input = {input}\n}}\n");
        module(block("a", "count.index") + &block("b", "element(terraform_data.a[*].id, count.index)"))
    }),
    workload("module instances", Task::Plan, 200, |n| {
        let call = format!("module \"m\" {{\n  source = \"./m\"\n  count = {n}\n  name = \"n${{count.index}}\"\n}}\n");
        [module(call + "output \"ids\" { value = module.m[*].id }\n"), vec![("m/main.tf".into(), LEAF.into())]].concat()
    }),
    workload("nested modules", Task::Plan, 30, |n| {
        let level = |i: usize| {
            let call = format!("module \"next\" {{\n  source = \"../m{}\"\n  name = var.name\n}}\n", i + 1);
            (
                format!("m{i}/main.tf"),
                format!("variable \"name\" {{}}\n{call}output \"id\" {{ value = module.next.id }}\n"),
            )
        };
        let root = module("module \"top\" {\n  source = \"./m0\"\n  name = \"x\"\n}\n".into());
        (0..n).map(level).chain([(format!("m{n}/main.tf"), LEAF.into())]).chain(root).collect()
    }),
    workload("20 kB state objects", Task::Plan, 500, |n| {
        let text = format!(r#"{{"value":"{}","type":"string"}}"#, "x".repeat(10_000));
        let instance = |i| {
            format!(
                r#"{{"index_key":{i},"schema_version":0,"attributes":{{"id":"i{i}","input":{text},"output":{text},"triggers_replace":null}}}}"#
            )
        };
        let instances = (0..n).map(instance).collect::<Vec<_>>().join(",");
        let provider = r#""provider":"provider[\"terraform.io/builtin/terraform\"]""#;
        let resource =
            format!(r#"{{"mode":"managed","type":"terraform_data","name":"a",{provider},"instances":[{instances}]}}"#);
        let state = format!(
            r#"{{"version":4,"terraform_version":"1.11.0","serial":1,"lineage":"l","outputs":{{}},"resources":[{resource}]}}"#
        );
        let block =
            format!("resource \"terraform_data\" \"a\" {{\n  count = {n}\n  input = \"{}\"\n}}\n", "x".repeat(10_000));
        [module(block), vec![("terraform.tfstate".into(), state)]].concat()
    }),
];

const LEAF: &str = r#"variable "name" { type = string }
resource "terraform_data" "this" { input = upper(var.name) }
output "id" { value = terraform_data.this.id }
"#;

fn repeat(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

fn input(text: String) -> Files {
    vec![("input".into(), text)]
}

fn module(text: String) -> Files {
    vec![("main.tf".into(), text)]
}

/// One question about `local.all`, which holds the numbers below `count`.
fn over(count: usize, question: &str) -> Files {
    let all = format!(
        "locals {{\n  all = flatten([for a in range({}) : range(a * 1000, a * 1000 + 1000)])\n}}\n",
        count / 1000
    );
    [module(all), input(format!("{question}\n"))].concat()
}

/// An expression for each `i` below `count`.
fn each(count: usize, expression: &str) -> Files {
    over(count, &format!("length([for i in local.all : {expression}])"))
}

fn recode(format: &str, text: String) -> Files {
    [vec![("data".into(), text)], input(format!("md5({format}encode({format}decode(file(\"data\"))))\n"))].concat()
}
