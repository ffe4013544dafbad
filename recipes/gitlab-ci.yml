# The image needs terraform and tfredact. Set TFREDACT_KEY as a masked CI/CD variable, so that a value
# has the same pseudonym in each job's log.
plan:
  script:
    - mkdir -p safe
    # Not under `variables`: there, any command that is not wrapped would put its raw log into safe/.
    - redacted() { TF_LOG=debug TF_LOG_PATH="$PWD/safe/debug.log" tfredact run "$@"; }
    - redacted -- terraform init -input=false
    - redacted -o safe/plan.log -- terraform plan -input=false
  artifacts:
    when: always
    # Only tfredact writes here.
    paths: [safe/]
