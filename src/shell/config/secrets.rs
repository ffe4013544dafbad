//! The files of `--secrets-from`: tfvars, in HCL or JSON, `.env`, and state.

use std::path::Path;

use hcl::eval::{Context, Evaluate};
use serde_json::Value;

use crate::engine::line_at;
use crate::shell::error::Cause;

const ADVICE: &str = "--secrets-from reads *.tfvars, JSON (variables, state or `show -json`) and .env files.";
/// A state file, or what `show -json` prints, has a key of each list. Either alone may be a variable.
const STATE_KEYS: [&[&str]; 2] =
    [&["lineage", "format_version"], &["serial", "outputs", "resources", "values", "planned_values"]];
/// Stands in for `$` while a `.env` is parsed; it is a character for private use.
const DOLLAR: &str = "\u{f024}";

/// Each variable's name and value. State has no such list: there, marks say what is secret.
pub fn variables(path: &Path, text: &str) -> Result<Option<Vec<(String, String)>>, Cause> {
    let name = path.to_string_lossy().to_lowercase();
    let is_json = text.trim_start().starts_with('{');
    let tree = if is_json {
        serde_json::from_str(text).map_err(|error| mistake(error.line(), "this is not valid JSON"))?
    } else if name.contains(".tfvars") || name.ends_with(".hcl") {
        tfvars(text).map_err(|error| match error {
            hcl::Error::Parse(error) => mistake(error.location().line(), "this is not valid HCL"),
            _ => mistake(1, "this is not a list of variables"),
        })?
    } else {
        dotenv(text)?
    };
    let has_one = |keys: &&[&str]| keys.iter().any(|key| tree.get(key).is_some());
    if is_json && !name.contains(".tfvars") && STATE_KEYS.iter().all(has_one) {
        return match tree.get("encrypted_data") {
            Some(_) => Err(mistake(1, "this state is encrypted; name the output of `tofu show -json`")),
            None => Ok(None),
        };
    }
    let mut variables = Vec::new();
    flatten("", &tree, &mut variables);
    Ok(Some(variables))
}

fn mistake(line: usize, cause: &str) -> Cause {
    Cause::Mistake { line, cause: cause.to_owned(), advice: ADVICE }
}

/// Each value as Terraform reads it, so `$${` in a heredoc is `${`.
fn tfvars(text: &str) -> hcl::Result<Value> {
    let mut body = hcl::parse(text)?;
    // What refers to a variable or calls a function, as Terragrunt's files may, stays as it is written.
    let _ = body.evaluate_in_place(&Context::new());
    hcl::from_body(body)
}

/// Some programs expand `$NAME` in a value and some do not, so both readings count.
fn dotenv(text: &str) -> Result<Value, Cause> {
    let (mut variables, literal) = (serde_json::Map::new(), text.replace('$', DOLLAR));
    for variable in
        dotenvy::from_read_iter(literal.as_bytes()).chain(dotenvy::from_read_iter(text.as_bytes()))
    {
        let (name, value) = variable.map_err(|error| {
            let offset = match error {
                dotenvy::Error::LineParse(line, _) => literal.find(line.trim_end()),
                _ => None,
            };
            let line = line_at(&literal, offset.unwrap_or(0));
            mistake(
                line,
                "this is not NAME=value; put a value that has spaces or quotes between single quotes",
            )
        })?;
        if let Value::Array(readings) = variables.entry(name).or_insert_with(|| Value::Array(Vec::new())) {
            let value = Value::from(value.replace(DOLLAR, "$"));
            let is_cut_short = readings
                .last()
                .and_then(Value::as_str)
                .zip(value.as_str())
                .is_some_and(|(literal, value)| literal.starts_with(value));
            readings.extend((!is_cut_short).then_some(value));
        }
    }
    Ok(Value::Object(variables))
}

fn flatten(name: &str, value: &Value, variables: &mut Vec<(String, String)>) {
    match value {
        Value::Null => {}
        Value::Array(items) => items.iter().for_each(|item| flatten(name, item, variables)),
        Value::Object(fields) => {
            let joined = |key: &str| if name.is_empty() { key.to_owned() } else { format!("{name}.{key}") };
            fields.iter().for_each(|(key, field)| flatten(&joined(key), field, variables));
        }
        // A value that is itself JSON is printed in many layouts; its strings stay the same.
        Value::String(text) => match serde_json::from_str(text) {
            Ok(inner @ (Value::Object(_) | Value::Array(_))) => flatten(name, &inner, variables),
            _ => variables.push((name.to_owned(), text.clone())),
        },
        Value::Bool(_) | Value::Number(_) => variables.push((name.to_owned(), value.to_string())),
    }
}
