//! `--valid`: stand-ins that programs accept.

use std::net::IpAddr;

use ipnet::IpNet;
use regex::Regex;

use crate::support::*;

const LOG: &str = "\
arn:aws:iam::418027365590:role/KvarnbyDeployer of oona@kvarnby.fi on db1.eu.kvarnby.fi
{\"account_id\":418027365590,\"tenant_id\":\"7d3f1c52-9b0e-4a77-8c21-5e6f0a9d4b13\"}
link/ether BC:24:11:5E:0A:71 inet 88.12.40.7/22 route 88.12.40.0/22 via 2a02:6b8:c03:500::1f
module.Kvarnby_web and module.kvarnby_db
";

fn valid(text: &str) -> String {
    String::from_utf8(builder().valid(true).build().unwrap().redact(text.as_bytes()).unwrap()).unwrap()
}

#[test]
fn each_stand_in_has_the_type_of_its_value() {
    let output = valid(LOG);
    assert_hidden(
        &output,
        &["418027365590", "kvarnby", "oona", "7d3f1c52", "5E:0A:71", "88.12.40", "2a02:6b8"],
    );
    let forms = [
        r"iam::000000\d{6}:role/[a-z0-9]+ of [a-z0-9]+@[a-z0-9-]+\.example on ([a-z0-9-]+\.){3}example\n",
        r#""account_id":"000000\d{6}","tenant_id":"00000000-0000-4000-8000-[0-9a-f]{12}""#,
        r"ether ae:00:00(:[0-9a-f]{2}){3} inet 2[45]\d(\.\d+){3}/22 route 2[45]\d(\.\d+){2}\.0/22 via 3fff:",
    ];
    forms.iter().for_each(|form| assert!(Regex::new(form).unwrap().is_match(&output), "{form}\n{output}"));
    let names =
        Regex::new(r"module\.([a-z0-9]+)_web and module\.([a-z0-9]+)_db").unwrap().captures(&output).unwrap();
    assert_eq!(names[1], names[2]);
}

#[test]
fn what_contained_or_overlapped_still_does() {
    let real = "88.12.0.0/16 88.12.40.0/22 88.12.41.64/26 88.12.44.0/22 88.12.41.77/32 91.7.3.0/24 \
        2a02:6b8::/32 2a02:6b8:c03::/48 2a02:6b8:c03:500::/64 2a02:6b8:c04::/48";
    let networks = |text: &str| text.split(' ').map(|it| it.parse().unwrap()).collect::<Vec<IpNet>>();
    let pairs: Vec<_> = networks(real).into_iter().zip(networks(&valid(real))).collect();
    for (outer, stand_in) in &pairs {
        assert_eq!((stand_in.trunc(), stand_in.prefix_len()), (*stand_in, outer.prefix_len()));
        assert!(networks("240.0.0.0/4 3fff::/20").iter().any(|range| range.contains(stand_in)));
        pairs.iter().for_each(|(inner, other)| assert_eq!(outer.contains(inner), stand_in.contains(other)));
    }
    let wide = networks(&valid("88.16.0.0/12 0.0.0.0/0"));
    assert_eq!((wide[0].trunc(), wide[0].prefix_len(), wide[1].prefix_len()), (wide[0], 12, 0));
}

#[test]
fn networks_that_collide_get_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "many.log",
        (0..1000).map(|n| format!("from {}.{}.3.4\n", 80 + n / 250, n % 250)).collect::<String>(),
    );
    sandbox.write("few.log", LOG);
    assert_has(&sandbox.run("tfredact --valid many.log").exits(0).err, &["stand-ins that overlap"]);
    assert!(!sandbox.run("tfredact --valid few.log").exits(0).err.contains("overlap"));
}

#[test]
fn check_and_the_hook_pass_the_stand_ins_with_no_option() {
    let sandbox = Sandbox::new();
    sandbox.write("safe.log", valid(LOG) + &valid(SAMPLE));
    sandbox.ok("tfredact check safe.log; git init -q; tfredact hook install; git add .; git commit -m log");
}

#[test]
fn a_value_that_only_resembles_a_stand_in_is_hidden() {
    let text = "tenant_id=7d3f1c52-9b0e-4a77-8c21-000000914263 from 2a02:6b8:3fff:500::1f";
    assert_hidden(&redact(text), &["7d3f1c52", "000000914263", "2a02:6b8", "3fff:500"]);
}

#[test]
fn reveal_restores_them_with_no_option() {
    let sandbox = Sandbox::new();
    sandbox.write("a.log", LOG);
    let revealed = sandbox.ok("tfredact --valid a.log | tfredact reveal --from a.log");
    assert_eq!(revealed.replace("\"418027365590\"", "418027365590"), LOG);
}

#[test]
fn reveal_restores_a_subnet_that_the_reply_has_made_up() {
    let sandbox = Sandbox::new();
    sandbox.write("a.log", "cidr 88.12.40.0/22\n");
    let stand_in: IpNet = sandbox.ok("tfredact --valid a.log")["cidr ".len()..].trim().parse().unwrap();
    let suggested = stand_in.subnets(26).unwrap().nth(5).unwrap();
    let revealed: IpNet =
        sandbox.ok(&format!("printf {suggested} | tfredact reveal --from a.log")).parse().unwrap();
    assert_eq!(IpNet::new(revealed.addr(), 22).unwrap().network(), IpAddr::from([88, 12, 40, 0]));
    assert_eq!((revealed.trunc(), revealed.prefix_len()), (revealed, 26));
}

#[test]
fn reveal_picks_the_spelling_that_gives_an_identifier_of_the_original() {
    let sandbox = Sandbox::new();
    let log = "Kvarnby runs kvarnby_prod and KVARNBY_URL\nask Oona Vaskainen at oona.vaskainen@tarvolo.fi\n";
    sandbox.write("a.log", log);
    for option in ["", "--valid"] {
        assert_eq!(sandbox.ok(&format!("tfredact {option} a.log | tfredact reveal --from a.log")), log);
    }
}
