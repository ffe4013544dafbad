//! A folder of its own for each test, with a home, and a shell that finds the binary.

use std::fs;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use tfredact::{Builder, Key, Redactor};

pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
pub const SAMPLE: &str = include_str!("../../fixtures/debug.log");
pub const SAMPLE_VALUES: [&str; 7] =
    ["Routa", "Halla", "virtanen", "kvarnby", "731905284617", "QuoteDeployer", "88.12.40.7"];
pub const TOKEN: &str = "Vb7wq2Lr9Tz4";
/// Only a test that hangs waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn key() -> String {
    "5c".repeat(32)
}

pub fn builder() -> Builder {
    Redactor::builder(Key::new(key()).unwrap())
}

pub fn redact(input: &str) -> String {
    static REDACTOR: LazyLock<Redactor> = LazyLock::new(|| builder().build().unwrap());
    String::from_utf8(REDACTOR.redact(input.as_bytes()).unwrap()).unwrap()
}

/// Neither a value nor any 8 bytes of it may be there, in any letter case.
#[track_caller]
pub fn assert_hidden(text: &str, values: &[&str]) {
    let lower = text.to_lowercase();
    for value in values.iter().map(|value| value.to_lowercase()) {
        let mut pieces =
            value.as_bytes().windows(value.len().min(8)).filter_map(|piece| str::from_utf8(piece).ok());
        assert!(!pieces.any(|piece| lower.contains(piece)), "{value} is in:\n{text}");
    }
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    /// Exit 2, nothing on standard output, and a message with this cause.
    #[track_caller]
    pub fn refuses(self, cause: &str) -> Ran {
        assert_has(&self.err, &[cause]);
        assert_eq!(self.out, "");
        self.exits(2)
    }

    pub fn all(&self) -> String {
        format!("{}{}", self.out, self.err)
    }
}

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Sandbox {
        let sandbox = Sandbox(tempfile::tempdir().unwrap());
        ["work", "home", "tmp", "bin"]
            .iter()
            .for_each(|name| fs::create_dir(sandbox.0.path().join(name)).unwrap());
        std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_tfredact"), sandbox.path("../bin/tfredact")).unwrap();
        sandbox.write(
            "../home/.gitconfig",
            "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n",
        );
        sandbox
    }

    pub fn with_sample() -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.write("debug.log", SAMPLE);
        sandbox
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join("work").join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap()).into_owned()
    }

    /// Puts a shell script on the PATH.
    pub fn program(&self, name: &str, script: &str) {
        self.write("../script", format!("#!/bin/sh\n{script}\n"));
        // Copied by another process: a file that this one had open for writing might not start.
        self.ok(&format!("rm -f ../bin/{name} && install -m 755 ../script ../bin/{name}"));
    }

    pub fn shell(&self, script: &str) -> Command {
        let (mut command, root) = (Command::new("bash"), self.0.path());
        let path = format!("{}:{}", root.join("bin").display(), std::env::var("PATH").unwrap());
        command.args(["-c", script]).current_dir(self.path("")).env_clear().stdin(Stdio::null());
        command
            .env("PATH", path)
            .env("HOME", root.join("home"))
            .env("TMPDIR", root.join("tmp"))
            .env("PROJECT", PROJECT);
        command.env("TFREDACT_KEY", key()).env("CHECKPOINT_DISABLE", "1");
        command
    }

    pub fn run(&self, script: &str) -> Ran {
        finish(&mut self.shell(script))
    }

    /// The standard output of a script whose every step must succeed.
    #[track_caller]
    pub fn ok(&self, script: &str) -> String {
        self.run(&format!("set -eo pipefail; {script}")).exits(0).out
    }

    /// Starts a command in a process group of its own, with its input held open.
    pub fn start(&self, command: &str) -> Running {
        let mut shell = self.shell(&format!("exec {command} 2>&1"));
        let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).process_group(0).spawn().unwrap();
        let (mut stdout, (sender, output)) = (child.stdout.take().unwrap(), channel());
        std::thread::spawn(move || {
            let mut block = [0; 4096];
            while let Ok(count @ 1..) = stdout.read(&mut block) {
                let _ = sender.send(block[..count].to_vec());
            }
        });
        Running { child, output, seen: Vec::new() }
    }
}

pub fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran { code: output.status.code().unwrap_or(-1), out: text(&output.stdout), err: text(&output.stderr) }
}

pub struct Running {
    child: Child,
    output: Receiver<Vec<u8>>,
    seen: Vec<u8>,
}

impl Running {
    pub fn send(&mut self, text: &str) {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        while !String::from_utf8_lossy(&self.seen).contains(text) {
            let Ok(more) = self.output.recv_timeout(PATIENCE) else {
                panic!("{text:?} did not come after:\n{}", String::from_utf8_lossy(&self.seen));
            };
            self.seen.extend(more);
        }
    }

    /// To the whole group, as a terminal sends Ctrl-C, or to the process alone.
    pub fn signal(&self, name: &str, whole_group: bool) {
        let target = format!("{}{}", if whole_group { "-" } else { "" }, self.child.id());
        assert!(
            Command::new("bash")
                .args(["-c", &format!("kill -{name} -- {target}")])
                .status()
                .unwrap()
                .success()
        );
    }

    /// Closes the input, and gives the exit code and all the output.
    pub fn finish(mut self) -> (Option<i32>, String) {
        drop(self.child.stdin.take());
        let code = self.child.wait().unwrap().code();
        self.seen.extend(self.output.iter().flatten());
        (code, String::from_utf8_lossy(&self.seen).into_owned())
    }
}

pub fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in members {
        writer
            .start_file(*name, zip::write::SimpleFileOptions::default().compression_level(Some(9)))
            .unwrap();
        writer.write_all(content).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub fn tar(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (name, content) in members {
        let mut header = tar::Header::new_gnu();
        header.set_mode(0o644);
        header.set_size(content.len() as u64);
        builder.append_data(&mut header, name, *content).unwrap();
    }
    builder.into_inner().unwrap()
}
