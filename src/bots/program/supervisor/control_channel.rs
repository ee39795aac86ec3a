//! A supervisor's inputs other than its bot: the referee's orders, and signals.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;

use nix::sys::signal::SigSet;
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use crate::bots::program::message::{self, LaunchRequest, Order};

pub(super) struct ControlChannel {
    /// Standard input. Unlike `io::Stdin`, a `BufReader` shows whether it holds unread bytes.
    orders: BufReader<File>,
    stop_signals: UnixStream,
    child_signals: UnixStream,
}

impl ControlChannel {
    pub fn listen() -> io::Result<ControlChannel> {
        // Blocked signals are inherited from whatever started the referee. A blocked SIGCHLD would hide a bot's exit.
        SigSet::empty().thread_set_mask()?;
        Ok(ControlChannel {
            orders: BufReader::new(io::stdin().as_fd().try_clone_to_owned()?.into()),
            stop_signals: readable_on(&[SIGHUP, SIGINT, SIGQUIT, SIGTERM])?,
            child_signals: readable_on(&[SIGCHLD])?,
        })
    }

    /// The descriptors to poll. The first is readable when an order has come, the second when the supervisor
    /// must stop, and the third when a child has ended.
    pub fn pipes(&self) -> [BorrowedFd<'_>; 3] {
        [self.orders.get_ref().as_fd(), self.stop_signals.as_fd(), self.child_signals.as_fd()]
    }

    /// Whether an order was read together with the one before, so that polling will not report it.
    pub fn has_order(&self) -> bool {
        !self.orders.buffer().is_empty()
    }

    pub fn receive_request(&mut self) -> io::Result<LaunchRequest> {
        message::receive(&mut self.orders)
    }

    pub fn receive_order(&mut self) -> io::Result<(Order, Vec<u8>)> {
        message::receive_order(&mut self.orders)
    }

    pub fn clear_child_signals(&mut self) {
        _ = self.child_signals.read(&mut [0; 256]);
    }
}

/// A socket that gets a byte at each of these signals.
fn readable_on(signals: &[i32]) -> io::Result<UnixStream> {
    let (reader, writer) = UnixStream::pair()?;
    reader.set_nonblocking(true)?;
    for &signal in signals {
        signal_hook::low_level::pipe::register(signal, writer.try_clone()?)?;
    }
    Ok(reader)
}
