//! `tfredact reveal`.

use crate::support::*;

#[test]
fn names_come_back_and_secrets_do_not() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "debug.log",
        "arn:aws:iam::418027365590:role/Deployer db1.eu.tarvolo.fi 88.12.40.7 Bearer Vb7wq2Lr9Tz4",
    );
    let reply = "name-71e99c0d cannot reach host-70a8a540 (host-70a8a540.domain-d22e13c1.example, in domain-d22e13c1.example) \
        from net-d4769657 with secret-caefa331, nor user-0a1b2c3d.";
    sandbox.write("reply.txt", reply);
    let ran = sandbox.run("tfredact reveal --from debug.log reply.txt").exits(0);
    let expected = "Deployer cannot reach db1.eu.tarvolo.fi (db1.eu.tarvolo.fi, in tarvolo.fi) \
        from 88.12.40.0/24 with secret-caefa331, nor user-0a1b2c3d.";
    assert_eq!(ran.out, expected);
    assert_has(&ran.err, &["1 secret left hidden", "1 pseudonym not in the original", "another key"]);
}

#[test]
fn a_random_password_after_a_login_is_not_revealed_as_one() {
    let sandbox = Sandbox::new();
    sandbox.write("debug.log", "stats auth admin:q7Zt2LmX9vRb4Kc8\n");
    assert_hidden(
        &sandbox.ok("tfredact debug.log | tfredact reveal --from debug.log"),
        &["q7Zt2LmX9vRb4Kc8"],
    );
}

#[test]
fn a_secret_inside_a_longer_name_stays_hidden() {
    let sandbox = Sandbox::new();
    sandbox.write("debug.log", format!("Bearer {TOKEN} https://{TOKEN}.hooks.kvarnby.fi/"));
    assert_hidden(&sandbox.ok("tfredact debug.log | tfredact reveal --from debug.log"), &[TOKEN]);
}
