//! Times the release binary beside other programs, on a log that it is given:
//!
//!     cargo bench -- LOG [speed] [growth] [hostile] [memory]
//!
//! Commands take turns, and the fastest round of each counts, so that a busy machine affects all
//! alike. Only ratios mean anything.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

const TFREDACT: &str = env!("CARGO_BIN_EXE_tfredact");
const MEGABYTE: usize = 1 << 20;
const HOSTILE: [&str; 9] = [
    "\\",
    ".",
    "@",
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
            race(21, [command(&["gzip", "-1", "-c"], log), tfredact("1", log), tfredact("2", log)])?;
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
            |scale: usize| self.write(&format!("bytes{scale}"), self.start_of_log(scale * 14 * MEGABYTE));
        let line = |scale: usize| {
            let text = self
                .start_of_log(scale * 14 * MEGABYTE)
                .into_iter()
                .map(|byte| if byte == b'\n' { b' ' } else { byte });
            self.write(&format!("line{scale}"), text.collect::<Vec<_>>())
        };
        let identifiers = |scale: usize| {
            let line = |number: usize| {
                format!(
                    "reading /home/mv{number}/a for arn:aws:iam::{}:role/quote-{number}\n",
                    731_905_284_617 + number
                )
            };
            self.write(&format!("identifiers{scale}"), (0..scale * 20_000).map(line).collect::<String>())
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
            ("distinct identifiers", &identifiers),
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
        let size = 28 * MEGABYTE;
        let usual = self.write("usual", self.start_of_log(size))?;
        for unit in HOSTILE {
            let hostile = self.write("hostile", unit.repeat(size / unit.len()))?;
            let [usual, hostile] = race(3, [tfredact("1", &usual), tfredact("1", &hostile)])?;
            println!("  nothing but {unit:?}: {:.2} of the usual speed", usual / hostile);
        }
        Ok(())
    }

    /// Needs GNU time.
    fn memory(&self) -> io::Result<()> {
        let large = self.scratch.path().join("large.log");
        let mut file = File::create(&large)?;
        (0..1_000_000_000_usize.div_ceil(self.text.len())).try_for_each(|_| file.write_all(&self.text))?;
        for (name, script) in
            [("file", r#"time -f %M "$0" -q "$1""#), ("pipe", r#"cat "$1" | time -f %M "$0" -q"#)]
        {
            let output = command(&["sh", "-c", &script.replace("time", "env time"), TFREDACT], &large)
                .stderr(Stdio::piped())
                .output()?;
            let peak = String::from_utf8_lossy(&output.stderr)
                .lines()
                .last()
                .and_then(|line| line.parse::<usize>().ok());
            let peak = peak
                .filter(|_| output.status.success())
                .ok_or_else(|| io::Error::other("GNU time gave no figure"))?;
            println!("  1 GB from a {name}: {} MB at the peak", peak * 1024 / 1_000_000);
        }
        Ok(())
    }
}
