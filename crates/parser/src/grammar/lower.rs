//! From the tree that hcl-rs made of the mask to the tree of what was written.

use std::collections::HashSet;

use hcl::edit::expr::{self as theirs, BinaryOperator, Expression};
use hcl::edit::structure::{self, Structure};

use super::runs::SetAside;
use super::{Goal, MAX_NESTING, literal};
use crate::ast::{Attribute, BinaryOp, Block, Body, Call, Expr, ExprKind, For, Loop, UnaryOp};
use crate::lexer::{Lexed, TokenKind};
use crate::{Diagnostic, Span, Text, mistakes};

pub(super) type Lowered<T> = Result<T, Diagnostic>;

pub(super) struct Lower<'a> {
    pub lexed: &'a Lexed<'a>,
    /// The text that the tree being lowered was made of.
    pub current: Span,
    items: SetAside<Expr>,
    attributes: SetAside<Attribute>,
    blocks: SetAside<Block>,
    /// The open splats and directives, which are flat in the mask and so escape the limit of hcl-rs.
    depth: usize,
}

impl<'a> Lower<'a> {
    pub fn new(lexed: &'a Lexed<'a>) -> Self {
        let current = lexed.source.span(0..0);
        Self { lexed, current, items: SetAside::new(), attributes: SetAside::new(), blocks: SetAside::new(), depth: 0 }
    }

    pub fn span(&self, node: &impl hcl::edit::Span) -> Span {
        let range = node.span().unwrap_or_default();
        let [start, end] = [range.start, range.end].map(|offset| self.current.start.wrapping_add(offset as u32));
        Span { file: self.lexed.source.id, start, end }
    }

