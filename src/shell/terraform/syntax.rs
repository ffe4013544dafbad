//! Declarations and values, in HCL and in JSON. Each function gives `None` for text that is not valid.

use std::path::Path;

use hcl_edit::structure::Block;
use serde_json::{Value, json};

use crate::shell::config::secrets;

pub const MARKS: [&str; 2] = ["sensitive", "ephemeral"];

/// A string, number or truth value, and its path, such as `database.login`.
pub type Leaf = (String, String);

pub struct Declaration {
    pub name: String,
    pub is_sensitive: bool,
    pub default: Vec<Leaf>,
}

pub fn declarations(text: &str, is_json: bool) -> Option<Vec<Declaration>> {
    if is_json {
        let file: Value = serde_json::from_str(text).ok()?;
        let named = repeated(&file)
            .flat_map(|body| repeated(&body["variable"]))
            .filter_map(Value::as_object)
            .flatten();
        return Some(
            named
                .flat_map(|(name, bodies)| repeated(bodies).map(|body| json_declaration(name, body)))
                .collect(),
        );
    }
    let body = hcl_edit::parser::parse_body(text).ok()?;
    body.get_blocks("variable").map(hcl_declaration).collect()
}

/// In JSON, blocks are one object or a list of them.
fn repeated(blocks: &Value) -> impl Iterator<Item = &Value> {
    blocks.as_array().map_or(std::slice::from_ref(blocks), Vec::as_slice).iter()
}

fn json_declaration(name: &str, body: &Value) -> Declaration {
    Declaration {
        name: name.to_owned(),
        is_sensitive: MARKS.iter().any(|mark| body.get(mark).is_some_and(|value| *value != false)),
        default: json_leaves(name, &body["default"]),
    }
}

fn hcl_declaration(block: &Block) -> Option<Declaration> {
    let name = block.labels.first()?.as_str();
    let attribute = |key: &str| block.body.get_attribute(key).map(|attribute| &attribute.value);
    let default = attribute("default").and_then(|value| values(&format!("{name} ={value}\n"), false));
    Some(Declaration {
        name: name.to_owned(),
        is_sensitive: MARKS
            .iter()
            .filter_map(|mark| attribute(mark))
            .any(|value| value.as_bool() != Some(false)),
        default: default.unwrap_or_default(),
    })
}

/// Of a file of variables.
pub fn values(text: &str, is_json: bool) -> Option<Vec<Leaf>> {
    let name = if is_json { "values.tfvars.json" } else { "values.tfvars" };
    secrets::variables(Path::new(name), text).ok()?
}

pub fn json_leaves(name: &str, value: &Value) -> Vec<Leaf> {
    values(&json!({name: value}).to_string(), true).unwrap_or_default()
}

/// Of `-var` or `TF_VAR_`, whose text is a string or an expression, as the variable's type has it.
pub fn assigned(name: &str, text: &str) -> Vec<Leaf> {
    let is_expression = text.trim_start().starts_with(['[', '{', '"']);
    let parts = is_expression.then(|| values(&format!("{name} = {text}\n"), false)).flatten();
    parts.into_iter().flatten().chain([(name.to_owned(), text.to_owned())]).collect()
}

/// What can be made out in a file of variables that is not valid. Terraform will quote the faulty line.
pub fn salvaged(text: &str) -> Vec<Leaf> {
    let salvage = |line: &str| {
        values(line, false).or_else(|| {
            let (name, value) = line.split_once(['=', ':'])?;
            let bare = |text: &str| text.trim_matches([' ', '\t', '"', '\'', ',', '{', '[']).to_owned();
            Some(vec![(bare(name), bare(value))])
        })
    };
    text.lines().filter_map(salvage).flatten().collect()
}
