//! Times the release binary beside other programs, on a log that it is given:
//!
//!     cargo bench -- LOG [speed] [growth] [hostile] [memory]
//!
//! Commands take turns, and the fastest round of each counts, so that a busy machine affects all
//! alike. Only ratios mean anything.

mod inputs;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

const TFREDACT: &str = env!("CARGO_BIN_EXE_tfredact");
const MEGABYTE: usize = 1 << 20;
const HOSTILE: [&str; 10] = [
    "\\",
    ".",
    "@",
    "@a",
    "%25",
    "password=",
    "arn:aws:",
    "/home/",
    "cGxhaW4gdGV4dCwg",
    "-----BEGIN PRIVATE KEY-----\n",
];

fn main() -> io::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let Some((log, parts)) = arguments.split_first() else {
        println!("usage: cargo bench -- LOG [speed] [growth] [hostile] [memory]");
        return Ok(());
    };
    let bench = Bench { log: log.into(), text: fs::read(log)?, scratch: tempfile::tempdir()? };
    let all = [Bench::speed, Bench::growth, Bench::hostile, Bench::memory];
    for (name, part) in ["speed", "growth", "hostile", "memory"].into_iter().zip(all) {
        if parts.is_empty() || parts.iter().any(|wanted| wanted == name) {
            println!("{name}");
            part(&bench)?;
        }
    }
    Ok(())
}

fn command(words: &[&str], path: &Path) -> Command {
    let mut command = Command::new(words[0]);
    command
        .args(&words[1..])
        .arg(path)
        .env("TFREDACT_KEY", "5c".repeat(32))
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    command
}

fn tfredact(threads: &str, path: &Path) -> Command {
    command(&[TFREDACT, "--threads", threads], path)
}

