//! Hashes as they are stored and shown.

use sha2::{Digest, Sha256};

/// The first 64 bits of a hash, in hexadecimal. Recordings and tournaments store these, so the form must never change.
pub(crate) fn short_digest(hasher: Sha256) -> String {
    hasher.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
