//! The attributes, keys and indexes of a value.

use presume_eval::value::{Key, Kind, Type, Value};
use presume_parser::TokenKind::Identifier;

use crate::session::Session;
use crate::terminal::assist::context::{Context, Open};
use crate::terminal::assist::peek;

/// More indexes would help nobody choose.
const MOST_INDEXES: usize = 100;

/// The members of the value that this code has at the cursor. A secret has none to show.
pub fn of_code(session: &Session, context: &Context, subject: &str) -> Vec<Key> {
    // A splat or a loop's variable stands for many values, of which the first is as good as any.
    let mut code = subject.replace("[*]", "[0]").replace(".*", "[0]");
    for (names, collection) in loops(context).rev() {
        if presume_parser::tokens(&code).any(|token| names.contains(&&code[token.range])) {
            code = format!("[for {} in {collection} : {code}][0]", names.join(", "));
        }
    }
    peek(session, &code).filter(|value| !value.marks().is_secret()).map(|value| keys(&value)).unwrap_or_default()
}

/// The variables and the collection of each `for` whose result the cursor is in, outermost first.
pub fn loops<'a>(context: &Context<'a>) -> impl DoubleEndedIterator<Item = (Vec<&'a str>, &'a str)> {
    context.open.iter().filter_map(|open: &Open| {
        let (keyword, keyword_in, colon) = (context.keyword_for(open)?, open.keyword_in?, open.colon?);
        let names = (keyword + 1..keyword_in).filter(|&at| context.kind(at) == Some(Identifier));
        Some((names.map(|at| context.text(at)).collect(), context.between(keyword_in + 1, colon)))
    })
}

fn keys(value: &Value) -> Vec<Key> {
    match value.kind() {
        _ if let Some(open) = value.as_open() => {
            let is_resource = !open.address().starts_with("module.") || !open.is_placeholder();
            let given = open.attributes().iter().map(|(name, _)| name.clone()).filter(|name| !name.starts_with('['));
            given.chain(["arn", "id"].into_iter().filter(|_| is_resource).map(Into::into)).map(Key::Name).collect()
        }
        Kind::Unknown(_) if value.may_tell_secret() => Vec::new(),
        Kind::Unknown(unknown) => match unknown.ty() {
            Type::Object(object) => object.attributes().iter().map(|(name, _)| Key::Name(name.clone())).collect(),
            Type::Tuple(tuple) => (0..tuple.elements().len().min(MOST_INDEXES)).map(Key::Index).collect(),
            _ => Vec::new(),
        },
        Kind::List(_) | Kind::Tuple(_) => value.members().take(MOST_INDEXES).map(|(key, _)| key).collect(),
        Kind::Map(_) | Kind::Object(_) => value.members().map(|(key, _)| key).collect(),
        _ => Vec::new(),
    }
}
