//! Text in encodings other than UTF-8.

mod names;
mod single_byte;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use self::single_byte::CodePage;
use super::binary::{from_base64, to_base64};
use crate::functions::families::{STRING, UNKNOWN_STRING};
use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};
use crate::value::Value;

const PARAMETERS: &[Parameter] = &[STRING, Parameter::string("encoding")];

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("textdecodebase64", PARAMETERS, Shape::String, decode)
        .never_null()
        .doc("Decodes Base64, and reads the bytes as text in an encoding, given by its IANA name. Of OpenTofu's encodings, presume lacks HZ-GB-2312.")
        .unknowns(UNKNOWN_STRING)
        .examples(&[r#"textdecodebase64("aABpAA==", "UTF-16LE")"#]),
    Function::new("textencodebase64", PARAMETERS, Shape::String, encode)
        .never_null()
        .doc("Writes text in an encoding, given by its IANA name, and the bytes in Base64. Of OpenTofu's encodings, presume lacks HZ-GB-2312.")
        .unknowns(UNKNOWN_STRING)
        .examples(&[r#"textencodebase64("hi", "UTF-16LE")"#]),
];

#[derive(Clone, Copy)]
enum Charset {
    SingleByte(CodePage),
    MultiByte(&'static Encoding),
    /// UTF-16 in the byte order that its mark gives, or else big-endian.
    MarkedUtf16,
}

impl Charset {
    fn of(call: &Call) -> Result<Charset, Failure> {
        names::find(call.str(1)).ok_or_else(|| {
            Failure::argument(1, "it is not the IANA name of a supported encoding")
                .hint("such names are UTF-16LE, ISO-8859-1, windows-1252 and Shift_JIS")
        })
    }

    fn decode(self, bytes: &[u8]) -> Option<String> {
        let (encoding, bytes) = match (self, bytes) {
            (Charset::SingleByte(page), _) => return page.decode(bytes),
            (Charset::MultiByte(encoding), _) => (encoding, bytes),
            (Charset::MarkedUtf16, [0xff, 0xfe, rest @ ..]) => (UTF_16LE, rest),
            (Charset::MarkedUtf16, [0xfe, 0xff, rest @ ..] | rest) => (UTF_16BE, rest),
        };
        Some(encoding.decode_without_bom_handling_and_without_replacement(bytes)?.into_owned())
    }

    fn encode(self, text: &str) -> Option<Vec<u8>> {
        let units = text.encode_utf16();
        Some(match self {
            Charset::SingleByte(page) => page.encode(text)?,
            Charset::MarkedUtf16 => [0xfeff].into_iter().chain(units).flat_map(u16::to_be_bytes).collect(),
            Charset::MultiByte(encoding) if encoding == UTF_16BE => units.flat_map(u16::to_be_bytes).collect(),
            Charset::MultiByte(encoding) if encoding == UTF_16LE => units.flat_map(u16::to_le_bytes).collect(),
            // The library writes a look-alike or an HTML entity for a character that it lacks.
            Charset::MultiByte(encoding) => Some(encoding.encode(text).0.into_owned())
                .filter(|bytes| self.decode(bytes).as_deref() == Some(text))?,
        })
    }
}

fn decode(call: &Call) -> Outcome {
    let text =
        Charset::of(call)?.decode(&from_base64(call)?).filter(|text| !text.contains(char::REPLACEMENT_CHARACTER));
    text.map(Value::string).ok_or(Failure::argument(0, "its bytes are not text in that encoding"))
}

fn encode(call: &Call) -> Outcome {
    let bytes = Charset::of(call)?.encode(call.str(0));
    to_base64(&bytes.ok_or(Failure::argument(0, "it has a character that the encoding lacks"))?)
}
