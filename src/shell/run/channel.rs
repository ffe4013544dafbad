//! The three ways in which a command speaks.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    Output,
    Errors,
    /// What it writes to `TF_LOG_PATH`.
    Log,
}

impl Channel {
    pub const ALL: [Channel; 3] = [Channel::Output, Channel::Errors, Channel::Log];

    pub fn name(self) -> &'static str {
        match self {
            Channel::Output => "the command's output",
            Channel::Errors => "the command's error output",
            Channel::Log => "the command's log",
        }
    }
}
