//! Type constraints, such as `list(object({ port = optional(number, 80) }))`.

use presume_parser::ast::{Call, Expr, ExprKind};
use presume_parser::{Diagnostic, Span, Text, is_identifier};

use super::defaults::Defaults;
use super::evaluate_constant;
use crate::convert::{Mismatch, convert};
use crate::spelling::{closest_or_longer, did_you_mean};
use crate::value::{Type, Value};

pub(super) const KEYWORDS: [&str; 9] = ["string", "number", "bool", "any", "list", "set", "map", "object", "tuple"];

#[derive(Clone, Debug)]
pub(crate) struct Constraint {
    pub ty: Type,
    defaults: Option<Defaults>,
}

impl From<Type> for Constraint {
    fn from(ty: Type) -> Constraint {
        Constraint { ty, defaults: None }
    }
}

impl Constraint {
    pub(crate) fn parse(expr: &Expr) -> Result<Constraint, Diagnostic> {
        match &expr.kind {
            ExprKind::Variable(keyword) => match keyword.as_str() {
                "string" => Ok(Type::String.into()),
                "number" => Ok(Type::Number.into()),
                "bool" => Ok(Type::Bool.into()),
                "any" => Ok(Type::Dynamic.into()),
                _ => Err(misused(keyword, expr.span)),
            },
            ExprKind::Call(call) => constructor(call, expr.span),
            _ => Err(invalid("A type is written without quotes, like string or list(number).", expr.span)),
        }
    }

    /// Fills in the defaults of optional attributes, then converts.
    pub(crate) fn apply(&self, value: &Value) -> Result<Value, Mismatch> {
        match &self.defaults {
            Some(defaults) => convert(&defaults.fill(value), &self.ty),
            None => convert(value, &self.ty),
        }
    }
}

fn invalid(detail: impl Into<String>, span: Span) -> Diagnostic {
    Diagnostic::error("Invalid type specification", detail).at(span)
}

fn misused(keyword: &str, span: Span) -> Diagnostic {
    let detail = match keyword {
        "list" | "set" | "map" => format!("{keyword} takes the type of its elements, as in {keyword}(string)."),
        "object" => "object takes its attributes, as in object({ name = string }).".into(),
        "tuple" => "tuple takes the types of its elements, as in tuple([string, number]).".into(),
        "optional" => "optional belongs on an attribute of an object type, with a type and perhaps a default.".into(),
        _ if KEYWORDS.contains(&keyword) => format!("{keyword} takes no arguments."),
        _ => {
            let mut error = invalid(format!("There is no type {keyword}."), span);
            error.hints.extend(closest_or_longer(keyword, KEYWORDS).map(did_you_mean));
            return error;
        }
    };
    invalid(detail, span)
}

fn constructor(call: &Call, span: Span) -> Result<Constraint, Diagnostic> {
    let [argument] = &call.arguments[..] else { return Err(misused(&call.name, span)) };
    let collection = |wrap: fn(Type) -> Type| {
        let element = Constraint::parse(argument)?;
        Ok(Constraint {
            ty: wrap(element.ty),
            defaults: element.defaults.map(|inner| Defaults::Elements(Box::new(inner))),
        })
    };
    match (call.name.as_str(), &argument.kind) {
        ("list", _) => collection(Type::list),
        ("set", _) => collection(Type::set),
        ("map", _) => collection(Type::map),
        ("object", ExprKind::Object(attributes)) => object(attributes),
        ("tuple", ExprKind::Tuple(elements)) => {
            let elements = elements.iter().map(Constraint::parse).collect::<Result<Vec<_>, _>>()?;
            let (types, defaults): (Vec<_>, Vec<_>) =
                elements.into_iter().map(|element| (element.ty, element.defaults)).unzip();
            let defaults = defaults.iter().any(Option::is_some).then_some(Defaults::Positions(defaults));
            Ok(Constraint { ty: Type::tuple(types), defaults })
        }
        _ => Err(misused(&call.name, span)),
    }
}

fn object(written: &[(Expr, Expr)]) -> Result<Constraint, Diagnostic> {
    let mut attributes: Vec<(Text, Type)> = Vec::new();
    let (mut optional, mut values, mut inner) = (Vec::new(), Vec::new(), Vec::new());
    for (key, type_expr) in written {
        // A quoted key spans its quotes too.
        let name = match &key.kind {
            ExprKind::String(name) if is_identifier(name) && key.span.range().len() == name.len() => name,
            _ => return Err(invalid("An attribute of an object type has a bare name, without quotes.", key.span)),
        };
        let (mut type_expr, mut default) = (type_expr, None);
        if let ExprKind::Call(call) = &type_expr.kind
            && call.name == "optional"
            && (1..=2).contains(&call.arguments.len())
        {
            optional.push(name.clone());
            (type_expr, default) = (&call.arguments[0], call.arguments.get(1));
        }
        let attribute = Constraint::parse(type_expr)?;
        if let Some(expr) = default {
            let value = evaluate_constant(expr)?;
            let converted = convert(&value, &attribute.ty).map_err(|mismatch| {
                let detail = format!("This default does not fit the attribute's type: {}.", mismatch.describe(&value));
                Diagnostic::error("Invalid default value for optional attribute", detail).at(expr.span)
            })?;
            values.push((name.clone(), converted));
        }
        inner.extend(attribute.defaults.map(|defaults| (name.clone(), defaults)));
        attributes.push((name.clone(), attribute.ty));
    }
    let defaults = (!values.is_empty() || !inner.is_empty()).then_some(Defaults::Attributes { values, inner });
    Ok(Constraint { ty: Type::object_with_optional(attributes, optional), defaults })
}
