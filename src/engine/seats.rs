use super::{MAX_SEATS, set_bits};

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seats(u8);

impl Seats {
    /// `bits` has a bit for each seat.
    #[inline]
    pub(crate) fn of_bits(bits: i64) -> Seats {
        const { assert!(MAX_SEATS <= u8::BITS as usize) };
        Seats(bits as u8)
    }

    /// Whether it has no seat.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it has a seat.
    #[inline]
    pub fn contains(self, seat: usize) -> bool {
        let bit = if seat < MAX_SEATS { 1 << seat } else { 0 };
        self.0 & bit != 0
    }

    /// Its seats, lowest first.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone + use<> {
        set_bits(self.0.into())
    }
}

impl FromIterator<usize> for Seats {
    /// # Panics
    /// If a seat is one that no game can have.
    fn from_iter<Iter: IntoIterator<Item = usize>>(seats: Iter) -> Seats {
        let bit = |seat: usize| {
            assert!(seat < MAX_SEATS, "no game has a seat {seat}");
            1 << seat
        };
        Seats(seats.into_iter().fold(0, |bits, seat| bits | bit(seat)))
    }
}
