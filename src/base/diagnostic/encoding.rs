//! Bytes to text, by one rule for files and for streams.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// How many bytes it takes to recognise UTF-16.
const HEAD_BYTES: u64 = 4;

/// The meaning of stored files depends on this rule, so it must not change.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match (Encoding::for_bom(bytes), bytes) {
        (Some((marked, _)), _) => marked,
        (None, [1..=255, 0, 1..=255, 0, ..]) => UTF_16LE,
        (None, [0, 1..=255, 0, 1..=255, ..]) => UTF_16BE,
        (None, _) if std::str::from_utf8(bytes).is_ok() => UTF_8,
        (None, _) => WINDOWS_1252,
    }
}

/// The text of a whole file. A byte-order mark is kept, as U+FEFF.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_of(bytes).decode_without_bom_handling(bytes).0
}

/// `text` in the encoding of the file that `old` holds. Gives `None` if decoding `old` loses any of its bytes,
/// or if the new bytes would be read as another text.
pub(crate) fn encode_like(old: &[u8], text: &str) -> Option<Vec<u8>> {
    let encoding = encoding_of(old);
    // `encoding_rs` reads UTF-16, but does not write it.
    let encode = |text: &str| -> Vec<u8> {
        if encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            encoding.encode(text).0.into_owned()
        }
    };
    Some(encode(text)).filter(|new| encode(&decode(old)) == old && decode(new) == text)
}

/// A stream whose first bytes have been examined and put back.
pub(crate) type DecodedStream<R> = DecodeReaderBytes<io::Chain<io::Cursor<Vec<u8>>, R>, Vec<u8>>;

/// Turns a stream in UTF-16 into UTF-8, and drops a byte-order mark.
///
/// Any other stream passes unchanged, because only its end would tell UTF-8 from Windows-1252.
pub(crate) fn decode_stream<R: Read>(mut input: R) -> io::Result<DecodedStream<R>> {
    let mut head = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    let utf16 = Some(encoding_of(&head)).filter(|encoding| !encoding.is_ascii_compatible());
    let whole = io::Cursor::new(head).chain(input);
    Ok(DecodeReaderBytesBuilder::new().encoding(utf16).utf8_passthru(true).strip_bom(true).build(whole))
}
