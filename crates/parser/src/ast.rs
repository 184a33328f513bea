//! The syntax tree. String text in it is unescaped and trimmed, but not yet Unicode-normalised.

use crate::{Span, Text};

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Null,
    Bool(bool),
    /// A literal of digits alone that fits. A minus sign is always a [`ExprKind::Unary`].
    Integer(i64),
    /// Any other number literal, as written.
    Decimal(Text),
    /// A quoted string or heredoc without interpolations or directives, or a bare object key.
    String(Text),
    /// A template that always gives a string.
    Template(Box<[TemplatePart]>),
    /// `"${x}"`: a template that is one bare interpolation, and so keeps the type of `x`.
    Interpolation(Box<Expr>),
    Tuple(Box<[Expr]>),
    /// Keys and values in written order, repeated keys included.
    Object(Box<[(Expr, Expr)]>),
    Variable(Text),
    /// An expression that is not itself a traversal, and one or more steps from it.
    Traversal(Box<Expr>, Box<[Step]>),
    Call(Box<Call>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<[Expr; 2]>),
    /// The condition, the true result and the false result.
    Conditional(Box<[Expr; 3]>),
    For(Box<For>),
    Parentheses(Box<Expr>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub kind: StepKind,
    /// The step alone, such as `.id` or `[0]`; a splat's span covers the steps within its reach.
    pub span: Span,
}

impl Span {
    /// From here to the end of the steps that follow, if there are any.
    #[inline]
    pub fn through(self, steps: &[Step]) -> Span {
        steps.last().map_or(self, |last| self.to(last.span))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum StepKind {
    Attribute(Text),
    /// `[key]`, or the legacy `.0`.
    Index(Expr),
    /// `[*]` or `.*`, with the steps that it applies to each element.
    Splat(Box<[Step]>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// With its namespace and no white space: `upper`, `provider::aws::arn_build`.
    pub name: Text,
    pub name_span: Span,
    pub arguments: Box<[Expr]>,
    /// The last argument is followed by `...`.
    pub expand_last: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl UnaryOp {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Negate => "-",
            Self::Not => "!",
        }
    }
}

impl BinaryOp {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Or => "||",
            Self::And => "&&",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
        }
    }
}

/// `for key_name, value_name in collection`, in an expression or a template directive.
#[derive(Clone, Debug, PartialEq)]
pub struct Loop {
    pub key_name: Option<Text>,
    pub value_name: Text,
    pub collection: Expr,
}

#[derive(Clone, Debug, PartialEq)]
pub struct For {
    pub head: Loop,
    /// Present when the result is an object.
    pub key: Option<Expr>,
    pub value: Expr,
    /// The value is followed by `...`.
    pub grouped: bool,
    pub condition: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TemplatePart {
    Text(Text),
    /// `${expr}`. An `%{if}` directive is also this: a conditional whose results are templates.
    Insert(Expr),
    /// `%{for}`, with the template that it repeats.
    Repeat(Box<(Loop, Expr)>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Body {
    pub attributes: Vec<Attribute>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    pub name: Text,
    pub name_span: Span,
    pub value: Expr,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub kind: Text,
    pub labels: Vec<(Text, Span)>,
    pub body: Body,
    /// The kind and the labels.
    pub header: Span,
    /// From the kind to the closing brace.
    pub span: Span,
}