    fn written(&self, span: Span) -> &'a str {
        self.lexed.source.slice(span)
    }

    pub fn nested<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        if self.depth == MAX_NESTING {
            return Err(mistakes::too_deep(span));
        }
        self.depth += 1;
        let lowered = lower(self);
        self.depth -= 1;
        lowered
    }

    pub fn set_body_aside(&mut self, run: &structure::Body) -> Lowered<()> {
        let Body { attributes, blocks } = self.body(run, self.current)?;
        self.attributes.insert(self.current, attributes);
        self.blocks.insert(self.current, blocks);
        Ok(())
    }

    pub fn set_items_aside(&mut self, run: &Expression) -> Lowered<()> {
        let items = self.items(run.as_array().expect("a run of items is in brackets"), self.current)?;
        self.items.insert(self.current, items);
        Ok(())
    }

    pub fn body(&mut self, body: &structure::Body, span: Span) -> Lowered<Body> {
        let mut lowered = Body::default();
        for structure in body {
            match structure {
                Structure::Attribute(attribute) => lowered.attributes.push(Attribute {
                    name: attribute.key.as_str().into(),
                    name_span: self.span(&attribute.key),
                    value: self.expression(&attribute.value)?,
                }),
                Structure::Block(block) => lowered.blocks.push(self.block(block)?),
            }
        }
        self.blocks.take_back(span, &mut lowered.blocks, |block| block.span.start);
        // hcl-rs looks for repeated arguments only within one run.
        if self.attributes.take_back(span, &mut lowered.attributes, |attribute| attribute.name_span.start) {
            let names: HashSet<_> = lowered.attributes.iter().map(|attribute| &attribute.name).collect();
            if names.len() < lowered.attributes.len() {
                return Err(super::first(mistakes::explain(self.lexed, Goal::Body, span, "")));
            }
        }
        Ok(lowered)
    }

    fn block(&mut self, block: &structure::Block) -> Lowered<Block> {
        let labels: Vec<_> = block.labels.iter().map(|label| self.label(self.span(label))).collect::<Lowered<_>>()?;
        let kind_span = self.span(&block.ident);
        let header = labels.last().map_or(kind_span, |(_, last)| kind_span.to(*last));
        let span = self.span(block);
        let body = self.body(&block.body, span)?;
        Ok(Block { kind: block.ident.as_str().into(), labels, body, header, span })
    }

    fn label(&self, masked: Span) -> Lowered<(Text, Span)> {
        let (lexed, first) = (self.lexed, self.lexed.index_at(masked.start));
        Ok(match (lexed.kind(first), lexed.kind(first + 1)) {
            (Some(TokenKind::Identifier), _) => (lexed.text(first).into(), masked),
            (_, Some(TokenKind::Text)) => {
                let text = literal::unescape(lexed.source, lexed.span(first + 1), true)?;
                (text.into(), masked.to(lexed.span(first + 2)))
            }
            _ => (Text::new(), masked),
        })
    }

    pub fn expression(&mut self, expression: &Expression) -> Lowered<Expr> {
        let span = self.span(expression);
        let kind = match expression {
            Expression::Null(_) => ExprKind::Null,
            Expression::Bool(value) => ExprKind::Bool(*value.value()),
            Expression::Number(_) => literal::number(self.lexed.source, span)?,
            Expression::Variable(_) => ExprKind::Variable(self.written(span).into()),
            Expression::Array(items) => match self.written(span).as_bytes()[0] {
                b'[' => ExprKind::Tuple(self.items(items, span)?.into()),
                b'{' => self.object(items, span)?,
                _ => self.delimited_template(items, span)?,
            },
            Expression::Parenthesis(inner) => ExprKind::Parentheses(Box::new(self.expression(inner.inner())?)),
            Expression::Traversal(traversal) => self.traversal(traversal)?,
            Expression::FuncCall(call) => self.call(call)?,
            Expression::ForExpr(for_expr) => self.for_expression(for_expr)?,
            Expression::UnaryOp(unary) => {
                let operator = if self.written(span).starts_with('-') { UnaryOp::Negate } else { UnaryOp::Not };
                ExprKind::Unary(operator, Box::new(self.expression(&unary.expr)?))
            }
            Expression::BinaryOp(binary) => {
                let operands = [self.expression(&binary.lhs_expr)?, self.expression(&binary.rhs_expr)?];
                ExprKind::Binary(binary_operator(*binary.operator.value()), Box::new(operands))
            }
            Expression::Conditional(conditional) => ExprKind::Conditional(Box::new([
                self.expression(&conditional.cond_expr)?,
                self.expression(&conditional.true_expr)?,
                self.expression(&conditional.false_expr)?,
            ])),
            Expression::String(_)
            | Expression::StringTemplate(_)
            | Expression::HeredocTemplate(_)
            | Expression::Object(_) => unreachable!("the mask spells these as arrays"),
        };
        Ok(Expr { kind, span })
    }

    fn list<'t>(&mut self, items: impl Iterator<Item = &'t Expression>, length: usize) -> Lowered<Vec<Expr>> {
        let mut lowered = Vec::with_capacity(length);
        for item in items {
            lowered.push(self.expression(item)?);
        }
        Ok(lowered)
    }

    fn items(&mut self, array: &theirs::Array, span: Span) -> Lowered<Vec<Expr>> {
        let mut items = self.list(array.iter(), array.len())?;
        self.items.take_back(span, &mut items, |item| item.span.start);
        Ok(items)
    }

    fn object(&mut self, keys_and_values: &theirs::Array, span: Span) -> Lowered<ExprKind> {
        let mut rest = self.items(keys_and_values, span)?.into_iter();
        let mut items = Vec::with_capacity(rest.len() / 2);
        while let (Some(mut key), Some(value)) = (rest.next(), rest.next()) {
            if matches!(key.kind, ExprKind::Variable(_) | ExprKind::Null | ExprKind::Bool(_)) {
                key.kind = ExprKind::String(self.written(key.span).into());
            }
            items.push((key, value));
        }
        Ok(ExprKind::Object(items.into()))
    }

    fn call(&mut self, call: &theirs::FuncCall) -> Lowered<ExprKind> {
        let last = self.span(&call.name.name);
        let name_span = call.name.namespace.first().map_or(last, |first| self.span(first).to(last));
        let mut name = Text::new();
        for namespace in &call.name.namespace {
            name.push_str(self.written(self.span(namespace)));
            name.push_str("::");
        }
        name.push_str(self.written(last));
        let arguments = self.list(call.args.iter(), call.args.len())?.into();
        Ok(ExprKind::Call(Box::new(Call { name, name_span, arguments, expand_last: call.args.expand_final() })))
    }

    fn for_expression(&mut self, for_expr: &theirs::ForExpr) -> Lowered<ExprKind> {
        let head = Loop {
            key_name: for_expr.intro.key_var.as_ref().map(|name| name.as_str().into()),
            value_name: for_expr.intro.value_var.as_str().into(),
            collection: self.expression(&for_expr.intro.collection_expr)?,
        };
        Ok(ExprKind::For(Box::new(For {
            head,
            key: for_expr.key_expr.as_ref().map(|key| self.expression(key)).transpose()?,
            value: self.expression(&for_expr.value_expr)?,
            grouped: for_expr.grouping,
            condition: for_expr.cond.as_ref().map(|condition| self.expression(&condition.expr)).transpose()?,
        })))
    }
}

fn binary_operator(operator: BinaryOperator) -> BinaryOp {
    match operator {
        BinaryOperator::Or => BinaryOp::Or,
        BinaryOperator::And => BinaryOp::And,
        BinaryOperator::Eq => BinaryOp::Equal,
        BinaryOperator::NotEq => BinaryOp::NotEqual,
        BinaryOperator::Less => BinaryOp::Less,
        BinaryOperator::LessEq => BinaryOp::LessOrEqual,
        BinaryOperator::Greater => BinaryOp::Greater,
        BinaryOperator::GreaterEq => BinaryOp::GreaterOrEqual,
        BinaryOperator::Plus => BinaryOp::Add,
        BinaryOperator::Minus => BinaryOp::Subtract,
        BinaryOperator::Mul => BinaryOp::Multiply,
        BinaryOperator::Div => BinaryOp::Divide,
        BinaryOperator::Mod => BinaryOp::Remainder,
    }
}
