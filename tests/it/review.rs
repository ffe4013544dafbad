//! `--review`: what the page holds. `web/tests/` has what it does in a browser.

use serde_json::Value;

use crate::support::*;

/// The page, and the report in it.
fn review(sandbox: &Sandbox) -> (String, Value) {
    let page = sandbox.read("review.html");
    let report = page.split("id=\"report\">").nth(1).and_then(|rest| rest.split("</script>").next());
    let report = serde_json::from_str(report.unwrap()).unwrap();
    (page, report)
}

fn reviewed(log: &str, options: &str) -> (String, Value) {
    let sandbox = Sandbox::new();
    sandbox.write("debug.log", log);
    sandbox.ok(&format!("tfredact debug.log -o safe.log --review review.html {options}"));
    assert_has(&sandbox.ok("ls -l review.html"), &["-rw-------"]);
    review(&sandbox)
}

fn listed<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list["entries"].as_array().unwrap().iter().filter_map(|entry| entry[field].as_str()).collect()
}

#[test]
fn the_page_names_the_unknown_words_and_no_sure_or_opaque_value() {
    let log = format!("{SAMPLE}handshake q7Zt2LmX9vRb4Kc8Nw3Y with tuulikello\nRouta was here\n");
    let (page, report) = reviewed(&log, "");
    assert_hidden(&page, &SAMPLE_VALUES);
    assert_hidden(&page, &["q7Zt2LmX9vRb4Kc8Nw3Y"]);
    assert_has(&page, &["Not for sharing", "ip-8ddf0ff4.net-d4769657", "opaque-"]);
    assert_eq!(listed(&report["hidden"]["words"], "word"), ["tuulikello"]);
    assert!(listed(&report["hidden"]["words"], "why").iter().all(|why| why.contains(' ')));
}

#[test]
fn every_word_is_listed_and_what_finds_no_room_is_counted() {
    let letter = |number: usize| char::from(b"bdgklmnprstv"[number % 12]);
    let line = |n: usize| {
        let (word, address) = (format!("tuuli{}a{}o", letter(n), letter(n / 12)), (n / 200, n % 200 + 1));
        format!("waiting for {word} at 88.12.{}.{}:443\n", address.0, address.1)
    };
    let (_, report) = reviewed(&(0..1200).map(line).collect::<String>(), "");
    assert_eq!(listed(&report["hidden"]["words"], "word").len(), 144);
    let addresses = &report["hidden"]["kinds"][0]["list"];
    assert_eq!((listed(addresses, "text").len(), &addresses["unlisted"]), (1000, &200.into()));
}

#[test]
fn public_words_that_could_be_names_are_left_to_judge_unless_they_were_kept() {
    let log = "Frank rolled it back\ncannot unmarshal the kubeconfig in the garden\n";
    assert_eq!(listed(&reviewed(log, "").1["left"], "text"), ["Frank"]);
    assert_eq!(listed(&reviewed(log, "--keep frank").1["left"], "text"), [""; 0]);
}

#[test]
fn with_the_net_off_the_page_warns_and_lists_what_the_net_would_take() {
    let (_, report) = reviewed("waiting for tuulikello\n", "--skip unknown");
    assert_eq!(listed(&report["left"], "text"), ["tuulikello"]);
    assert_has(&report["warnings"].to_string(), &["unknown", "skipped"]);
}

#[test]
fn an_excerpt_cuts_no_character() {
    let (_, report) = reviewed(&format!("{0} tuulikello {0}\n", "→".repeat(100)), "");
    let excerpt = report["hidden"]["words"]["entries"][0]["excerpt"].to_string();
    assert_has(&excerpt, &["…→", "→…"]);
    assert!(!excerpt.contains(char::REPLACEMENT_CHARACTER), "{excerpt}");
}

#[test]
fn what_a_live_log_showed_before_it_was_learned_stays_off_the_page() {
    let sandbox = Sandbox::new();
    let mut running = sandbox.start("tfredact --live --review review.html");
    running.send("ask mvirtanen or heron about green!table!lamp now\n");
    running.wait_for("heron about green!table!lamp");
    running.send("in /home/mvirtanen/a and /home/heron/b\npassword = \"green!table!lamp\"\n");
    assert_eq!(running.finish().0, Some(0));
    let (page, report) = review(&sandbox);
    assert_hidden(&page, &["mvirtanen", "heron", "green!table!lamp"]);
    assert_eq!((&report["isLate"], &report["exposed"]), (&true.into(), &2.into()));
}

#[test]
fn the_page_replaces_no_input_and_stays_out_of_what_is_shared() {
    let sandbox = Sandbox::with_sample();
    sandbox.run("tfredact debug.log --review debug.log").refuses("is also the input");
    sandbox.run("tfredact debug.log -o safe/ --review safe/review.html").refuses("not for sharing");
}
