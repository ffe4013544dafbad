#!/usr/bin/env bash
# Usage: pipe.sh apply
# In place of `terraform ... 2>&1 | tfredact -o safe.log`, which would swallow apply's prompt.
# Writes safe.log. Exits as Terraform did or, if tfredact failed, with 125.
TF_LOG=debug exec tfredact run -o safe.log -- terraform "$@"
