//! Reads pipes on threads of their own, so that a pause or a signal can be noticed.

use std::io::{self, Read};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use crate::engine::as_text;
use crate::shell::error::Error;

const BLOCK: usize = 64 << 10;
pub const QUEUED: usize = 64;
/// How often a reader of events looks up, to notice a pause or a signal.
pub const TICK: Duration = Duration::from_millis(25);

pub enum Event {
    Text(Vec<u8>),
    End(Result<(), Error>),
}

/// The events of several pipes, in the order in which they come.
pub struct Pipes {
    sender: SyncSender<(usize, Event)>,
    receiver: Receiver<(usize, Event)>,
    count: usize,
}

impl Pipes {
    pub fn new() -> Pipes {
        let (sender, receiver) = sync_channel(QUEUED);
        Pipes { sender, receiver, count: 0 }
    }

    /// Pipes are numbered from 0 in the order in which they are added.
    pub fn add(&mut self, mut pipe: impl Read + Send + 'static) {
        let (number, sender) = (self.count, self.sender.clone());
        self.count += 1;
        thread::spawn(move || {
            let send = |text| sender.send((number, Event::Text(text))).is_ok();
            let outcome = pump(&mut pipe, send).map_err(Error::reading);
            let has_failed = outcome.is_err();
            let _ = sender.send((number, Event::End(outcome)));
            if has_failed {
                // The writer should not die of a closed pipe because its output was unreadable.
                let _ = io::copy(&mut pipe, &mut io::sink());
            }
        });
    }

    /// The next event and its pipe's number, or nothing if none comes in time.
    pub fn next(&self, patience: Duration) -> Option<(usize, Event)> {
        self.receiver.recv_timeout(patience).ok()
    }
}

fn pump(pipe: impl Read, mut send: impl FnMut(Vec<u8>) -> bool) -> io::Result<()> {
    let (mut text, mut block) = (as_text(pipe)?, vec![0; BLOCK]);
    loop {
        match text.read(&mut block) {
            Ok(count) if count > 0 && send(block[..count].to_vec()) => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            outcome => return outcome.map(drop),
        }
    }
}
