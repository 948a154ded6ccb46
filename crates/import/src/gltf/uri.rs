use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;

use crate::context::Context;
use crate::error::{Result, fault};
use crate::text;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// The bytes in a data URI, or in the file that any other names.
pub(super) fn fetch(uri: &str, context: &mut Context<'_>) -> Result<Vec<u8>> {
    if let Some(data) = uri.strip_prefix("data:") {
        return embedded(data);
    }
    let path = uri.strip_prefix("file://").filter(|path| path.starts_with('/')).unwrap_or(uri);
    let decoded: Vec<u8> = percent_decode_str(path).collect();
    let decoded = text::decode_text(&decoded);

    let mut read = |name: &str| context.read_reference(context.main_file(), name).map(|(_, bytes)| bytes);
    // An exporter that doesn't encode names may have met a file that really is called `50%25.png`.
    read(&decoded).or_else(|fault| if decoded == path { Err(fault) } else { read(path).map_err(|_| fault) })
}

fn embedded(data: &str) -> Result<Vec<u8>> {
    let (kind, payload) = data.split_once(',').ok_or_else(|| fault!("its data URI has no comma"))?;
    let mut payload: Vec<u8> = percent_decode_str(payload).collect();
    if !kind.ends_with(";base64") {
        return Ok(payload);
    }
    payload.retain(|byte| !byte.is_ascii_whitespace());
    BASE64.decode(payload).map_err(|error| fault!("its data URI is not valid base64: {error}"))
}
