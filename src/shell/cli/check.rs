//! `tfredact check`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use clap::{Args, CommandFactory};

use super::arguments::Arguments;
use super::console::Console;
use super::findings::FindingList;
use super::options::Options;
use super::{FAILED, staged};
use crate::shell::error::Error;
use crate::shell::files::input::folder::name_of;
use crate::shell::files::input::source::Source;
use crate::shell::files::output::Nowhere;
use crate::shell::files::plan::Plan;
use crate::shell::files::tree::redact_name;
use crate::shell::report::formats::{Format, inert};

#[derive(Args)]
pub struct Check {
    /// Files, folders, or tar or zip archives [default: standard input]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Read git's index: the files that the hook would check, or each PATH
    #[arg(long)]
    pub staged: bool,
    /// With --staged, check files of every name
    #[arg(long, requires = "staged")]
    pub all: bool,
    /// The form of the report
    #[arg(long, value_enum, default_value_t = Format::Text, ignore_case = true)]
    pub format: Format,
    #[command(flatten)]
    pub options: Options,
}

pub fn run(arguments: Check, console: &Console) -> Result<u8, Error> {
    let Check { mut paths, staged, all, format, options } = arguments;
    if paths.is_empty() && !staged && io::stdin().is_terminal() {
        let mut command = Arguments::command();
        command.build();
        return command
            .find_subcommand_mut("check")
            .map_or(Ok(()), clap::Command::print_help)
            .map(|()| FAILED)
            .map_err(Error::writing);
    }
    let redactor = console.redactor(options)?;
    if staged {
        return staged::check(
            redactor,
            console,
            &staged::selected(&paths, all || !paths.is_empty(), &redactor.exclusions, console)?,
            format,
        );
    }
    paths.extend(paths.is_empty().then(|| PathBuf::from("-")));
    let here = std::env::current_dir().unwrap_or_default();
    let paths: Vec<&Path> = paths
        .iter()
        .map(|path| path.strip_prefix(&here).ok().filter(|it| *it != "").unwrap_or(path))
        .collect();
    let mut files =
        redactor.study(paths.iter().map(|path| Source::named(path)).collect::<Result<_, _>>()?)?;
    let mut findings = FindingList::new(redactor, console);
    let replaceable = files.replaceable();
    files.write_members(&mut findings, &mut Nowhere, false)?;

    let fixes = paths.iter().zip(replaceable).filter_map(|(path, is_replaceable)| {
        let (name, shown) = (name_of(path), redact_name(&files.rewriter, &name_of(path)));
        let has_findings = findings.files.iter().any(|file| is_within(&file.path, &shown) || *path == "-");
        has_findings.then(|| match quoted(&name, &shown) {
            _ if *path == "-" => "  tfredact < INPUT > safe.log".to_owned(),
            name if is_replaceable => format!("  tfredact --in-place {name}"),
            name => format!("  tfredact {name} -o {}", free_folder(path)),
        })
    });
    let fix = fixes.collect::<Vec<_>>().join("\n");
    findings.report(format, &fix)
}

/// A folder for the copy that does not lie in the input.
fn free_folder(input: &Path) -> &'static str {
    let is_free = |folder: &&str| Plan::default().read(input).make_folder(folder.as_ref()).approve().is_ok();
    ["redacted/", "../redacted/"].into_iter().find(is_free).unwrap_or("FOLDER/")
}

fn is_within(path: &[u8], input: &[u8]) -> bool {
    let input = input.to_path_lossy();
    path.to_path_lossy().starts_with(input.strip_prefix(".").unwrap_or(&input))
}

/// A name for a shell, or a blank to fill in where the name itself must not be shown.
fn quoted(name: &[u8], shown: &[u8]) -> String {
    let text = name.to_str().ok().filter(|text| name == shown && inert(name) == *text);
    let path = text.map(|text| if text.starts_with('-') { format!("./{text}") } else { text.to_owned() });
    path.and_then(|path| Some(shlex::try_quote(&path).ok()?.into_owned()))
        .unwrap_or_else(|| "FILE".to_owned())
}
