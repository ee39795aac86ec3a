//! Decides which requests are answered. Every request passes through here, before anything else is done with it.

use sha2::{Digest, Sha256};

use super::http::Head;
use crate::base::diagnostic::{Code, Diagnostic};

pub(super) struct Access {
    port: u16,
    /// 128 random bits, in hexadecimal.
    token: String,
}

impl Access {
    pub fn new(port: u16) -> Result<Access, Diagnostic> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|cause| {
            Diagnostic::new(Code::CannotServe, format!("the system gives no random token: {cause}"))
        })?;
        Ok(Access { port, token: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    /// The token is in the fragment, which a browser sends to no server. A cookie would go to every port.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/#token={}", self.port, self.token)
    }

    /// The `Host` keeps out a web site whose name has been pointed at this machine, and the `Origin` keeps out
    /// other sites' scripts. The token keeps out the machine's other users.
    pub fn allows(&self, head: &Head, is_public: bool) -> bool {
        let Some(host) = head.header("Host").filter(|host| self.is_own(host)) else { return false };
        head.headers_named("Origin").all(|origin| origin.strip_prefix("http://") == Some(host))
            && (is_public || head.query().strip_prefix("token=").is_some_and(|token| self.is_token(token)))
    }

    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && port == self.port.to_string()
    }

    /// Hashes are compared, so that the time taken says nothing of how much of a guess was right.
    fn is_token(&self, guess: &str) -> bool {
        Sha256::digest(guess) == Sha256::digest(&self.token)
    }
}
