//! The flags that several commands share.

use std::num::NonZero;
use std::path::PathBuf;

use clap::Args;

#[derive(Args)]
#[command(next_help_heading = "What to hide")]
pub struct Options {
    /// Always hide this text; repeatable, and wins over --keep
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub hide: Vec<String>,
    /// Hide this text as a secret, which reveal never prints; repeatable
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub hide_secret: Vec<String>,
    /// Hide each line of this file; repeatable
    #[arg(long, value_name = "FILE")]
    pub hide_from: Vec<PathBuf>,
    /// Never hide this text, domain or network; repeatable
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub keep: Vec<String>,
    /// Keep each line of this file; repeatable
    #[arg(long, value_name = "FILE")]
    pub keep_from: Vec<PathBuf>,
    /// Switch off a kind or a rule of `tfredact rules list`; repeatable
    #[arg(long, value_name = "KIND_OR_RULE", value_delimiter = ',')]
    pub skip: Vec<String>,
    /// Also hide private addresses, cloud resource ids and in-cluster names
    #[arg(long)]
    pub strict: bool,
    /// Use stand-ins that programs accept: an address for an address, digits for an account
    #[arg(long)]
    pub valid: bool,
    /// Hide the sensitive values of a tfvars, .env or state file; repeatable
    #[arg(long, value_name = "FILE")]
    pub secrets_from: Vec<PathBuf>,
    /// Do not learn from the login, host name, git settings and environment variables
    #[arg(long)]
    pub no_env: bool,
    /// Read this tfredact.toml as well as your own; repeatable
    #[arg(long, value_name = "FILE")]
    pub config: Vec<PathBuf>,
    /// Leave out these files of a folder, an archive or a commit; repeatable
    #[arg(long, value_name = "GLOB")]
    pub exclude: Vec<String>,
    /// Use a key for this run alone, so that this log cannot be linked to your others
    #[arg(long, help_heading = "How to run")]
    pub fresh_key: bool,
    /// How many threads to use [default: one for each core, up to 8]
    #[arg(long, value_name = "N", help_heading = "How to run")]
    pub threads: Option<NonZero<usize>>,
    /// Print no summary and no progress; warnings still come
    #[arg(short, long, help_heading = "How to run")]
    pub quiet: bool,
}
