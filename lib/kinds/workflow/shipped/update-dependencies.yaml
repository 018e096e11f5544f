description: Update the dependencies, and mend what that breaks.

inputs:
  command:
    description: The command that updates them. Left empty, it is chosen by the project's lockfile.
    default: ""

steps:
  # What the command changes has to pass the checks. If it does not, an agent gets the failure and mends the code.
  update:
    title: Update the dependencies
    commit: true
    repeatable: true
    timeout: 20m
    run: |
      if [ -n "$INPUT_COMMAND" ]; then exec sh -c "$INPUT_COMMAND"; fi
      set -e
      known=
      if [ -f pnpm-lock.yaml ]; then known=1; pnpm update --latest --recursive
      elif [ -f bun.lock ] || [ -f bun.lockb ]; then known=1; bun update --latest
      elif grep -qs '^__metadata:' yarn.lock; then known=1; YARN_ENABLE_IMMUTABLE_INSTALLS=false yarn up '*' '@*/*'
      elif [ -f yarn.lock ]; then known=1; yarn upgrade --latest
      elif [ -f package.json ]; then known=1; npm update --save --no-audit --no-fund
      fi
      if [ -f uv.lock ]; then known=1; uv lock --upgrade; fi
      if [ -f poetry.lock ]; then known=1; poetry update --lock; fi
      if [ -f go.mod ]; then known=1; go get -u -t ./...; go mod tidy; fi
      if [ -f Cargo.toml ]; then known=1; cargo update; fi
      if [ -z "$known" ]; then echo 'No known lockfile is here. Give the input "command".' >&2; exit 1; fi

  changes:
    needs: update
    repeatable: true
    run: git diff --stat "$RUN_BASE" HEAD
