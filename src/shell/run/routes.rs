//! Who gets each of the command's channels, and when: a person at once, and whatever is kept at the end.

use std::fs::File;
use std::io::{self, Write};

use same_file::Handle;

use crate::shell::stream::is_watched;

const TERMINAL: &str = if cfg!(windows) { "CONOUT$" } else { "/dev/tty" };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Live,
    Whole,
    /// Live for a person, and whole for all else.
    Fitting,
}

pub struct Routes {
    /// Where output and errors are shown live.
    pub screens: [Option<Box<dyn Write>>; 2],
    /// Whether they go to this process's own output and errors at the end.
    pub is_held: [bool; 2],
    /// Whether those two are one file or pipe, as after `2>&1`.
    pub is_joined: bool,
}

impl Routes {
    pub fn new(pace: Pace) -> Routes {
        let is_live = [is_watched(io::stdout()), is_watched(io::stderr())]
            .map(|is_watched| pace == Pace::Live || (pace == Pace::Fitting && is_watched));
        let is_joined = Handle::stdout().is_ok_and(|output| Handle::stderr().is_ok_and(|it| it == output));
        // In `run -- terraform apply | tee log`, someone has to see the prompt in order to answer it.
        let terminal = |is_wanted: bool| {
            let is_wanted = is_wanted && pace == Pace::Fitting && is_watched(io::stdin());
            let terminal = is_wanted.then(|| File::options().write(true).open(TERMINAL).ok())??;
            Some(Box::new(terminal) as Box<dyn Write>)
        };
        let screens = [
            if is_live[0] { Some(Box::new(io::stdout()) as _) } else { terminal(true) },
            if is_live[1] { Some(Box::new(io::stderr()) as _) } else { terminal(is_joined) },
        ];
        Routes { screens, is_held: is_live.map(|is_live| !is_live), is_joined }
    }
}
