//! A random, well-typed expression, written twice: with values, and with unknowns for some of them.

use std::ops::Range;
use std::slice::Iter;

/// Each sort of expression has a letter, for which `@letter` stands in the forms that build on it.
struct Sort {
    letter: char,
    ty: &'static str,
    /// Values, each with true things that a plan might know in its place.
    values: &'static [(&'static str, &'static [&'static str])],
    forms: &'static [&'static str],
}

/// Forms that give whatever sort `@=` stands for.
const GENERAL_FORMS: &[&str] = &[
    "(@b ? @= : @=)",
    "(@b ? @= : @=)",
    "[@=, @s][0]",
    "{ a = @=, b = @n }.a",
    "[@=, @=][@n]",
    "try(@=, @=)",
    "coalesce(@=, @=)",
    "element([@=, @=], @n)",
    "lookup({ a = @= }, @s, @=)",
    "one([@=])",
    "nonsensitive(sensitive(@=))",
    "([{ a = @= }][*].a)[0]",
    "[for x in [@=] : x][0]",
    "merge({ a = @= }, { a = @= }).a",
];

const SORTS: &[Sort] = &[
    Sort {
        letter: 's',
        ty: "string",
        values: &[
            (r#""""#, &[]),
            (r#""a""#, &[r#"assumestringprefix(unknown(string), "a")"#]),
            (r#""b""#, &[]),
            (r#""12""#, &[r#""1${unknown(string)}""#]),
            (r#""vpc-1""#, &[r#""vpc-${unknown(string)}""#, r#"assumestringprefix(unknown(string), "vpc")"#]),
            (r#""a,b c""#, &[r#""a,${unknown(string)}""#]),
            (r#""ne\u0301""#, &[r#""ne${unknown(string)}""#]),
            (r#""\u0301""#, &[]),
            ("tostring(null)", &[r#"assumestringprefix(unknown(string), "x-")"#]),
        ],
        forms: &[
            r#""${@s}${@s}""#,
            r#""id-${@n}${@s}""#,
            r#""%{ if @b }${@s}%{ else }no%{ endif }!""#,
            r#""<%{ for x in @l }${x}${@s}%{ endfor }>""#,
            r#"format("x-%s-%v", @s, @n)"#,
            r#"format("%5s%%", @s)"#,
            "upper(@s)",
            "assumenotnull(tostring(@s))",
            "title(@s)",
            "trimspace(@s)",
            "strrev(@s)",
            "trimprefix(@s, @s)",
            "replace(@s, @s, @s)",
            "substr(@s, @n, @n)",
            "join(@s, @l)",
            "tostring(@n)",
            "tostring(@b)",
            "jsonencode(@s)",
            "jsonencode([@l, @m])",
            "jsonencode(@t)",
            "yamlencode(@m)",
            "jsondecode(jsonencode(@s))",
            "base64encode(@s)",
            "md5(@s)",
            "basename(@s)",
            "@l[@n]",
            "@m[@s]",
            "lookup(@m, @s, @s)",
            "element(@l, @n)",
            "one(@t)",
            r#"templatestring("t-$${x}", { x = @s })"#,
        ],
    },
    Sort {
        letter: 'n',
        ty: "number",
        values: &[
            ("0", &["(unknown(bool) ? 0 : 1)", "length(unknown(list(bool)))"]),
            ("1", &["(unknown(bool) ? 0 : 1)", "(unknown(bool) ? 1 : 5)"]),
            ("2", &["(unknown(bool) ? -3 : 2)", "length(assumelistlength(unknown(list(bool)), 2, 3))"]),
            ("(-1)", &["(unknown(bool) ? -1 : 0)", "(unknown(bool) ? -2 : 2)"]),
            ("0.5", &["(unknown(bool) ? 0 : 1)"]),
            ("tonumber(null)", &[]),
        ],
        forms: &[
            "(@n + @n)",
            "(@n - @n)",
            "(@n * @n)",
            "(@n / @n)",
            "(@n % @n)",
            "(-@n)",
            "abs(@n)",
            "ceil(@n)",
            "signum(@n)",
            "min(@n, @n)",
            "max(@n, @n)",
            "sum([@n, @n])",
            "tonumber(@s)",
            "length(@s)",
            "length(@l)",
            "length(@l)",
            "length(@t)",
            "length(@t)",
            "length(@m)",
            "length(range(@n))",
            "length(setproduct([@s], [@n, @n]))",
            "length(chunklist(@l, @n))",
            "index(@l, @s)",
        ],
    },
    Sort {
        letter: 'b',
        ty: "bool",
        values: &[("true", &[]), ("false", &[])],
        forms: &[
            "(@b && @b)",
            "(@b || @b)",
            "(!@b)",
            "(@n < @n)",
            "(@n <= @n)",
            "(@n > @n)",
            "(@n >= @n)",
            "(@n == @n)",
            "(@s == @s)",
            "(@s != null)",
            "(@l == null)",
            "(@l == @l)",
            "(@t == @t)",
            "(@m != @m)",
            "([@s, @n] == [@s, @n])",
            "startswith(@s, @s)",
            "endswith(@s, @s)",
            "strcontains(@s, @s)",
            "contains(@l, @s)",
            "contains(@t, @s)",
            "alltrue([@b, @b])",
            "anytrue([@b, @b])",
            "can(@s)",
        ],
    },
    Sort {
        letter: 'l',
        ty: "list(string)",
        values: &[
            ("convert([], list(string))", &["assumelistlengthmax(unknown(list(string)), 1)"]),
            (r#"tolist(["a"])"#, &["assumelistlength(unknown(list(string)), 1, 1)", "tolist([unknown(string)])"]),
            (
                r#"tolist(["b", "a", "b"])"#,
                &[
                    "assumenotnull(assumelistlength(unknown(list(string)), 2, 4))",
                    "assumelistlengthmin(unknown(list(string)), 3)",
                ],
            ),
            ("convert(null, list(string))", &["assumelistlengthmin(unknown(list(string)), 1)"]),
        ],
        forms: &[
            "tolist([@s, @s])",
            "tolist(@t)",
            "concat(@l, @l)",
            "compact(@l)",
            "distinct(@l)",
            "sort(@l)",
            "reverse(@l)",
            "slice(tolist([@s, @s]), @n, @n)",
            "split(@s, @s)",
            "keys(@m)",
            "values(@m)",
            "@l[*]",
            "coalescelist(@l, @l)",
            "matchkeys(@l, @l, @l)",
            r#"formatlist("%s-%s", @l, @s)"#,
            r#"formatlist("%s", @t)"#,
            "convert(flatten([@l, [@s, @t]]), list(string))",
            "convert(@s[*], list(string))",
            "convert([for x in @l : upper(x) if x != @s], list(string))",
            "convert([for x in tolist(@t) : x], list(string))",
            r#"convert([for k, v in @m : "${k}=${v}"], list(string))"#,
        ],
    },
    Sort {
        letter: 't',
        ty: "set(string)",
        values: &[
            ("convert([], set(string))", &["assumesetlengthmax(unknown(set(string)), 2)"]),
            (
                r#"toset(["a"])"#,
                &["assumenotnull(assumesetlength(unknown(set(string)), 1, 1))", r#"toset(["a", unknown(string)])"#],
            ),
            (
                r#"toset(["a", "b"])"#,
                &["assumenotnull(assumesetlengthmin(unknown(set(string)), 2))", r#"toset(["b", unknown(string)])"#],
            ),
        ],
        forms: &["toset([@s, @s])", "toset(@l)", "setunion(@t, @t)", "setintersection(@t, @t)", "setsubtract(@t, @t)"],
    },
    Sort {
        letter: 'm',
        ty: "map(string)",
        values: &[
            ("convert({}, map(string))", &["assumemaplengthmax(unknown(map(string)), 0)"]),
            (
                r#"tomap({ a = "b", b = "" })"#,
                &[
                    "assumenotnull(assumemaplength(unknown(map(string)), 2, 2))",
                    r#"tomap({ a = unknown(string), b = "" })"#,
                ],
            ),
        ],
        forms: &[
            "tomap({ a = tostring(@s), (@s) = tostring(@s) })",
            "merge(@m, @m)",
            "zipmap(@l, @l)",
            "convert({ for x in @t : x => @s if @b }, map(string))",
        ],
    },
];

#[derive(Default)]
pub struct Twins {
    pub real: String,
    pub planned: String,
    /// Where each compound part of `real` is.
    pub parts: Vec<Range<usize>>,
}

impl Twins {
    /// Each choice decides one step. A zero, or running out of them, gives a plain value.
    pub fn new(choices: &[u16]) -> Twins {
        let (mut twins, mut choices) = (Twins::default(), choices.iter());
        let letter = pick(SORTS, &mut choices).letter;
        twins.expression(letter, 4, &mut choices);
        twins
    }

    fn expression(&mut self, letter: char, depth: u16, choices: &mut Iter<u16>) {
        let sort = SORTS.iter().find(|sort| sort.letter == letter).unwrap();
        let forms = match choices.next().map_or(0, |choice| choice % (3 * depth + 1)) {
            0..=2 => return self.value(sort, choices),
            3 | 4 => GENERAL_FORMS,
            _ => sort.forms,
        };
        let start = self.real.len();
        let mut pieces = pick(forms, choices).split('@');
        self.write(pieces.next().unwrap());
        for piece in pieces {
            self.expression(piece.chars().next().filter(|inner| *inner != '=').unwrap_or(letter), depth - 1, choices);
            self.write(&piece[1..]);
        }
        self.parts.push(start..self.real.len());
    }

    fn value(&mut self, sort: &Sort, choices: &mut Iter<u16>) {
        let (value, refined) = pick(sort.values, choices);
        self.real += value;
        self.planned += &match pick(&[0, 1, 2, 3, 4, 5, 6, 7], choices) {
            3 => format!("unknown({})", sort.ty),
            4 if !value.contains("null") => format!("assumenotnull(unknown({}))", sort.ty),
            5 | 6 if !refined.is_empty() => pick(refined, choices).to_string(),
            7 => "unknown(any)".to_owned(),
            _ => value.to_string(),
        };
    }

    fn write(&mut self, text: &str) {
        self.real += text;
        self.planned += text;
    }
}

fn pick<'a, T>(options: &'a [T], choices: &mut Iter<u16>) -> &'a T {
    &options[choices.next().map_or(0, |choice| usize::from(*choice) % options.len())]
}
