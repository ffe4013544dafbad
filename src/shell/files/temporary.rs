//! Files that are being written under a temporary name. They go when a signal ends the process.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, process, thread};

use signal_hook::consts::{SIGINT, SIGTERM};

/// A signal handler may only set a flag, and Windows has no way to wait for one.
const LOOK_EVERY: Duration = Duration::from_millis(20);

static UNFINISHED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn unfinished() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removed on drop, unless it has been renamed.
pub struct Temporary(PathBuf);

impl Temporary {
    pub fn create(folder: &Path, open: impl FnMut(&Path) -> io::Result<File>) -> io::Result<(File, Self)> {
        let mut unfinished = unfinished();
        let (file, path) = tempfile::Builder::new().prefix(".tfredact-").make_in(folder, open)?.keep()?;
        unfinished.insert(path.clone());
        Ok((file, Temporary(path)))
    }

    pub fn rename(self, to: &Path) -> io::Result<()> {
        fs::rename(&self.0, to)
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
        unfinished().remove(&self.0);
    }
}

/// From now on SIGINT and SIGTERM end the process as they would have, but tidily. A command that goes
/// on after a signal does not call this, and calls [`remove_and_end`] if it gives up.
pub fn remove_on_signal() {
    let caught = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM] {
        // This fails only for a signal that cannot be caught.
        let _ = signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize);
    }
    thread::spawn(move || {
        while caught.load(Ordering::SeqCst) == 0 {
            thread::sleep(LOOK_EVERY);
        }
        remove_and_end(caught.load(Ordering::SeqCst) as i32)
    });
}

/// Ends the process as `signal` does by default. Any thread may call it, but no signal handler.
pub fn remove_and_end(signal: i32) -> ! {
    // Held to the end, so that no other thread makes a new one.
    let unfinished = unfinished();
    unfinished.iter().for_each(|path| _ = fs::remove_file(path));
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    process::exit(128 + signal)
}
