//! The command's process. Each signal reaches it exactly once, and it is not left running alone.
//!
//! Terraform stops gracefully on a first SIGINT and risks its state on a second. At a terminal,
//! Ctrl-C reaches the whole foreground group, so it must not be sent again. Elsewhere nobody can
//! tell whether a signal went to the group or to this process alone, so the command gets a group of
//! its own and hears of signals only from here.

#[cfg(unix)]
pub use unix::{Process, RELAYED};
#[cfg(windows)]
pub use windows::{Process, RELAYED};

#[cfg(unix)]
mod unix {
    use std::fs::File;
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::{Child, Command, ExitStatus};

    use rustix::process::{Pid, Signal, getpgrp, kill_process, kill_process_group};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    use crate::shell::run::guardian::Guardian;

    pub const RELAYED: [i32; 4] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT];

    pub struct Process {
        pub child: Child,
        shares_group: bool,
        guardian: Option<Guardian>,
    }

    impl Process {
        pub fn spawn(command: &mut Command, log: Option<&Path>) -> io::Result<Process> {
            let foreground =
                File::open("/dev/tty").ok().and_then(|terminal| rustix::termios::tcgetpgrp(terminal).ok());
            let shares_group = foreground == Some(getpgrp());
            if !shares_group {
                command.process_group(0);
            }
            let child = command.spawn()?;
            let guardian = Guardian::post(&child, !shares_group, log);
            Ok(Process { child, shares_group, guardian })
        }

        /// For a signal that this process has got.
        pub fn pass_on(&mut self, signal: i32) {
            self.guardian.iter_mut().for_each(Guardian::needs_no_interrupt);
            if !self.shares_group || signal == SIGTERM {
                Signal::from_named_raw(signal).into_iter().for_each(|signal| self.send(signal));
            }
        }

        pub fn interrupt(&mut self) {
            self.guardian.iter_mut().for_each(Guardian::needs_no_interrupt);
            self.send(Signal::INT);
        }

        pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
            let status = self.child.try_wait()?;
            // Its id may now go to another process.
            self.guardian.iter_mut().filter(|_| status.is_some()).for_each(Guardian::needs_no_interrupt);
            Ok(status)
        }

        fn send(&mut self, signal: Signal) {
            let id = Pid::from_child(&self.child);
            // It fails only if the command has gone.
            let _ = match self.shares_group {
                false => kill_process_group(id, signal),
                true if matches!(self.child.try_wait(), Ok(None)) => kill_process(id, signal),
                true => Ok(()),
            };
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::io;
    use std::path::Path;
    use std::process::{Child, Command, ExitStatus};

    pub const RELAYED: [i32; 1] = [signal_hook::consts::SIGINT];

    /// The console sends Ctrl-C to every process that is attached to it, and to no single one.
    pub struct Process {
        pub child: Child,
    }

    impl Process {
        pub fn spawn(command: &mut Command, _: Option<&Path>) -> io::Result<Process> {
            command.spawn().map(|child| Process { child })
        }

        pub fn pass_on(&mut self, _: i32) {}

        pub fn interrupt(&mut self) {}

        pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
            self.child.try_wait()
        }
    }
}
