//! `--review`.

use crate::support::*;

const SUSPICIOUS: &str = "handshake q7Zt2LmX9vRb4Kc8Nw3Y\nworkspace = \"tuulikello\"\nin /home/mvirtanen/koivikko/main.tf\n\
    sha256:7c1f0e92b4d86a35c09e17f2a8b3d46e h1:u8Jq2mZxT4vLk9Rb7NwYc3Hs6Df1Ge5P=\n\
    </pre><script>document.title='ran'</script> 88.12.40.7\n";

fn reviewed() -> (Sandbox, Ran) {
    let sandbox = Sandbox::new();
    sandbox.write("debug.log", format!("{SAMPLE}{SUSPICIOUS}"));
    let ran = sandbox.run("tfredact --skip unknown debug.log -o safe.log --review review.html").exits(0);
    (sandbox, ran)
}

#[test]
fn the_page_is_private_ranks_suspects_and_holds_no_hidden_value() {
    let (sandbox, ran) = reviewed();
    let page = sandbox.read("review.html");
    assert_hidden(&page, &SAMPLE_VALUES);
    assert_has(&page, &["Not for sharing", "ip-8ddf0ff4.net-d4769657", "password-key"]);
    let flags: Vec<_> =
        page.split("class=\"flag\">--hide ").skip(1).filter_map(|rest| rest.split('<').next()).collect();
    assert_eq!(flags, ["q7Zt2LmX9vRb4Kc8Nw3Y", "koivikko", "tuulikello"]);
    assert_has(&ran.err, &["3 suspects"]);
    assert_has(&sandbox.ok("ls -l review.html"), &["-rw-------"]);
}

#[test]
fn ids_under_an_unknown_key_do_not_drown_the_suspects() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "debug.log",
        (10..50).map(|n| format!("x-edge-ticket: q7Zt2L{n}X9vRb/4Kc8Nw3Yh6Ds{n}\n")).collect::<String>(),
    );
    assert_has(&sandbox.run("tfredact debug.log -o safe.log --review review.html").err, &["no suspects"]);
}

#[test]
fn the_page_replaces_no_input_and_stays_out_of_what_is_shared() {
    let sandbox = Sandbox::with_sample();
    sandbox.run("tfredact debug.log --review debug.log").refuses("is also the input");
    sandbox.run("tfredact debug.log -o safe/ --review safe/review.html").refuses("not for sharing");
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_the_log_stays_text_and_the_filter_works_from_the_keyboard() {
    let (sandbox, _) = reviewed();
    let user = "<script>document.body.dispatchEvent(new KeyboardEvent('keydown', {key: '/', bubbles: true}));\
        document.activeElement.value = 'ARN-ACCOUNT'; document.activeElement.dispatchEvent(new Event('input'))</script></body>";
    sandbox.write("driven.html", sandbox.read("review.html").replace("</body>", user));
    let flags = "--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update --disable-sync";
    let dom = sandbox.ok(&format!(
        "chromium {flags} $([ $(id -u) = 0 ] && echo --no-sandbox) --dump-dom file://$PWD/driven.html"
    ));
    assert_has(
        &dom,
        &["<title>tfredact review: not for sharing</title>", "&lt;script&gt;document.title", ">1 of "],
    );
}
