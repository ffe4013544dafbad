//! `tfredact.toml`.

use crate::support::*;

const OWN_RULE: &str = r#"
[[rule]]
id = "ticket"
kind = "custom"
pattern = '\bKVB-[0-9]+'
examples = ["see «KVB-4711»"]
near_misses = ["the KVB- prefix"]
"#;

#[test]
fn the_users_file_hides_keeps_skips_and_adds_rules() {
    let sandbox = Sandbox::new();
    let file =
        format!("hide = ['bluebird']\nkeep = ['kvarnby.fi']\nskip = ['device']\nstrict = true\n{OWN_RULE}");
    sandbox.write("../home/.config/tfredact/tfredact.toml", file.replace('\n', "\r\n"));
    let output = sandbox.ok("echo 'Bluebird KVB-12 10.1.2.3 db.kvarnby.fi BC:24:11:5E:0A:71' | tfredact");
    assert_hidden(&output, &["bluebird", "KVB-12", "10.1.2.3"]);
    assert_has(&output, &["db.kvarnby.fi BC:24:11:5E:0A:71"]);
    assert_has(&sandbox.ok("tfredact rules list"), &["ticket"]);
    assert_has(&sandbox.run("tfredact rules test").exits(0).err, &["1 of them yours"]);
}

#[test]
fn rules_test_reports_a_rule_that_misses_its_example() {
    let sandbox = Sandbox::new();
    sandbox.write("own.toml", OWN_RULE.replace("«KVB-4711»", "«KVB_4711»"));
    assert_eq!(
        sandbox.run("tfredact rules test --config own.toml").exits(2).out,
        "ticket: example 1 is not found by this rule\n"
    );
}

fn redact_with_rules(rules: &str, input: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("own.toml", rules);
    sandbox.write("a.log", input);
    sandbox.ok("tfredact --config own.toml a.log")
}

#[test]
fn a_rule_passes_over_an_anchor_that_ends_one_of_its_not_anchors() {
    let rule = OWN_RULE.replace(r"'\bKVB", "'KVB") + "anchors = ['kvb-']\nnot_anchors = ['libKVB-']\n";
    let output = redact_with_rules(&format!("skip = ['unknown']\n{rule}"), "LIBKVB-11\nmyKVB-22\n");
    assert_has(&output, &["LIBKVB-11"]);
    assert_hidden(&output, &["KVB-22"]);
}

#[test]
fn a_rule_for_words_finds_each_occurrence_even_in_a_very_long_word() {
    let rule = format!("{OWN_RULE}anchors = ['kvb-']\nscope = 'word'\neffect = 'hide'\n");
    let input = format!("KVB-1 (KVB-2,KVB-3) (KVB-2,KVB-3) \"KVB-4\" {0}KVB-5{0} KVB-6", "/".repeat(600));
    assert_eq!(redact_with_rules(&rule, &input).matches("name-").count(), 8);
}

#[test]
fn a_hundred_rules_may_share_one_anchor() {
    let rule = |number| {
        let ending = "x".repeat(number);
        format!(
            "[[rule]]\nid = 'own-{number}'\nkind = 'custom'\nanchors = ['shelf']\nkey = '^shelf {ending}$'\n"
        )
    };
    let input: String =
        (1..=100).map(|number| format!("shelf_{} = \"kvb{number}q\"\n", "x".repeat(number))).collect();
    assert_hidden(&redact_with_rules(&(1..=100).map(rule).collect::<String>(), &input), &["kvb"]);
}

#[test]
fn a_repositorys_file_may_only_add_hiding() {
    let sandbox = Sandbox::new();
    sandbox.write("tfredact.toml", "hide = ['bluebird']\nkeep = ['88.12.40.7']\nskip = ['secret']\n");
    sandbox.write("sub/a.log", format!("bluebird 88.12.40.7 Bearer {TOKEN}"));
    let ran = sandbox.run("git init -q; cd sub; tfredact a.log").exits(0);
    assert_hidden(&ran.all(), &["bluebird", "88.12.40.7", TOKEN]);
    assert_has(&ran.err, &["are ignored", "--config"]);
    assert_has(&sandbox.ok("tfredact --config tfredact.toml sub/a.log"), &["88.12.40.7", TOKEN]);
}

#[test]
fn a_mistake_gives_the_file_the_line_and_the_cause_and_no_value() {
    let sandbox = Sandbox::new();
    let rule = |pattern: &str| format!("[[rule]]\npattern = '{pattern}'\nid = 'own'\nkind = 'secret'\n");
    for (content, cause) in [
        (format!("\n{TOKEN} = 1"), "unknown field"),
        (format!("\nhide = '{TOKEN}'"), "invalid type"),
        (format!("\nhide = [{TOKEN}]"), "quoted"),
        ("\nhide = ['']".to_owned(), "empty text"),
        (rule(TOKEN).replace("]]\n", "]]\nnot_anchors = ['']\n"), "holds an empty string"),
        (rule(TOKEN).replace("]]\n", "]]\nobject = 'value'\nfields = ['*']\n"), "needs a `key`"),
        (rule(&format!("({TOKEN}")), "unclosed group"),
        (rule(&format!("(?:{TOKEN})?")), "matches the empty string"),
        (rule(&format!("{TOKEN}[^\\s\\S]")), "nothing at all"),
        (rule(&format!("{TOKEN}^x")), "nothing at all"),
    ] {
        sandbox.write("own.toml", content);
        let ran = sandbox.run("tfredact --config own.toml < /dev/null").refuses(cause);
        assert_has(&ran.err, &["own.toml: line 2"]);
        assert_hidden(&ran.err, &[TOKEN]);
    }
}
