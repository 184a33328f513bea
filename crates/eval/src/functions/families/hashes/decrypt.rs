//! `rsadecrypt`.

use rsa::pkcs1::DecodeRsaPrivateKey;
use rsa::pkcs8::DecodePrivateKey;
use rsa::{Pkcs1v15Encrypt, PrivateKey};

use crate::functions::families::UNKNOWN_STRING;
use crate::functions::families::encodings::binary::from_base64;
use crate::functions::families::encodings::string_of_bytes;
use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};

pub(crate) const FUNCTIONS: &[Function] = &[Function::new(
    "rsadecrypt",
    &[Parameter::string("ciphertext"), Parameter::string("privatekey")],
    Shape::String,
    decrypt,
)
.never_null()
.doc("Decrypts Base64 data that was encrypted with RSA and PKCS #1 v1.5 padding. The key is in PEM or OpenSSH form, without a passphrase.")
.unknowns(UNKNOWN_STRING)
.examples(&[r#"rsadecrypt(unknown(string), try(file("key.pem"), ""))"#])];

fn decrypt(call: &Call) -> Outcome {
    let ciphertext = from_base64(call)?;
    let key = read_key(call.str(1))
        .ok_or(Failure::argument(1, "it must be an RSA private key in PEM or OpenSSH form, without a passphrase"))?;
    let bytes = key.decrypt(Pkcs1v15Encrypt, &ciphertext);
    Ok(string_of_bytes(&bytes.map_err(|_| Failure::call("the data was not encrypted for this key"))?))
}

fn read_key(text: &str) -> Option<PrivateKey> {
    let block = pem::parse(text).ok()?;
    match block.tag() {
        "RSA PRIVATE KEY" => PrivateKey::from_pkcs1_der(block.contents()).ok(),
        "PRIVATE KEY" => PrivateKey::from_pkcs8_der(block.contents()).ok(),
        "OPENSSH PRIVATE KEY" => {
            ssh_key::PrivateKey::from_bytes(block.contents()).ok()?.key_data().rsa()?.try_into().ok()
        }
        _ => None,
    }
}
