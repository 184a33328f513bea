//! The IANA names and aliases that OpenTofu takes. The labels that browsers take are another list.

use encoding_rs::*;

use super::Charset::{self, MarkedUtf16, MultiByte, SingleByte};
use super::CodePage::{Ascii, Dos, Ebcdic, Latin1, Latin5, Web};

pub(crate) fn find(name: &str) -> Option<Charset> {
    let web = |encoding| SingleByte(Web(encoding));
    Some(match name.trim().to_lowercase().as_str() {
        "utf-8" | "csutf8" => MultiByte(UTF_8),
        "utf-16" | "csutf16" => MarkedUtf16,
        "utf-16be" | "csutf16be" => MultiByte(UTF_16BE),
        "utf-16le" | "csutf16le" => MultiByte(UTF_16LE),
        "us-ascii" | "iso-ir-6" | "ansi_x3.4-1968" | "ansi_x3.4-1986" | "iso_646.irv:1991" | "iso646-us" | "us"
        | "ibm367" | "cp367" | "csascii" => SingleByte(Ascii),
        "iso-8859-1" | "iso_8859-1" | "iso_8859-1:1987" | "iso-ir-100" | "latin1" | "l1" | "ibm819" | "cp819"
        | "csisolatin1" => SingleByte(Latin1),
        "iso-8859-2" | "iso_8859-2" | "iso_8859-2:1987" | "iso-ir-101" | "latin2" | "l2" | "csisolatin2" => {
            web(ISO_8859_2)
        }
        "iso-8859-3" | "iso_8859-3" | "iso_8859-3:1988" | "iso-ir-109" | "latin3" | "l3" | "csisolatin3" => {
            web(ISO_8859_3)
        }
        "iso-8859-4" | "iso_8859-4" | "iso_8859-4:1988" | "iso-ir-110" | "latin4" | "l4" | "csisolatin4" => {
            web(ISO_8859_4)
        }
        "iso-8859-5" | "iso_8859-5" | "iso_8859-5:1988" | "iso-ir-144" | "cyrillic" | "csisolatincyrillic" => {
            web(ISO_8859_5)
        }
        "iso-8859-6" | "iso_8859-6" | "iso_8859-6:1987" | "iso-ir-127" | "ecma-114" | "asmo-708" | "arabic"
        | "csisolatinarabic" | "iso-8859-6-e" | "iso_8859-6-e" | "csiso88596e" | "iso-8859-6-i" | "iso_8859-6-i"
        | "csiso88596i" => web(ISO_8859_6),
        "iso-8859-7" | "iso_8859-7" | "iso_8859-7:1987" | "iso-ir-126" | "elot_928" | "ecma-118" | "greek"
        | "greek8" | "csisolatingreek" => web(ISO_8859_7),
        "iso-8859-8" | "iso_8859-8" | "iso_8859-8:1988" | "iso-ir-138" | "hebrew" | "csisolatinhebrew"
        | "iso-8859-8-e" | "iso_8859-8-e" | "csiso88598e" | "iso-8859-8-i" | "iso_8859-8-i" | "csiso88598i" => {
            web(ISO_8859_8)
        }
        "iso-8859-9" | "iso_8859-9" | "iso_8859-9:1989" | "iso-ir-148" | "latin5" | "l5" | "csisolatin5" => {
            SingleByte(Latin5)
        }
        "iso-8859-10" | "iso_8859-10:1992" | "iso-ir-157" | "latin6" | "l6" | "csisolatin6" => web(ISO_8859_10),
        "iso-8859-13" | "csiso885913" => web(ISO_8859_13),
        "iso-8859-14" | "iso_8859-14" | "iso_8859-14:1998" | "iso-ir-199" | "latin8" | "l8" | "iso-celtic"
        | "csiso885914" => web(ISO_8859_14),
        "iso-8859-15" | "iso_8859-15" | "latin-9" | "csiso885915" => web(ISO_8859_15),
        "iso-8859-16" | "iso_8859-16" | "iso_8859-16:2001" | "iso-ir-226" | "latin10" | "l10" | "csiso885916" => {
            web(ISO_8859_16)
        }
        "koi8-r" | "cskoi8r" => web(KOI8_R),
        "koi8-u" | "cskoi8u" => web(KOI8_U),
        "macintosh" | "mac" | "csmacintosh" => web(MACINTOSH),
        "windows-874" | "cswindows874" => web(WINDOWS_874),
        "windows-1250" | "cswindows1250" => web(WINDOWS_1250),
        "windows-1251" | "cswindows1251" => web(WINDOWS_1251),
        "windows-1252" | "cswindows1252" => web(WINDOWS_1252),
        "windows-1253" | "cswindows1253" => web(WINDOWS_1253),
        "windows-1254" | "cswindows1254" => web(WINDOWS_1254),
        "windows-1255" | "cswindows1255" => web(WINDOWS_1255),
        "windows-1256" | "cswindows1256" => web(WINDOWS_1256),
        "windows-1257" | "cswindows1257" => web(WINDOWS_1257),
        "windows-1258" | "cswindows1258" => web(WINDOWS_1258),
        "ibm437" | "cp437" | "437" | "cspc8codepage437" => SingleByte(Dos(437)),
        "ibm850" | "cp850" | "850" | "cspc850multilingual" => SingleByte(Dos(850)),
        "ibm852" | "cp852" | "852" | "cspcp852" => SingleByte(Dos(852)),
        "ibm855" | "cp855" | "855" | "csibm855" => SingleByte(Dos(855)),
        "ibm00858" | "ccsid00858" | "cp00858" | "pc-multilingual-850+euro" | "csibm00858" => SingleByte(Dos(858)),
        "ibm860" | "cp860" | "860" | "csibm860" => SingleByte(Dos(860)),
        "ibm862" | "cp862" | "862" | "cspc862latinhebrew" => SingleByte(Dos(862)),
        "ibm863" | "cp863" | "863" | "csibm863" => SingleByte(Dos(863)),
        "ibm865" | "cp865" | "865" | "csibm865" => SingleByte(Dos(865)),
        "ibm866" | "cp866" | "866" | "csibm866" => SingleByte(Dos(866)),
        "ibm037" | "cp037" | "ebcdic-cp-us" | "ebcdic-cp-ca" | "ebcdic-cp-wt" | "ebcdic-cp-nl" | "csibm037" => {
            SingleByte(Ebcdic(&[]))
        }
        "ibm01140" | "ccsid01140" | "cp01140" | "ebcdic-us-37+euro" | "csibm01140" => {
            SingleByte(Ebcdic(&[(0x9f, '€')]))
        }
        "ibm1047" | "ibm-1047" | "csibm1047" => {
            SingleByte(Ebcdic(&[(0x5f, '^'), (0xad, '['), (0xb0, '¬'), (0xba, 'Ý'), (0xbb, '¨'), (0xbd, ']')]))
        }
        "euc-jp" | "extended_unix_code_packed_format_for_japanese" | "cseucpkdfmtjapanese" => MultiByte(EUC_JP),
        "iso-2022-jp" | "csiso2022jp" => MultiByte(ISO_2022_JP),
        "shift_jis" | "ms_kanji" | "csshiftjis" => MultiByte(SHIFT_JIS),
        "euc-kr" | "cseuckr" => MultiByte(EUC_KR),
        "gb18030" | "csgb18030" => MultiByte(GB18030),
        "gbk" | "cp936" | "ms936" | "windows-936" | "csgbk" => MultiByte(GBK),
        "big5" | "csbig5" => MultiByte(BIG5),
        _ => return None,
    })
}
