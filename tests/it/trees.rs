//! Folders, archives and `--in-place`.

use crate::support::*;

fn with_logs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("logs/a.log", "release mvirtanen-api\n");
    sandbox.write("logs/mvirtanen/run.log", "cd /home/mvirtanen\n");
    sandbox.ok("chmod 600 logs/a.log; chmod 755 logs/mvirtanen/run.log");
    sandbox
}

#[track_caller]
fn assert_redacted(sandbox: &Sandbox, folder: &str) {
    let all = sandbox.ok(&format!(
        "cd {folder}; ls -l a.log user-*/run.log | cut -c1-10; find .; cat a.log user-*/run.log"
    ));
    assert_hidden(&all, &["mvirtanen"]);
    assert_has(&all, &["-rw-------\n-rwxr-xr-x\n", "-api\ncd /home/user-"]);
}

#[test]
fn a_folder_has_one_dictionary_redacted_names_and_its_modes() {
    let sandbox = with_logs();
    sandbox.ok("tfredact logs/ -o safe/; tfredact logs -o safe; tfredact check safe");
    assert_redacted(&sandbox, "safe");
    sandbox.run("tfredact logs").refuses("-o PATH");
    sandbox.run("tfredact logs -o logs/safe").refuses("lies inside it");
}

#[test]
fn archives_convert_into_each_other_with_their_owners_redacted() {
    let sandbox = with_logs();
    sandbox.ok("tar -czf logs.tgz --owner=okoskinen:1000 --group=staff:20 -C logs .; tfredact logs.tgz -o safe.tar.gz");
    let listing = sandbox.ok("tar -tvf safe.tar.gz");
    assert_hidden(&listing, &["mvirtanen", "okoskinen"]);
    assert_has(&listing, &[" user-", "/staff"]);
    sandbox.ok("tfredact check safe.tar.gz; tfredact logs.tgz -o safe.zip; tfredact safe.zip -o unpacked");
    assert_redacted(&sandbox, "unpacked");
}

#[test]
fn an_archive_inside_a_folder_is_redacted_inside() {
    let sandbox = with_logs();
    sandbox.write("logs/inner.zip", zip(&[("mvirtanen.log.gz", &gzip(b"by mvirtanen\n"))]));
    assert_has(
        &sandbox.ok("tfredact logs -o safe; tfredact safe/inner.zip -o inner; gzip -dc inner/user-*.log.gz"),
        &["by user-"],
    );
}

#[test]
fn binaries_and_links_are_left_out_and_named() {
    let sandbox = with_logs();
    sandbox.write("logs/mvirtanen.png", b"\x89PNG");
    sandbox.write("logs/plan", zip(&[("tfplan", b""), ("tfstate", b"")]));
    let ran = sandbox.run("ln -s /home/mvirtanen logs/link; tfredact logs -o safe").exits(0);
    assert_has(&ran.err, &[".png, which is an image", "logs/link, which is a link", "saved Terraform plan"]);
    assert_hidden(&ran.err, &["mvirtanen"]);
    assert_eq!(sandbox.ok("ls safe | wc -l").trim(), "2");
}

#[test]
fn nothing_is_written_through_a_link_or_outside_the_output() {
    let sandbox = with_logs();
    sandbox.write("sly.zip", zip(&[("../escaped.log", b"x"), ("/rooted.log", b"x"), ("sub/a.log", b"x")]));
    sandbox.ok("mkdir safe elsewhere; echo mine > victim; ln -s ../victim safe/escaped.log; ln -s ../elsewhere safe/sub");
    sandbox.run("tfredact sly.zip -o safe").refuses("is a link");
    assert!(!sandbox.path("safe/rooted.log").exists());
    sandbox.ok("rm safe/sub; tfredact sly.zip -o safe");
    sandbox.run("ln -s victim alias; tfredact logs/a.log -o alias").refuses("is a link");
    sandbox.run("tfredact --in-place alias").refuses("is a link");
    assert_eq!(sandbox.ok("cat victim safe/escaped.log safe/rooted.log; ls elsewhere"), "mine\nxx");
    assert!(!sandbox.path("escaped.log").exists());
}

#[test]
fn in_place_keeps_modes_and_renames() {
    let sandbox = with_logs();
    sandbox.ok("tfredact --in-place logs");
    assert_redacted(&sandbox, "logs");
}

#[test]
fn in_place_refuses_configuration_and_state_before_it_touches_anything() {
    for name in
        ["main.tf", "prod.TFVARS", "terraform.tfstate.backup", ".env", "deploy.pem", "terragrunt.hcl", "z.go"]
    {
        let sandbox = with_logs();
        sandbox.write(&format!("logs/{name}"), "x");
        sandbox.run("tfredact --in-place logs").refuses("only copy");
        assert_has(&sandbox.read("logs/a.log"), &["mvirtanen"]);
    }
}

#[test]
fn in_place_fails_if_something_raw_is_left() {
    let sandbox = with_logs();
    sandbox.write("logs/shot.png", b"\x89PNG");
    sandbox.run("tfredact --in-place logs").refuses("1 file could not be redacted");
    assert!(sandbox.path("logs/shot.png").exists());
}
