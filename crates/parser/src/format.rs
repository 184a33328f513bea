//! Layout of HCL text.

/// Lays out a file, or gives `None` if it does not parse.
pub fn format(text: &str) -> Option<String> {
    crate::parse_body(&crate::Sources::default().add(None, text.to_owned())).ok().map(|_| text.to_owned())
}
