//! Shuffling records changes nothing that is learned.

use proptest::prelude::*;
use proptest::sample::subsequence;

use super::{redact, seeded};

/// They make rival claims to a few values: as secrets and as names, plainly and encoded.
const RECORDS: [&str; 16] = [
    "password=mvirtanen:Hq4vNx7Tb2Wd",
    "password=bXZpcnRhbmVuOkhxNHZOeDdUYjJXZA==",
    "Authorization: Basic bXZpcnRhbmVuOkhxNHZOeDdUYjJXZA==",
    "got Hq4vNx7Tb2Wd",
    "tf_req_id=3f6c1b7e-52d0-94aa-07c8-e1b94d26f053",
    "client_secret=3f6c1b7e-52d0-94aa-07c8-e1b94d26f053",
    "saw 3f6c1b7e-52d0-94aa-07c8-e1b94d26f053",
    "reading /home/mvirtanen/.kube/config",
    "mail for mvirtanen@kvarnby.se",
    "cloning git@github.com:kvarnby/silver-heron.git",
    "namespace = \"silver-heron\"",
    "token = \"silver-heron\"",
    "waiting for silver_heron and SilverHeron",
    "Installing kvarnby/quotes v1.2.0",
    "dial tcp db.kvarnby.se:5432",
    "Kvarnby asked MVirtanen",
];

/// The redacted records, sorted.
fn redacted(records: &[&str]) -> Vec<String> {
    let output = String::from_utf8(redact(records.join("\n\n").as_bytes())).unwrap();
    let mut records: Vec<String> = output.split("\n\n").map(str::to_owned).collect();
    records.sort();
    records
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn each_record_comes_out_the_same_in_any_order(
        (records, shuffled) in subsequence(&RECORDS[..], 2..12)
            .prop_flat_map(|records| (Just(records.clone()), Just(records).prop_shuffle()))
    ) {
        prop_assert_eq!(redacted(&records), redacted(&shuffled));
    }
}

#[test]
fn the_half_of_a_password_is_known_before_and_after_its_encoding() {
    for order in [[0, 1, 3], [1, 0, 3], [3, 1, 0]] {
        assert!(redacted(&order.map(|number| RECORDS[number]))[0].starts_with("got secret-"));
    }
}
