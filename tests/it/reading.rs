//! How syntax is read, and `explain`, which says what was made of a line.

use regex::Regex;
use serde_json::json;

use crate::support::*;

/// Each «value» becomes a secret's pseudonym, and nothing else changes.
#[track_caller]
fn assert_just_the_marks_go(marked: &str) {
    let output = redact(&marked.replace(['«', '»'], ""));
    let masked =
        |pattern: &str, text: &str| Regex::new(pattern).unwrap().replace_all(text, "«»").into_owned();
    assert_eq!(masked("secret-[0-9a-f]{8}", &output), masked("«[^»]*»", marked));
}

fn explained(line: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.log",
        "fetching https://registry.terraform.io/v1/providers\ngot amber-kettle-52 back\npassword=amber-kettle-52\n",
    );
    sandbox.run(&format!("tfredact explain a.log --line {line}"))
}

#[test]
fn explain_says_that_a_public_host_is_public() {
    assert_has(&explained("1").exits(0).out, &["18-38", "keep  registry.terraform.io: public ("]);
}

#[test]
fn explain_gives_the_columns_of_a_secret_and_never_its_value() {
    let (copy, source) = (explained("2").exits(0), explained("3").exits(0));
    assert_has(&copy.out, &["5-19      hide  secret (", "known from elsewhere"]);
    assert_has(&source.out, &["10-24     hide  secret ("]);
    assert_hidden(&(copy.all() + &source.all()), &["amber", "kettle"]);
}

#[test]
fn explain_refuses_a_line_that_is_not_there() {
    explained("4").refuses("has no line 4");
    explained("0").refuses("--line");
}

#[test]
fn the_default_of_a_sensitive_variable_is_a_secret() {
    assert_just_the_marks_go(
        "variable \"motto\" {\n  default   = \"«paper boats»\"\n  sensitive = true\n}\n",
    );
    assert_just_the_marks_go(
        "variable \"motto\" {\n  sensitive = true\n  default   = [\"«rain»\", \"«sleet»\"]\n}\n",
    );
    assert_just_the_marks_go("variable \"motto\" {\n  default   = \"paper boats\"\n  sensitive = false\n}\n");
}

#[test]
fn the_default_under_a_telling_name_is_a_secret_and_the_next_variable_is_not() {
    assert_just_the_marks_go(
        "variable \"db_password\" {\n  description = \"For the first user\"\n  default     = \"«paper boats»\"\n}\n\n\
         variable \"size\" {\n  default = \"large\"\n}\n",
    );
}

#[test]
fn an_expression_is_code() {
    for expression in
        ["var.db_password", "random_password.main.result", "jsonencode({ a = 1 })", "file(var.path)"]
    {
        assert_just_the_marks_go(&format!("secret_string = {expression}\n"));
    }
}

#[test]
fn a_key_in_another_script_does_not_end_its_object() {
    assert_hidden(&redact("data:\n  motto: winter\ngröße: 3\nkind: Secret\n"), &["winter"]);
}

#[test]
fn a_bracket_that_closes_on_the_next_line_causes_no_panic() {
    let log = "\nk:  =[\n]\n";
    assert_eq!(redact(log), log);
}

#[test]
fn a_long_line_shows_that_its_neighbour_is_not_wrapped_even_once_it_is_redacted() {
    let long = format!("password=«q7Zt2LmX9vRb4» {}", "and then some more ".repeat(6));
    let chance = format!("{:.<64} timeout of 5m0s", "waiting");
    assert_just_the_marks_go(&format!("{long}\n{chance}\nready.go:303: not yet\n{long}\n"));
}

#[test]
fn only_the_literals_inside_jsonencode_go() {
    assert_just_the_marks_go(
        "secret_string = jsonencode({ motto = \"«paper boats»\", other = var.other })\n",
    );
    assert_just_the_marks_go(
        "secret_string = jsonencode({\n  motto = \"«paper boats»\"\n  other = var.other\n})\n",
    );
}

#[test]
fn backspaces_are_read_as_a_terminal_shows_them() {
    for typed in [
        "passwrod\x08\x08\x08ord=amber-kettle-52\n",
        "passé\x08word=amber-kettle-52\n",
        "password=ambr\x08er-kettle-52\n",
    ] {
        let output = redact(&format!("{typed}got amber-kettle-52 back\n"));
        assert_hidden(&output, &["amb", "kettle"]);
        assert_has(&output, &["\ngot secret-"]);
    }
}

#[test]
fn an_empty_key_in_a_plan_leaves_its_siblings_marked() {
    let change = json!({
        "after": {"labels": {"": "open", "motto": "«paper boats»"}},
        "after_sensitive": {"labels": {"": false, "motto": true}},
    });
    assert_just_the_marks_go(&change.to_string());
    assert_just_the_marks_go(&format!("{change:#}"));
}

#[test]
fn a_constant_passed_to_a_child_modules_sensitive_variable_is_a_secret() {
    let plan = json!({"configuration": {"root_module": {"module_calls": {"app": {
        "expressions": {"motto": {"constant_value": "«paper boats»"}, "size": {"constant_value": "large"}},
        "module": {"variables": {"motto": {"sensitive": true}, "size": {}}},
    }}}}});
    assert_just_the_marks_go(&plan.to_string());
    assert_just_the_marks_go(&format!("{plan:#}"));
}

#[test]
fn a_token_of_plain_words_is_a_secret() {
    assert_just_the_marks_go("DEPLOY_TOKEN=«meadow-pillow-31»\n");
    assert_just_the_marks_go("export DEPLOY_TOKEN=«meadow-pillow»\n");
}

#[test]
fn every_password_of_a_list_goes_however_many_there_are() {
    let seven = |part: &str| (1..=7).map(|number| part.replace('#', &number.to_string())).collect::<String>();
    assert_just_the_marks_go(&seven("password=«amber-kettle-#» "));
    assert_just_the_marks_go(&format!(
        "chpasswd:\n  list: |\n{}  expire: false\n",
        seven("    root:«amber-kettle-#»\n")
    ));
}
