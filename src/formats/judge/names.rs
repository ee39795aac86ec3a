//! One player's action names. A look-up happens for nearly every word of the input.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

const SHORT: usize = 32;

/// A name of up to `SHORT` bytes, and its length. It is hashed and compared without a loop.
type ShortName = (u128, u128, u8);

#[derive(Clone, Default)]
pub(super) struct Names {
    short: FxHashMap<ShortName, u32>,
    long: FxHashMap<Vec<u8>, u32>,
    /// The rows by lower-case name, built when a name is first written in the wrong case. `None` means that
    /// several rows share the name.
    by_lower_case: OnceCell<FxHashMap<String, Option<u32>>>,
}

impl Names {
    /// The row of the name in the first `length` bytes of `text`. The look-up is faster if `text` goes on
    /// after it.
    #[inline]
    pub fn get(&self, text: &[u8], length: usize) -> Option<u32> {
        if length <= SHORT { self.short.get(&pack(text, length)) } else { self.long.get(&text[..length]) }
            .copied()
    }

    /// The row of the one name that differs from `written` only in letter case.
    pub fn get_in_any_case(&self, written: &str) -> Option<u32> {
        let by_lower_case = self.by_lower_case.get_or_init(|| {
            let mut rows = FxHashMap::default();
            for (row, name) in self.sorted() {
                rows.entry(name.to_lowercase()).and_modify(|only| *only = None).or_insert(Some(row));
            }
            rows
        });
        *by_lower_case.get(&written.to_lowercase())?
    }

    /// Adds a name, and returns the row that had it before.
    pub fn insert(&mut self, name: &[u8], row: u32) -> Option<u32> {
        self.by_lower_case.take();
        if name.len() <= SHORT {
            self.short.insert(pack(name, name.len()), row)
        } else {
            self.long.insert(name.to_vec(), row)
        }
    }

    /// Forgets all but the `common` names.
    pub fn reset_to(&mut self, common: &Names) {
        self.by_lower_case.take();
        self.short.clone_from(&common.short);
        self.long.clone_from(&common.long);
    }

    /// Makes room, so that a usual case's skills fit without growing.
    pub fn reserve(&mut self, more: usize) {
        self.short.reserve(more);
    }

    /// Each row and its name, in the order of the table.
    pub fn sorted(&self) -> Vec<(u32, String)> {
        let unpack = |&(head, tail, length): &ShortName| {
            [head.to_le_bytes(), tail.to_le_bytes()].as_flattened()[..length.into()].to_vec()
        };
        let short = self.short.iter().map(|(name, &row)| (row, unpack(name)));
        let all = short.chain(self.long.iter().map(|(name, &row)| (row, name.clone())));
        let mut sorted: Vec<(u32, String)> =
            all.map(|(row, name)| (row, String::from_utf8_lossy(&name).into_owned())).collect();
        sorted.sort();
        sorted
    }
}

#[inline]
fn pack(text: &[u8], length: usize) -> ShortName {
    let bytes = text.first_chunk::<SHORT>().copied().unwrap_or_else(|| {
        let mut padded = [0; SHORT];
        padded[..length].copy_from_slice(&text[..length]);
        padded
    });
    let (halves, _) = bytes.as_chunks();
    let keep = |count: usize| u128::MAX.unbounded_shr(128 - 8 * count.min(16) as u32);
    let (head, tail) = (u128::from_le_bytes(halves[0]), u128::from_le_bytes(halves[1]));
    (head & keep(length), tail & keep(length.saturating_sub(16)), length as u8)
}
