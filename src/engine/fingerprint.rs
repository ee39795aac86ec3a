/// A hash of some words, strong enough to stand for them in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    pub const EMPTY: Fingerprint = Fingerprint(0x243f_6a88_85a3_08d3);

    /// A place in a table whose length is a power of two.
    pub fn slot(self, length: usize) -> usize {
        (self.0 >> 32) as usize & (length - 1)
    }

    pub fn with(self, word: u64) -> Fingerprint {
        // Both halves of the product are kept. With only the low half, a board's last cells would collide.
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        Fingerprint(product as u64 ^ (product >> 64) as u64)
    }
}
