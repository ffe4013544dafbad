name: plan
on: push

jobs:
  plan:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        stack: [network, app]
    steps:
      - uses: actions/checkout@v4
      - uses: hashicorp/setup-terraform@v3
        with:
          terraform_wrapper: false
      - uses: OWNER/tfredact@main
      - name: Plan
        id: plan
        env:
          STACK: ${{ matrix.stack }}
          # One secret for all jobs, so that a value has the same pseudonym in each job's log.
          TFREDACT_KEY: ${{ secrets.TFREDACT_KEY }}
        run: |
          # A secret that is not set, as in a fork, comes as empty text. The job then makes its own key.
          if [ -z "$TFREDACT_KEY" ]; then unset TFREDACT_KEY; fi
          mkdir -p logs
          redacted() { TF_LOG=debug TF_LOG_PATH="$PWD/logs/debug.log" tfredact run "$@"; }
          redacted -- terraform -chdir="$STACK" init -input=false
          redacted -o logs/plan.log -- terraform -chdir="$STACK" plan -input=false
      # For whatever else the job has left there, such as crash.log.
      - uses: OWNER/tfredact@main
        id: redact
        if: always()
        with:
          path: logs
          key: ${{ secrets.TFREDACT_KEY }}
      - uses: actions/upload-artifact@v4
        if: always() && steps.redact.outcome == 'success'
        with:
          name: logs-${{ matrix.stack }}
          path: ${{ steps.redact.outputs.path }}
