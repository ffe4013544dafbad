//! Lets each signal reach the command exactly once, while the filter outlives it.
//!
//! Terraform stops gracefully on a first SIGINT and risks its state on a second. At a terminal,
//! Ctrl-C reaches the whole foreground group, so it must not be sent again. Elsewhere nobody can
//! tell whether a signal went to the group or to this process alone, so the command gets a group of
//! its own and hears of signals only from here.

#[cfg(unix)]
pub use unix::Relay;
#[cfg(windows)]
pub use windows::Relay;

#[cfg(unix)]
mod unix {
    use std::fs::File;
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, getpgrp, kill_process, kill_process_group};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;

    pub struct Relay {
        signals: Signals,
        shares_group: bool,
    }

    impl Relay {
        pub fn prepare(command: &mut Command) -> io::Result<Relay> {
            let foreground =
                File::open("/dev/tty").ok().and_then(|terminal| rustix::termios::tcgetpgrp(terminal).ok());
            let shares_group = foreground == Some(getpgrp());
            if !shares_group {
                command.process_group(0);
            }
            Ok(Relay { signals: Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT])?, shares_group })
        }

        pub fn pass_on(&mut self, child: &Child) {
            for signal in self.signals.pending().filter_map(Signal::from_named_raw) {
                // It fails only if the command has gone.
                let _ = match self.shares_group {
                    false => kill_process_group(Pid::from_child(child), signal),
                    true if signal == Signal::TERM => kill_process(Pid::from_child(child), signal),
                    true => Ok(()),
                };
            }
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::io;
    use std::process::{Child, Command};
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    /// The console sends Ctrl-C to every process that is attached to it.
    pub struct Relay;

    impl Relay {
        pub fn prepare(_: &mut Command) -> io::Result<Relay> {
            signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::new(AtomicBool::new(false)))
                .map(|_| Relay)
        }

        pub fn pass_on(&mut self, _: &Child) {}
    }
}
