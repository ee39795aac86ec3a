//! A stream as whitespace-separated words, read in constant memory.

use std::io::{self, Read};
use std::ops::Range;

use crate::base::diagnostic::{DecodedStream, Source, Span, decode_stream};

const CHUNK_BYTES: usize = 1 << 16;
/// How many bytes before the next word stay in the buffer, for diagnostics to show.
const KEPT_BYTES: usize = 1 << 13;
/// A longer word is cut to about this length. No valid word is so long, so the judge then refuses it.
pub(super) const MAX_WORD_BYTES: usize = 1 << 10;

pub(super) struct Words<R> {
    name: String,
    input: DecodedStream<R>,
    buffer: Vec<u8>,
    next: usize,
    is_exhausted: bool,
    dropped: Dropped,
}

/// How much of the stream came before the buffer.
#[derive(Default)]
struct Dropped {
    bytes: usize,
    lines: usize,
    /// How many characters were dropped from the line in which the buffer starts.
    characters: usize,
}

/// Where a word is, in bytes from the start of the stream.
pub(super) type Place = Range<usize>;

impl<R: Read> Words<R> {
    pub fn new(name: &str, input: R) -> io::Result<Words<R>> {
        Ok(Words {
            name: name.to_owned(),
            input: decode_stream(input)?,
            buffer: Vec::new(),
            next: 0,
            is_exhausted: false,
            dropped: Dropped::default(),
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The place of the next word, or `None` at the end of the input.
    #[inline(always)]
    pub fn next(&mut self) -> io::Result<Option<Place>> {
        loop {
            let rest = &self.buffer[self.next..];
            let blanks = rest.iter().position(|&byte| !is_blank(byte)).unwrap_or(rest.len());
            let word = &rest[blanks..rest.len().min(blanks + MAX_WORD_BYTES + 1)];
            let end = first_blank(word);
            self.next += blanks;
            if end.is_some() || self.is_exhausted || word.len() > MAX_WORD_BYTES {
                let (start, length) = (self.dropped.bytes + self.next, end.unwrap_or(word.len()));
                self.next += length;
                return Ok((length > 0).then_some(start..start + length));
            }
            self.refill()?;
        }
    }

    /// The bytes of the word that was read last.
    pub fn bytes(&self, place: &Place) -> &[u8] {
        &self.buffer[place.start - self.dropped.bytes..place.end - self.dropped.bytes]
    }

    /// The bytes of the word that was read last, and the rest of the buffer after it.
    pub fn bytes_from(&self, place: &Place) -> &[u8] {
        &self.buffer[place.start - self.dropped.bytes..]
    }

    pub fn text(&self, place: &Place) -> String {
        String::from_utf8_lossy(self.bytes(place)).into_owned()
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        let gone = &self.buffer[..self.next.saturating_sub(KEPT_BYTES)];
        let Dropped { bytes, lines, characters } = &mut self.dropped;
        let last_line = gone.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        *characters =
            count_characters(last_line) + if last_line.len() == gone.len() { *characters } else { 0 };
        *lines += memchr::memchr_iter(b'\n', gone).count();
        *bytes += gone.len();
        self.next -= gone.len();
        self.buffer.drain(..gone.len());

        let kept = self.buffer.len();
        self.buffer.resize(kept + CHUNK_BYTES, 0);
        let read = self.input.read(&mut self.buffer[kept..])?;
        self.buffer.truncate(kept + read);
        self.is_exhausted = read == 0;
        if !self.buffer[self.next..].is_ascii() {
            self.blank_out_no_break_spaces();
        }
        Ok(())
    }

    fn blank_out_no_break_spaces(&mut self) {
        let unread = self.buffer.split_off(self.next);
        for byte in unread {
            if byte == 0xa0
                && self.buffer.len() > self.next
                && self.buffer.pop_if(|last| *last == 0xc2).is_some()
            {
                self.buffer.push(b' ');
            } else if byte == 0xa0 && self.buffer.last().is_none_or(u8::is_ascii) {
                // This byte is not valid UTF-8 here, so it is taken for the no-break space of Windows-1252.
                self.buffer.push(b' ');
            } else {
                self.buffer.push(byte);
            }
        }
    }

    /// A span for a recent word, in a source that holds just the text around it.
    pub fn span(&self, place: &Place) -> Span {
        let [start, end] = [place.start, place.end].map(|at| at.saturating_sub(self.dropped.bytes));
        let shown_end = self.buffer.len().min(end + 200);
        let decode = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace("\r\n", "\n").replace('\r', " ");
        let [before, word, after] =
            [0..start, start..end, end..shown_end].map(|part| decode(&self.buffer[part]));
        let range = before.len()..before.len() + word.len();
        Source::fragment(&self.name, before + &word + &after, self.dropped.lines, self.dropped.characters)
            .span(range)
    }
}

/// Tests sixteen bytes at once, because the processor often mispredicts where a byte-by-byte loop ends.
#[inline]
fn first_blank(bytes: &[u8]) -> Option<usize> {
    const EACH_BYTE: u128 = u128::MAX / 0xff;
    if let Some(&head) = bytes.first_chunk() {
        let head = u128::from_le_bytes(head);
        // The subtraction's lowest borrow is at the first byte that is a space or a control character.
        let borrows = head.wrapping_sub(EACH_BYTE * 0x21) & !head & (EACH_BYTE * 0x80);
        let first = borrows.trailing_zeros() as usize / 8;
        if borrows != 0 && is_blank(bytes[first]) {
            return Some(first);
        }
    }
    bytes.iter().position(|&byte| is_blank(byte))
}

/// Ctrl-Z, with which DOS tools end a file, counts as a blank.
fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | 0x1a)
}

fn count_characters(utf8: &[u8]) -> usize {
    utf8.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}
