//! Encodings with one byte for each character.

use encoding_rs::{Encoding, WINDOWS_1254};
use oem_cp::code_table::DECODING_TABLE_CP_MAP;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
pub(crate) enum CodePage {
    Ascii,
    Latin1,
    Latin5,
    /// As browsers have it, but without the control characters that they put in its gaps.
    Web(&'static Encoding),
    Dos(u16),
    /// Code page 37, with other characters for these bytes.
    Ebcdic(&'static [(u8, char)]),
}

/// The Latin-1 code of each byte of code page 37, in hexadecimal.
const EBCDIC: &str = "\
    000102039c09867f978d8e0b0c0d0e0f101112139d8508871819928f1c1d1e1f80818283840a171b88898a8b8c050607\
    909116939495960498999a9b14159e1a20a0e2e4e0e1e3e5e7f1a22e3c282b7c26e9eaebe8edeeefecdf21242a293bac\
    2d2fc2c4c0c1c3c5c7d1a62c255f3e3ff8c9cacbc8cdcecfcc603a2340273d22d8616263646566676869abbbf0fdfeb1\
    b06a6b6c6d6e6f707172aabae6b8c6a4b57e737475767778797aa1bfd0dddeae5ea3a5b7a9a7b6bcbdbe5b5dafa8b4d7\
    7b414243444546474849adf4f6f2f3f57d4a4b4c4d4e4f505152b9fbfcf9faff5cf7535455565758595ab2d4d6d2d3d5\
    30313233343536373839b3dbdcd9da9f";

impl CodePage {
    fn character(self, byte: u8) -> Option<char> {
        match self {
            CodePage::Ebcdic(changes) => match changes.iter().find(|(changed, _)| *changed == byte) {
                Some(&(_, c)) => Some(c),
                None => u8::from_str_radix(&EBCDIC[usize::from(byte) * 2..][..2], 16).ok().map(char::from),
            },
            _ if byte.is_ascii() => Some(byte.into()),
            CodePage::Ascii => None,
            CodePage::Latin5 if byte >= 0xa0 => CodePage::Web(WINDOWS_1254).character(byte),
            CodePage::Latin1 | CodePage::Latin5 => Some(byte.into()),
            CodePage::Web(encoding) => {
                encoding.decode_without_bom_handling_and_without_replacement(&[byte])?.chars().find(|c| !c.is_control())
            }
            CodePage::Dos(number) => DECODING_TABLE_CP_MAP.get(&number)?.decode_char_checked(byte),
        }
    }

    pub(crate) fn decode(self, bytes: &[u8]) -> Option<String> {
        let table: Vec<_> = (0..=u8::MAX).map(|byte| self.character(byte)).collect();
        bytes.iter().map(|&byte| table[usize::from(byte)]).collect()
    }

    pub(crate) fn encode(self, text: &str) -> Option<Vec<u8>> {
        let table: FxHashMap<_, _> = (0..=u8::MAX).filter_map(|byte| Some((self.character(byte)?, byte))).collect();
        text.chars().map(|c| table.get(&c).copied()).collect()
    }
}
