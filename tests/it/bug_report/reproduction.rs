//! A maintainer who has nothing but the report meets the same error, in real OpenTofu.

use std::collections::BTreeSet;

use super::everything;
use crate::support::*;

const NAMES: [&str; 7] =
    ["kvarnby", "tarvolo", "ovaskainen", "88.12.4", "731905284617", "Routa", "silver-wren"];
const MAIN: &str = r#"# Kvarnby's production. Ask ovaskainen@kvarnby.fi.
variable "customers" {
  type = map(string)
}

variable "database" {
  type      = object({ phrase = string, port = number })
  sensitive = true
}

locals {
  kvarnby_prod = "88.12.40.0/22" # all of it
  account      = 731905284617    # for audits
  note         = <<-KVARNBY
    Run by Kvarnby for %{for name, range in var.customers}${name} (${range}) %{endfor}
    at db1.kvarnby.fi
  KVARNBY
}

module "kvarnby_network" {
  source    = "../../modules/kvarnby-network"
  customers = var.customers
}

output "first" {
  value = [module.kvarnby_network.ranges["tarvolo"], var.customers["silver-wren"], local.note]
}
"#;
const MODULE: &str = r#"variable "customers" {}

resource "terraform_data" "kvarnby" {
  for_each = var.customers
  input = [
    jsondecode(file("${path.module}/policies/${each.key}.json")).tarvolo_role,
    templatefile("${path.module}/kvarnby.sh", { tarvolo_range = each.value }),
  ]
}

output "ranges" {
  value = { for key, it in terraform_data.kvarnby : key => it.input }
}
"#;
const VALUES: &str = r#"customers = {
  tarvolo       = "88.12.41.0/26"
  "silver-wren" = "88.12.48.0/26"
}
"#;
const POLICY: &str = r#"{"tarvolo_role": "arn:aws:iam::731905284617:role/kvarnby-reader"}"#;

/// Files the report, and follows its README as a maintainer would. Gives the project.
#[track_caller]
fn reproduces(fault: &str, error: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("envs/prod/main.tf", MAIN);
    sandbox.write("envs/prod/fault.tf", fault);
    sandbox.write("envs/kvarnby.tfvars", VALUES);
    sandbox.write("modules/kvarnby-network/kvarnby.tf", MODULE);
    sandbox.write("modules/kvarnby-network/kvarnby.sh", "echo ${tarvolo_range} > /etc/kvarnby.conf\n");
    for customer in ["tarvolo", "silver-wren"] {
        sandbox.write(&format!("modules/kvarnby-network/policies/{customer}.json"), POLICY);
    }
    let checks = "for step in 'init -backend=false' validate 'fmt -check -recursive ../..'; \
        do tofu -chdir=envs/prod $step > /dev/null; echo $?; done";
    sandbox.run("tofu fmt -recursive . envs/kvarnby.tfvars");
    let before = sandbox.run(checks).out;
    let plan = "tofu -chdir=envs/prod plan -no-color -input=false -var-file=../kvarnby.tfvars \
        -var 'database={phrase=\"Routa&Halla\", port=6432}'";
    sandbox.run(&format!("tfredact bug-report -o report -- {plan}")).exits(1);
    assert_hidden(&everything(&sandbox), &NAMES);
    sandbox.ok("tfredact check report");

    let (maintainer, readme) = (Sandbox::new(), sandbox.read("report/README.md"));
    maintainer.ok(&format!("cp -r {}/. .", sandbox.path("report/config").display()));
    assert_eq!(maintainer.run(checks).out, before);
    let errors = maintainer.run(readme.lines().find(|line| line.starts_with("tofu ")).unwrap()).exits(1).err;
    // A cycle is printed from any of its members, so the order of the words does not count.
    let headlines = |text: &str| -> BTreeSet<String> {
        let lines = text.lines().filter(|line| line.starts_with("Error"));
        lines.flat_map(|line| line.split([' ', ','])).map(str::to_owned).collect()
    };
    assert_eq!(headlines(&errors), headlines(&readme));
    assert_has(&errors, &[error]);
    sandbox.write("../reply.txt", errors);
    sandbox
}

#[test]
#[ignore = "needs OpenTofu"]
fn a_subnet_outside_its_network() {
    let fault = r#"resource "terraform_data" "kvarnby_subnet" {
  for_each = var.customers
  lifecycle {
    precondition {
      condition     = cidrcontains(local.kvarnby_prod, each.value)
      error_message = "${each.key} has ${each.value}, outside ${local.kvarnby_prod}."
    }
  }
}
"#;
    let revealed =
        reproduces(fault, "Resource precondition failed").ok("tfredact reveal --from envs ../reply.txt");
    assert_has(&revealed, &["\"kvarnby_subnet\"", "silver-wren has 88.12.48.0/26, outside 88.12.40.0/22."]);
}

#[test]
#[ignore = "needs OpenTofu"]
fn a_key_that_is_missing() {
    reproduces("output \"a\" {\n  value = var.customers[\"ovaskainen\"]\n}\n", "Invalid index");
}

#[test]
#[ignore = "needs OpenTofu"]
fn a_cycle() {
    reproduces("locals {\n  kvarnby_a = local.tarvolo_b\n  tarvolo_b = local.kvarnby_a\n}\n", "Cycle");
}

#[test]
#[ignore = "needs OpenTofu"]
fn a_sensitive_output() {
    reproduces(
        "output \"a\" {\n  value = var.database.port + local.account\n}\n",
        "refers to sensitive values",
    );
}

#[test]
#[ignore = "needs OpenTofu"]
fn a_network_that_is_too_small() {
    reproduces(
        "output \"a\" {\n  value = cidrsubnet(local.kvarnby_prod, 2, 7)\n}\n",
        "prefix extension of 2",
    );
}

#[test]
#[ignore = "needs OpenTofu"]
fn an_argument_that_a_module_lacks() {
    let fault = "module \"b\" {\n  source = \"../../modules/kvarnby-network\"\n  customers = {}\n  tarvolo_tier = 2\n}\n";
    reproduces(fault, "Unsupported argument");
}
