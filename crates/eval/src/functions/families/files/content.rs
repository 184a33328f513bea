//! What a file holds: its text, its bytes and their digests.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use md5::Md5;
use sha1::Sha1;
use sha2::{Sha256, Sha512};

use super::PATH;
use super::paths::expand_home;
use crate::functions::families::encodings::binary::to_base64;
use crate::functions::families::hashes::digest::{in_base64, in_hex};
use crate::functions::{Call, Failure, Function, Outcome, Shape};
use crate::host::{CONFIGURATION_LIMIT, FileKind, Host, RECORD_LIMIT, Unreadable, clean_path, read_text};
use crate::limits::Limit;
use crate::value::Value;

const UNKNOWN_PATH: &str = "An unknown path gives an unknown that is not null. A known one is read during plan, \
    so the file cannot be one that a resource creates.";

const fn digest(name: &'static str, body: fn(&Call) -> Outcome) -> Function {
    Function::new(name, &[PATH], Shape::String, body).never_null().unknowns(UNKNOWN_PATH)
}

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("file", &[PATH.marked()], Shape::String, |call| Ok(marked_as_path(call, Value::string(text(call)?))))
        .never_null()
        .doc("The text of a UTF-8 file. A relative path starts at the root module's folder; `path.module` leads to another's.")
        .unknowns(UNKNOWN_PATH)
        .examples(&[r#"try(file("motd.txt"), "there is no such file")"#]),
    Function::new("filebase64", &[PATH.marked()], Shape::String, |call| {
        Ok(marked_as_path(call, to_base64(&bytes(call)?)?))
    })
    .never_null()
    .doc("The bytes of any file, in Base64.")
    .unknowns(UNKNOWN_PATH)
    .examples(&[r#"try(filebase64("logo.png"), null)"#]),
    digest("filebase64sha256", |call| in_base64::<Sha256>(&bytes(call)?))
        .doc("The SHA-256 digest of a file, in Base64.")
        .examples(&[r#"try(filebase64sha256("lambda.zip"), null)"#]),
    digest("filebase64sha512", |call| in_base64::<Sha512>(&bytes(call)?))
        .doc("The SHA-512 digest of a file, in Base64.")
        .examples(&[r#"try(filebase64sha512("lambda.zip"), null)"#]),
    Function::new("fileexists", &[PATH.marked()], Shape::Bool, exists)
        .never_null()
        .doc("Tells whether there is a file at a path. A folder or a device there is an error.")
        .unknowns(UNKNOWN_PATH)
        .examples(&[r#"fileexists("motd.txt")"#]),
    digest("filemd5", |call| in_hex::<Md5>(&bytes(call)?))
        .doc("The MD5 digest of a file, in hexadecimal.")
        .examples(&[r#"try(filemd5("lambda.zip"), null)"#]),
    digest("filesha1", |call| in_hex::<Sha1>(&bytes(call)?))
        .doc("The SHA-1 digest of a file, in hexadecimal.")
        .examples(&[r#"try(filesha1("lambda.zip"), null)"#]),
    digest("filesha256", |call| in_hex::<Sha256>(&bytes(call)?))
        .doc("The SHA-256 digest of a file, in hexadecimal.")
        .examples(&[r#"try(filesha256("lambda.zip"), null)"#]),
    digest("filesha512", |call| in_hex::<Sha512>(&bytes(call)?))
        .doc("The SHA-512 digest of a file, in hexadecimal.")
        .examples(&[r#"try(filesha512("lambda.zip"), null)"#]),
];

fn marked_as_path(call: &Call, result: Value) -> Value {
    result.with_marks(call.arguments[0].marks())
}

fn locate(host: &dyn Host, path: &str) -> Result<PathBuf, Failure> {
    Ok(clean_path(Path::new(&expand_home(host, path)?)))
}

/// The text of the file that the first argument names.
pub(super) fn text(call: &Call) -> Result<String, Failure> {
    read(call, Limit::TextFile, |host, path| read_text(host, path, CONFIGURATION_LIMIT))
}

/// Archives that are hashed may well be larger than any text.
fn bytes(call: &Call) -> Result<Vec<u8>, Failure> {
    read(call, Limit::BinaryFile, |host, path| host.read(path, RECORD_LIMIT).map_err(Unreadable::Failed))
}

fn read<T>(call: &Call, limit: Limit, read: fn(&dyn Host, &Path) -> Result<T, Unreadable>) -> Result<T, Failure> {
    let context = call.context.borrow();
    let (host, path) = (context.host(), locate(context.host(), call.str(0))?);
    // Even opening a pipe can wait forever. Modules do name the null device, to mean "no file".
    if matches!(host.kind(&path), Ok(FileKind::Special)) && path != Path::new("/dev/null") {
        return Err(Limit::EndlessFile.into());
    }
    read(host, &path).map_err(|problem| {
        let failure = Failure::argument(0, format!("{:?} {problem}", call.str(0)));
        match problem {
            Unreadable::TooLarge { .. } => limit.into(),
            Unreadable::Failed(error) => match error.kind() {
                ErrorKind::FileTooLarge => limit.into(),
                ErrorKind::NotFound => failure.hint(
                    "a file is read during plan, so it must exist by then; \
                     \"${path.module}/name\" is a file beside the module's own",
                ),
                _ => failure,
            },
            _ => failure.hint("filebase64 reads a file that is not UTF-8 text"),
        }
    })
}

fn exists(call: &Call) -> Outcome {
    let context = call.context.borrow();
    let problem = match context.host().kind(&locate(context.host(), call.str(0))?) {
        Ok(FileKind::File) => return Ok(marked_as_path(call, true.into())),
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(marked_as_path(call, false.into())),
        Ok(FileKind::Folder) => "is a folder, not a file".to_owned(),
        Ok(FileKind::Special) => "is a device, pipe or socket, not a file".to_owned(),
        Err(error) => Unreadable::Failed(error).to_string(),
    };
    Err(Failure::argument(0, format!("{:?} {problem}", call.str(0))))
}
