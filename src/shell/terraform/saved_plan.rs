//! The values in a saved plan, which only Terraform itself can read.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::syntax::{Leaf, json_leaves};
use crate::shell::config::KEY_VARIABLE;

#[derive(Deserialize)]
struct ShownPlan {
    #[serde(default)]
    variables: Map<String, Value>,
}

pub fn values(program: &OsStr, folder: &Path, plan: &Path) -> Option<Vec<Leaf>> {
    let mut command = Command::new(program);
    command.args((folder != "").then(|| [OsStr::new("-chdir="), folder.as_os_str()].join(OsStr::new(""))));
    command.args(["show", "-json"]).arg(plan).stdin(Stdio::null()).stderr(Stdio::null());
    // It must not write a raw log.
    command.env_remove("TF_LOG_PATH").env_remove(KEY_VARIABLE);
    let shown: ShownPlan = serde_json::from_slice(&command.output().ok()?.stdout).ok()?;
    Some(shown.variables.iter().flat_map(|(name, variable)| json_leaves(name, &variable["value"])).collect())
}