/// The seconds of each command's fastest round.
fn race<const N: usize>(rounds: usize, mut commands: [Command; N]) -> io::Result<[f64; N]> {
    let mut best = [f64::MAX; N];
    for _ in 0..rounds {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let start = Instant::now();
            // Kingfisher exits with 200 when it has found something.
            if !matches!(command.status()?.code(), Some(0 | 200)) {
                return Err(io::Error::other(format!("{command:?} failed")));
            }
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    Ok(best)
}

struct Bench {
    log: PathBuf,
    text: Vec<u8>,
    scratch: tempfile::TempDir,
}

impl Bench {
    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> io::Result<PathBuf> {
        let path = self.scratch.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        fs::write(&path, content).map(|()| path)
    }

    fn start_of_log(&self, bytes: usize) -> Vec<u8> {
        self.text.iter().copied().cycle().take(bytes).collect()
    }

    fn speed(&self) -> io::Result<()> {
        let log = &self.log;
        let [gzip, one, two] =
            race(11, [command(&["gzip", "-1", "-c"], log), tfredact("1", log), tfredact("2", log)])?;
        println!(
            "  one thread: {:.2} of the time of gzip -1 ({:.0} MB/s)",
            one / gzip,
            self.text.len() as f64 / one / 1e6
        );
        println!("  two threads: {:.2} times as fast as one", one / two);
        let kingfisher =
            command(&["kingfisher", "scan", "--no-validate", "--no-update-check", "-q", "-f", "jsonl"], log);
        match race(11, [kingfisher, tfredact("2", log)]) {
            Ok([kingfisher, two]) => {
                println!("  two threads: {:.1} times as fast as Kingfisher", kingfisher / two)
            }
            Err(error) => println!("  Kingfisher was left out: {error}"),
        }
        let small = self.write("small.log", self.start_of_log(1024))?;
        let [cat, ours] = race(300, [command(&["cat"], &small), command(&[TFREDACT], &small)])?;
        println!("  1 KB: {:.1} times the time of cat", ours / cat);
        Ok(())
    }

    fn growth(&self) -> io::Result<()> {
        let bytes =
            |scale: usize| self.write(&format!("bytes{scale}"), self.start_of_log(scale * 2 * MEGABYTE));
        let line = |scale: usize| {
            let text = self
                .start_of_log(scale * 2 * MEGABYTE)
                .into_iter()
                .map(|byte| if byte == b'\n' { b' ' } else { byte });
            self.write(&format!("line{scale}"), text.collect::<Vec<_>>())
        };
        let made = |make: fn(usize) -> String, count: usize| {
            move |scale: usize| self.write(&format!("made{scale}"), make(scale * count))
        };
        let files = |scale: usize| {
            let start = self.start_of_log(2048);
            (0..scale * 1000)
                .try_for_each(|number| self.write(&format!("files{scale}/{number}.log"), &start).map(drop))?;
            Ok(self.scratch.path().join(format!("files{scale}")))
        };
        type Maker<'a> = &'a dyn Fn(usize) -> io::Result<PathBuf>;
        let makers: [(&str, Maker); _] = [
            ("bytes", &bytes),
            ("length of one line", &line),
            ("distinct identifiers", &made(inputs::identifiers, 10_000)),
            ("secrets of 4 KB", &made(inputs::long_secrets, 1000)),
            ("sensitive attributes", &made(inputs::sensitive_attributes, 3000)),
            ("files", &files),
        ];
        let archive = self.scratch.path().join("output.tar");
        for (name, make) in makers {
            let mut commands = [tfredact("1", &make(1)?), tfredact("1", &make(10)?)];
            if name == "files" {
                commands.iter_mut().for_each(|command| _ = command.arg("-o").arg(&archive));
            }
            let [small, large] = race(3, commands)?;
            println!("  ten times the {name}: {:.1} times the time", large / small);
        }
        Ok(())
    }

    fn hostile(&self) -> io::Result<()> {
        let size = 8 * MEGABYTE;
        let usual = self.write("usual", self.start_of_log(size))?;
        let repeated = HOSTILE.into_iter().map(|unit| (format!("{unit:?}"), unit.repeat(size / unit.len())));
        let distinct = [
            ("unknown words", inputs::unknown_words(size)),
            ("random strings", inputs::random_strings(size)),
        ];
        for (name, text) in repeated.chain(distinct.map(|(name, text)| (name.to_owned(), text))) {
            let hostile = self.write("hostile", text)?;
            let [usual, hostile] = race(3, [tfredact("1", &usual), tfredact("1", &hostile)])?;
            println!("  nothing but {name}: {:.1} times the usual time", hostile / usual);
        }
        Ok(())
    }

    /// Needs GNU time.
    fn memory(&self) -> io::Result<()> {
        let large = self.scratch.path().join("large.log");
        let mut file = File::create(&large)?;
        (0..1_000_000_000_usize.div_ceil(self.text.len())).try_for_each(|_| file.write_all(&self.text))?;
        let (from_file, from_pipe) = (r#"time -f %M "$0" -q "$1""#, r#"cat "$1" | time -f %M "$0" -q"#);
        for (name, script, path) in [
            ("1 GB from a pipe", from_pipe, large),
            (
                "a million distinct addresses",
                from_file,
                self.write("addresses", inputs::addresses(1_000_000))?,
            ),
            ("a show -json of 96 MB", from_file, self.write("shown", inputs::shown_state(96_000_000))?),
        ] {
            let output = command(&["sh", "-c", &script.replace("time", "env time"), TFREDACT], &path)
                .stderr(Stdio::piped())
                .output()?;
            let peak = String::from_utf8_lossy(&output.stderr)
                .lines()
                .last()
                .and_then(|line| line.parse::<usize>().ok());
            let peak = peak
                .filter(|_| output.status.success())
                .ok_or_else(|| io::Error::other("GNU time gave no figure"))?;
            println!("  {name}: {} MB at the peak", peak * 1024 / 1_000_000);
        }
        Ok(())
    }
}
