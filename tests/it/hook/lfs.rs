//! Files under Git LFS.

use super::*;

const TRACK: &str = "git lfs track '*.log'; git add .gitattributes";

#[test]
#[ignore = "needs Git LFS"]
fn the_file_is_checked_and_fixed_and_only_its_redaction_is_uploaded() {
    // Git LFS cannot add its own pre-push hook after ours.
    for order in
        ["tfredact hook uninstall; git lfs install; tfredact hook install", "git lfs install || true"]
    {
        let sandbox = with_remote(ORDINARY, "");
        sandbox.ok(&format!("git config lfs.url file://$(realpath ../remote); {order}; {TRACK}"));
        assert_blocked(&sandbox, "git add debug.log; git commit -m raw");
        let report = assert_blocked(&sandbox, "git commit --no-verify -m raw; git push");
        sandbox.ok(&format!("{}; tfredact hook run --fix; git commit -m again; git push", advised(&report)));
        sandbox.ok("git lfs fsck --pointers");
        assert_eq!(
            sandbox.ok("find ../remote/lfs/objects -type f -exec cat {} +"),
            redact(SAMPLE),
            "{order}"
        );
    }
}

#[test]
fn a_log_that_was_not_fetched_is_not_taken_for_clean() {
    let sandbox = repository("");
    let pointer =
        format!("version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 9\n", "4e".repeat(32));
    sandbox.write("film.mp4", &pointer);
    sandbox.ok("git add film.mp4; git commit -m film");
    sandbox.write("debug.log", &pointer);
    assert_has(&sandbox.run("git add .; git commit -m log").exits(1).err, &["has not been fetched"]);
}
