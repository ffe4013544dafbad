//! Keeps a formatted file formatted. Only Terraform itself knows its layout exactly.

use std::ffi::OsStr;
use std::io::Write;
use std::process::{Command, Stdio};
use std::{env, thread};

use crate::shell::config::KEY_VARIABLE;

/// The redaction, aligned anew if the original was as `fmt` leaves it.
pub fn restore(program: &OsStr, original: &[u8], redacted: Vec<u8>) -> Vec<u8> {
    let aligned = (original != redacted).then(|| formatted(program, &redacted)).flatten();
    aligned
        .filter(|it| *it != redacted && formatted(program, original).is_some_and(|it| it == original))
        .unwrap_or(redacted)
}

fn formatted(program: &OsStr, text: &[u8]) -> Option<Vec<u8>> {
    let mut command = Command::new(program);
    // It must write no log, and ask nobody for news.
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("TF_")) {
        command.env_remove(name);
    }
    command.env_remove(KEY_VARIABLE).env("CHECKPOINT_DISABLE", "1").args(["fmt", "-"]);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    let mut input = child.stdin.take()?;
    let output = thread::scope(|scope| {
        scope.spawn(move || input.write_all(text));
        child.wait_with_output().ok()
    })?;
    // A wrapper may print something else, so only blanks may differ.
    let marks =
        |text: &[u8]| text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<_>>();
    (output.status.success() && marks(&output.stdout) == marks(text)).then_some(output.stdout)
}
