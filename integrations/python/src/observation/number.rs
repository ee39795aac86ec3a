//! The two types that an observation's numbers can have. Outside this folder, an observation is only bytes.

/// A number of one of NumPy's types, as its bytes.
pub trait Number: Copy + 'static {
    /// Each byte's bits as numbers, lowest first.
    const BITS_OF_BYTE: &'static [[Self; 8]; 256];

    fn of(number: i64) -> Self;

    fn of_truth(truth: bool) -> Self {
        Self::of(truth.into())
    }
}

pub type Int8 = [u8; 1];
pub type Float32 = [u8; 4];

impl Number for Int8 {
    const BITS_OF_BYTE: &'static [[Int8; 8]; 256] = &bits_of_byte([1]);

    fn of(number: i64) -> Int8 {
        (number as i8).to_ne_bytes()
    }
}

impl Number for Float32 {
    const BITS_OF_BYTE: &'static [[Float32; 8]; 256] = &bits_of_byte(1_f32.to_ne_bytes());

    fn of(number: i64) -> Float32 {
        (number as f32).to_ne_bytes()
    }
}

const fn bits_of_byte<const SIZE: usize>(one: [u8; SIZE]) -> [[[u8; SIZE]; 8]; 256] {
    let mut table = [[[0; SIZE]; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (byte, bit) = (entry / 8, entry % 8);
        if byte >> bit & 1 == 1 {
            table[byte][bit] = one;
        }
        entry += 1;
    }
    table
}

/// Writes as many of a word's bits as `output` has room for, which is at most 64.
///
/// It goes a byte at a time, since a loop over the set bits would end where no processor can predict.
#[inline(always)]
pub fn write_bits<N: Number>(bits: u64, output: &mut [N]) {
    let from = |first: usize| N::BITS_OF_BYTE[usize::from((bits >> first) as u8)];
    let Some(last_eight) = output.len().checked_sub(8) else {
        return output.copy_from_slice(&from(0)[..output.len()]);
    };
    output[last_eight..].copy_from_slice(&from(last_eight));
    for (eight, byte) in output.as_chunks_mut().0.iter_mut().zip(bits.to_le_bytes()) {
        *eight = N::BITS_OF_BYTE[usize::from(byte)];
    }
}
