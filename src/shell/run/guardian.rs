//! A shell that stands by in case tfredact is killed. It then interrupts the command, so that Terraform
//! saves its state and gives up its lock. It also reads on, or the first word of that graceful stop
//! would end Terraform with SIGPIPE.

use std::io::Write;
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// Its input ends when tfredact does. In the places of its own output and errors it is given the
/// reading ends of the command's.
const SCRIPT: &str = r#"
exec 3<&1 4<&2 >/dev/null 2>&1
target=$1 log=$2
while read -r _; do target=; done
if [ -n "$target" ]; then kill -s INT -- "$target"; fi
if [ -n "$log" ]; then cat <>"$log" & reader=$!; fi
cat <&3 & output=$!
cat <&4
wait "$output"
if [ -n "$log" ]; then kill "$reader"; rm "$log"; rmdir "${log%/*}"; fi
"#;

pub struct Guardian(Child);

impl Guardian {
    /// Where there is no shell, the command runs unguarded.
    pub fn post(command: &Child, leads_group: bool, log: Option<&Path>) -> Option<Guardian> {
        let target = format!("{}{}", if leads_group { "-" } else { "" }, command.id());
        Command::new("/bin/sh")
            .args(["-c", SCRIPT, "guardian", &target])
            .args(log)
            .stdin(Stdio::piped())
            .stdout(command.stdout.as_ref()?.as_fd().try_clone_to_owned().ok()?)
            .stderr(command.stderr.as_ref()?.as_fd().try_clone_to_owned().ok()?)
            .process_group(0)
            .spawn()
            .map(Guardian)
            .ok()
    }

    /// The command has ended, or is stopping and would risk its state on a second interrupt.
    pub fn needs_no_interrupt(&mut self) {
        // It fails only if the guardian has gone.
        let _ = self.0.stdin.as_mut().map(|input| input.write_all(b"\n"));
    }
}

impl Drop for Guardian {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            let _ = self.0.kill().and_then(|()| self.0.wait());
        }
    }
}
