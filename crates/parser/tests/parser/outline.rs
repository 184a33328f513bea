//! Trees as short text, in which every operation is in parentheses.

use presume_parser::ast::{Body, Expr, ExprKind, Loop, Step, StepKind, TemplatePart};
use presume_parser::{Diagnostic, Input, Source, Sources, parse_body, parse_expression, parse_input, parse_template};

/// The outline of the text, read in the given way, or the line and summary of its first error.
pub fn parsed(way: &str, text: &str) -> String {
    let source = Sources::default().add(None, text.to_owned());
    let outline = match way {
        "expression" => parse_expression(&source, 0..text.len()).map(|tree| expression(&tree)),
        "template" => parse_template(&source, 0..text.len()).map(|tree| expression(&tree)),
        "file" => parse_body(&source).map(|tree| body(&tree)).map_err(|mut errors| errors.remove(0)),
        "input" => parse_input(&source).map(|tree| input(&tree)),
        _ => panic!("there is no way of reading called {way}"),
    };
    outline.unwrap_or_else(|failure| error(&source, &failure))
}

pub fn error(source: &Source, error: &Diagnostic) -> String {
    let span = error.span.expect("a syntax error has a place");
    assert!(source.text.get(span.range()).is_some(), "{span:?} is not within {:?}", source.text);
    format!("line {}: {}", source.line(span.start), error.summary)
}

fn input(input: &Input) -> String {
    match input {
        Input::Empty => "empty".to_owned(),
        Input::Expression(value) => expression(value),
        Input::Assignment { target, value } => format!("set {} to {}", expression(target), expression(value)),
        Input::Blocks(blocks) => body(blocks),
    }
}

fn body(tree: &Body) -> String {
    let attributes = tree.attributes.iter().map(|item| format!("{}={}", item.name, expression(&item.value)));
    let blocks = tree.blocks.iter().map(|block| {
        let labels: String = block.labels.iter().map(|(label, _)| text(label)).collect();
        format!("{}{labels}{}", block.kind, body(&block.body))
    });
    format!("{{{}}}", join(attributes.chain(blocks)))
}

fn expression(tree: &Expr) -> String {
    let list = |items: &[Expr]| join(items.iter().map(expression));
    let optional = |before, part: &Option<Expr>, after| {
        part.as_ref().map(|part| format!("{before}{}{after}", expression(part))).unwrap_or_default()
    };
    let ellipsis = |is_there| if is_there { "..." } else { "" };
    match &tree.kind {
        ExprKind::Null => "null".to_owned(),
        ExprKind::Bool(value) => value.to_string(),
        ExprKind::Integer(value) => value.to_string(),
        ExprKind::Decimal(name) | ExprKind::Variable(name) => name.to_string(),
        ExprKind::String(value) => text(value),
        ExprKind::Template(parts) => format!("template({})", join(parts.iter().map(part))),
        ExprKind::Interpolation(inner) => format!("bare({})", expression(inner)),
        ExprKind::Tuple(items) => format!("[{}]", list(items)),
        ExprKind::Object(items) => {
            format!("{{{}}}", join(items.iter().map(|(key, value)| expression(key) + "=" + &expression(value))))
        }
        ExprKind::Traversal(from, path) => expression(from) + &steps(path),
        ExprKind::Call(call) => format!("{}({}{})", call.name, list(&call.arguments), ellipsis(call.expand_last)),
        ExprKind::Unary(operator, operand) => format!("({}{})", operator.symbol(), expression(operand)),
        ExprKind::Binary(operator, sides) => {
            format!("({} {} {})", expression(&sides[0]), operator.symbol(), expression(&sides[1]))
        }
        ExprKind::Conditional(parts) => format!("if({})", list(&parts[..])),
        ExprKind::For(each) => {
            let (key, condition) = (optional("", &each.key, " => "), optional(" if ", &each.condition, ""));
            format!("for({}{key}{}{}{condition})", head(&each.head), expression(&each.value), ellipsis(each.grouped))
        }
        ExprKind::Parentheses(inner) => format!("({})", expression(inner)),
    }
}

fn steps(path: &[Step]) -> String {
    let step = |step: &Step| match &step.kind {
        StepKind::Attribute(name) => format!(".{name}"),
        StepKind::Index(key) => format!("[{}]", expression(key)),
        StepKind::Splat(each) => format!("*<{}>", steps(each)),
    };
    path.iter().map(step).collect()
}

fn part(part: &TemplatePart) -> String {
    match part {
        TemplatePart::Text(value) => text(value),
        TemplatePart::Insert(inner) => expression(inner),
        TemplatePart::Repeat(repeat) => format!("repeat({}{})", head(&repeat.0), expression(&repeat.1)),
    }
}

fn head(head: &Loop) -> String {
    let key = head.key_name.as_ref().map(|name| format!("{name}, ")).unwrap_or_default();
    format!("{key}{} in {}: ", head.value_name, expression(&head.collection))
}

fn text(value: &str) -> String {
    format!("'{}'", value.replace('\n', "↵").replace('\r', "␍").replace('\t', "→"))
}

fn join(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
