//! Outlives the signals that cancel a job. The writer is shutting down too: its last lines matter, and
//! a closed pipe would endanger Terraform's state.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use signal_hook::consts;

/// A kill may follow a signal: GitHub Actions, Docker and Kubernetes wait ten seconds or more.
const GRACE: Duration = Duration::from_secs(5);
/// `timeout` signals its command and then the whole group, which is one signal heard twice.
const ECHO: Duration = Duration::from_millis(100);

#[cfg(unix)]
pub const CANCELLING: [i32; 3] = [consts::SIGINT, consts::SIGTERM, consts::SIGHUP];
#[cfg(windows)]
pub const CANCELLING: [i32; 2] = [consts::SIGINT, consts::SIGTERM];

pub struct Cancellation {
    /// The number of a signal that has not been taken, or 0.
    caught: Arc<AtomicUsize>,
    first: Option<Instant>,
    latest: Option<Instant>,
    wants_write: bool,
}

impl Cancellation {
    /// From now on these signals do not end the process.
    pub fn watch(signals: impl IntoIterator<Item = i32>) -> Cancellation {
        let caught = Arc::new(AtomicUsize::new(0));
        for signal in signals.into_iter().filter(|&signal| !is_under_nohup(signal)) {
            // This fails only for a signal that cannot be caught.
            let _ = signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize);
        }
        Cancellation { caught, first: None, latest: None, wants_write: false }
    }

    /// The signal that has come since the last call. The other methods know only of those taken.
    pub fn take_signal(&mut self) -> Option<i32> {
        let signal = self.caught.swap(0, Ordering::SeqCst);
        if signal == 0 || self.latest.is_some_and(|latest| latest.elapsed() < ECHO) {
            return None;
        }
        self.latest = Some(Instant::now());
        self.first = self.first.or(self.latest);
        self.wants_write = true;
        Some(signal as i32)
    }

    pub fn has_begun(&self) -> bool {
        self.first.is_some()
    }

    /// Whether to write what is held now: once when the grace is over, and then once for each signal.
    pub fn take_overdue(&mut self) -> bool {
        self.first.is_some_and(|first| first.elapsed() >= GRACE) && std::mem::take(&mut self.wants_write)
    }
}

/// Whether this is a hang-up that the process was told to ignore. To catch it would undo that, for the
/// command too.
#[cfg(target_os = "linux")]
fn is_under_nohup(signal: i32) -> bool {
    let is_ignored = || {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
        Some(u128::from_str_radix(mask.trim(), 16).ok()? >> (signal - 1) & 1 == 1)
    };
    signal == consts::SIGHUP && is_ignored() == Some(true)
}

/// No safe call tells.
#[cfg(not(target_os = "linux"))]
fn is_under_nohup(_: i32) -> bool {
    false
}
