name: tfredact
description: Installs tfredact, and redacts files, folders and archives before they are uploaded
branding:
  icon: eye-off
  color: gray-dark

inputs:
  path:
    description: What to redact, one path on a line. With none, the action only installs tfredact.
    default: ""
  key:
    description: A secret of 32 or more characters that makes the pseudonyms of jobs agree
    default: ""
  hide-from:
    description: A file with more text to hide, one on a line
    default: ""
  hide:
    description: Refused, because the runner prints each input in the job's log. Use hide-from.
    default: ""
  strict:
    description: Also hide private addresses, cloud resource ids and in-cluster names; true or false
    default: "false"

outputs:
  path:
    description: A new folder with the redacted copies. It is set only if all went well.
    value: ${{ steps.redact.outputs.path }}

runs:
  using: composite
  steps:
    - name: Install tfredact
      id: install
      shell: bash
      run: |
        if ! command -v tfredact > /dev/null; then
          cargo install --quiet --locked --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/tfredact"
          echo "$RUNNER_TEMP/tfredact/bin" >> "$GITHUB_PATH"
        fi
    - name: Redact
      id: redact
      if: inputs.path != ''
      shell: bash
      # Inputs come as variables, so that they stay text.
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_KEY: ${{ inputs.key }}
        INPUT_HIDE_FROM: ${{ inputs.hide-from }}
        HAS_HIDE: ${{ inputs.hide != '' }}
        INPUT_STRICT: ${{ inputs.strict }}
      run: |
        refuse() { echo "::error::$1"; exit 2; }
        if [ "$HAS_HIDE" = true ]; then
          refuse "The runner prints the hide input in the job's log. Put the names in a file, and give it as hide-from."
        fi
        output=$(mktemp -d "$RUNNER_TEMP/redacted.XXXXXX")
        arguments=(-o "$output/")
        # A secret that is not set, as in a fork, comes as empty text.
        export TFREDACT_KEY="${INPUT_KEY:-$TFREDACT_KEY}"
        if [ -z "$TFREDACT_KEY" ]; then unset TFREDACT_KEY; fi
        case $INPUT_STRICT in
          [Tt][Rr][Uu][Ee]) arguments+=(--strict) ;;
          [Ff][Aa][Ll][Ss][Ee] | "") ;;
          *) refuse "The strict input is neither true nor false." ;;
        esac
        # `read` succeeds only if it meets a NUL, as in UTF-16.
        names=${INPUT_HIDE_FROM:-/dev/null}
        if [ ! -r "$names" ] || [ -d "$names" ] || read -r -d '' _ < "$names"; then
          refuse "The hide-from input must name a readable file in UTF-8."
        fi
        while IFS= read -r text || [ -n "$text" ]; do
          text=${text#$'\xef\xbb\xbf'}
          if [[ $text = *[![:space:]]* ]]; then arguments+=("--hide=$text"); fi
        done < "$names"
        arguments+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<< "$INPUT_PATH"
        tfredact "${arguments[@]}" < /dev/null
        echo "path=$output" >> "$GITHUB_OUTPUT"
