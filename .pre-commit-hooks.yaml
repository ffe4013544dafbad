- id: tfredact
  name: tfredact
  description: Blocks a commit of a log that would give away a login, a host, an account or a secret
  entry: tfredact hook run
  language: rust
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"
  # One process, so that what one file gives away is known in the others.
  require_serial: true
- id: tfredact-push
  name: tfredact (push)
  description: Blocks a push if any of its commits holds such a log
  entry: tfredact hook push
  language: rust
  stages: [pre-push]
  minimum_pre_commit_version: "3.2.0"
  # A log that one commit adds and the next removes is in no list of changed files.
  pass_filenames: false
  always_run: true
