# For the server's repos.yaml. What a step prints becomes a comment on the pull request. Set
# TFREDACT_KEY in the server's environment, so that pseudonyms agree between restarts and replicas.
# Like Atlantis's own steps, these use the project's version of Terraform (1.4 or later), its
# workspace, env/WORKSPACE.tfvars and the comment's arguments.
workflows:
  default:
    plan:
      steps:
        - run: |
            set -e
            terraform=$(command -v "terraform$ATLANTIS_TERRAFORM_VERSION" || echo terraform)
            redacted() { TF_IN_AUTOMATION=true tfredact run -q -- "$terraform" "$@"; }
            # COMMENT_ARGS has a comma between arguments, and a backslash before each character.
            set --
            word='' rest=${COMMENT_ARGS:+$COMMENT_ARGS,}
            while [ -n "$rest" ]; do
              case $rest in
                ,*) set -- "$@" "$word"; word='' ;;
                *) rest=${rest#\\}; word=$word${rest%"${rest#?}"} ;;
              esac
              rest=${rest#?}
            done
            if [ -f "env/$WORKSPACE.tfvars" ]; then set -- "$@" -var-file "env/$WORKSPACE.tfvars"; fi
            redacted init -input=false -no-color
            if [ "$("$terraform" workspace show 2> /dev/null)" != "$WORKSPACE" ]; then
              redacted workspace select -no-color -or-create "$WORKSPACE"
            fi
            redacted plan -input=false -no-color -out "$PLANFILE" "$@"
    apply:
      steps:
        - run: |
            set -e
            terraform=$(command -v "terraform$ATLANTIS_TERRAFORM_VERSION" || echo terraform)
            redacted() { TF_IN_AUTOMATION=true tfredact run -q -- "$terraform" "$@"; }
            # COMMENT_ARGS has a comma between arguments, and a backslash before each character.
            set --
            word='' rest=${COMMENT_ARGS:+$COMMENT_ARGS,}
            while [ -n "$rest" ]; do
              case $rest in
                ,*) set -- "$@" "$word"; word='' ;;
                *) rest=${rest#\\}; word=$word${rest%"${rest#?}"} ;;
              esac
              rest=${rest#?}
            done
            if [ "$("$terraform" workspace show 2> /dev/null)" != "$WORKSPACE" ]; then
              redacted workspace select -no-color "$WORKSPACE"
            fi
            redacted apply -input=false -no-color "$@" "$PLANFILE"
