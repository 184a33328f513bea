//! Other ways to write a step, which keep more of what is known. Each is tried before it is advised.

use presume_parser::ast::{BinaryOp, Expr, ExprKind, For, Step, StepKind};
use presume_parser::{Span, quote};

use super::advice::Adviser;
use super::code;
use super::mechanism::Mechanism;
use super::trail::Stop;
use crate::plan::Gate;
use crate::value::{Action, Derivation, Value};

pub(super) struct Rewrite {
    pub span: Span,
    pub text: String,
    /// The advice, as a clause that follows "Write".
    pub clause: String,
}

impl Adviser<'_> {
    /// `operand` is the one that is unknown.
    pub(super) fn rewrite(&self, stop: &Stop, operand: usize) -> Option<Rewrite> {
        let (step, span) = (stop.step()?, stop.span()?);
        let mechanism = Mechanism::of(step, stop.value, operand);
        if mechanism.is_none() && !matches!(step.action, Action::Binary(_)) {
            return None;
        }
        let expr = code::syntax(self.world(), span)?;
        let (text, remark) = match (&expr.kind, code::as_call(&expr)) {
            (ExprKind::For(each), _) if mechanism == Some(Mechanism::Key) => return self.by_index(each, span),
            (ExprKind::Binary(op, sides), _) => (self.comparison(*op, sides)?, ""),
            (_, Some(("can", [test]))) => {
                (self.prefix_test(test, "regex").or_else(|| self.lookup(test, None, span))?, "")
            }
            (_, Some(("try", [first, fallback]))) => (self.lookup(first, Some(fallback), span)?, ""),
            (_, Some(("toset", [list]))) if self.gate == Some(Gate::ForEach) => (
                format!("{{ for i, v in {} : i => v }}", self.text(list)),
                ", and read each.value in place of each.key",
            ),
            (_, Some(("toset" | "distinct", [list]))) => (self.text(list), ", if no two elements are equal"),
            (_, Some(("compact", [list]))) => {
                (self.compacted(list, step)?, ", if the unknown elements are never empty")
            }
            (_, Some(("cidrsubnets", [prefix, sizes @ ..]))) => (self.subnets(prefix, sizes)?, ""),
            _ => return None,
        };
        Some(self.replacing(span, text, remark))
    }

    /// In place of reading the origin at `stop`, something that a plan knows.
    pub(super) fn known_twin(&self, stop: &Stop, reader: Option<&Stop>) -> Option<Rewrite> {
        let origin = stop.origin()?;
        if origin.address == "timestamp()" {
            return Some(self.replacing(origin.span?, "plantimestamp()".into(), ""));
        }
        let span = reader?.span().filter(|_| origin.address.contains("terraform_data."))?;
        let code = code::text(self.world(), span);
        let (resource, rest) = code.split_once(".output")?;
        Some(self.replacing(span, format!("{resource}.input{rest}"), ""))
    }

    fn replacing(&self, span: Span, text: String, remark: &str) -> Rewrite {
        let old = code::syntax(self.world(), span);
        let arguments = old.as_ref().and_then(code::as_call).into_iter().flat_map(|(_, arguments)| arguments);
        let long = arguments.filter(|argument| self.code(argument.span).is_none());
        let shown = long.fold(text.clone(), |shown, argument| shown.replace(&self.text(argument), "…"));
        let clause = format!("`{shown}` in place of {}{remark}", self.named(span));
        Rewrite { span, text, clause }
    }

    fn text(&self, expr: &Expr) -> String {
        code::text(self.world(), expr.span)
    }

    fn by_index(&self, each: &For, span: Span) -> Option<Rewrite> {
        // Positions would collide with those of another collection.
        let is_merged =
            self.goal.trail.stops.iter().filter_map(Stop::step).any(|step| step.action == Action::Call("merge"));
        let (head, key) = (&each.head, each.key.as_ref().filter(|_| !each.grouped && !is_merged)?);
        let (index, name) = (head.key_name.as_deref().unwrap_or("i"), &head.value_name);
        let rest = code::text(self.world(), Span { start: key.span.end, ..span });
        let text = format!("{{ for {index}, {name} in {} : {index}{rest}", self.text(&head.collection));
        let collection = self.code(head.collection.span).unwrap_or_else(|| "…".into());
        let old = self.code(key.span).map_or_else(|| "the unknown key".to_owned(), |key| format!("the key `{key}`"));
        let clause =
            format!("`{{ for {index}, {name} in {collection} : {index} => … }}` with static keys, in place of {old}");
        Some(Rewrite { span, text, clause })
    }

    fn comparison(&self, op: BinaryOp, [left, right]: &[Expr; 2]) -> Option<String> {
        match (op, &left.kind, &right.kind) {
            (BinaryOp::GreaterOrEqual, _, ExprKind::Integer(bound)) => {
                Some(format!("{} > {}", self.text(left), bound - 1))
            }
            (BinaryOp::LessOrEqual, ExprKind::Integer(bound), _) => {
                Some(format!("{} < {}", bound - 1, self.text(right)))
            }
            (BinaryOp::Greater | BinaryOp::NotEqual, _, ExprKind::Integer(0)) => {
                let ("length", [matches]) = code::as_call(left)? else { return None };
                self.prefix_test(matches, "regexall")
            }
            _ => None,
        }
    }

    /// For a call of `function` whose pattern is `^` and plain text.
    fn prefix_test(&self, call: &Expr, function: &str) -> Option<String> {
        let (name, [Expr { kind: ExprKind::String(pattern), .. }, text]) = code::as_call(call)? else { return None };
        let prefix = pattern.strip_prefix('^').filter(|rest| !rest.contains(|c| r"\.+*?()|[]{}^$".contains(c)))?;
        (name == function).then(|| format!("startswith({}, {})", self.text(text), quote(prefix)))
    }

    /// What `try` gives with a fallback, or `can` without, by functions that leave the rest of their argument alone.
    fn lookup(&self, whole: &Expr, fallback: Option<&Expr>, span: Span) -> Option<String> {
        let ExprKind::Traversal(_, steps) = &whole.kind else { return None };
        let (code, fallback) = (self.text(whole), fallback.map(|fallback| self.text(fallback)));
        let up_to = |step: &Step| code.get(..(step.span.start - whole.span.start) as usize);
        let is_first = |step: &&Step| matches!(&step.kind, StepKind::Index(key) if key.kind == ExprKind::Integer(0));
        if let Some(first) = steps.iter().find(is_first) {
            let (list, rest) = (up_to(first)?, code.get((first.span.end - whole.span.start) as usize..)?);
            let open = match fallback.as_deref() {
                Some("null") => return Some(format!("one({list}[*]{rest})")),
                Some(fallback) => format!("length({list}) > 0 ? {code} : {fallback}"),
                None => format!("length({list}) > 0"),
            };
            return Some(if code::stands_alone(self.world(), span) { open } else { format!("({open})") });
        }
        let last = steps.last()?;
        let (map, key) = match &last.kind {
            StepKind::Attribute(name) => (up_to(last)?, quote(name)),
            StepKind::Index(key) => (up_to(last)?, self.text(key)),
            StepKind::Splat(_) => return None,
        };
        Some(match fallback {
            Some(fallback) => format!("lookup({map}, {key}, {fallback})"),
            None => format!("contains(keys({map}), {key})"),
        })
    }

    /// Leaves only the known elements to `compact`.
    fn compacted(&self, list: &Expr, step: &Derivation) -> Option<String> {
        let ExprKind::Tuple(items) = &list.kind else { return None };
        let items: Vec<_> = items.iter().zip(step.operands.first()?.0.as_sequence()?).collect();
        let run = |run: &[(&Expr, &Value)]| {
            let list = run.iter().map(|(item, _)| self.text(item)).collect::<Vec<_>>().join(", ");
            if run[0].1.is_known() { format!("compact([{list}])") } else { format!("[{list}]") }
        };
        let runs: Vec<String> = items.chunk_by(|a, b| a.1.is_known() == b.1.is_known()).map(run).collect();
        Some(if let [only] = &runs[..] { only.clone() } else { format!("concat({})", runs.join(", ")) })
    }

    /// The blocks that `cidrsubnets` hands out, one call for each.
    fn subnets(&self, prefix: &Expr, sizes: &[Expr]) -> Option<String> {
        let bits = |size: &Expr| if let ExprKind::Integer(bits @ 1..=32) = size.kind { Some(bits) } else { None };
        let (bits, prefix): (Vec<i64>, _) = (sizes.iter().map(bits).collect::<Option<_>>()?, self.text(prefix));
        if bits.iter().all(|size| *size == bits[0]) {
            return Some(format!("[for n in range({}) : cidrsubnet({prefix}, {}, n)]", bits.len(), bits.first()?));
        }
        let mut used = 0_u64;
        let calls = bits.iter().map(|bits| {
            let size = 1_u64 << (32 - bits);
            let number = used.div_ceil(size);
            used = (number + 1) * size;
            format!("cidrsubnet({prefix}, {bits}, {number})")
        });
        Some(format!("[{}]", calls.collect::<Vec<_>>().join(", ")))
    }
}
