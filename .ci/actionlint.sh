# Checks the GitHub Actions workflows. It installs actionlint from conda-forge, unless that is on PATH.
set -eu
folder=node_modules/.cache/actionlint
PATH=$PATH:$PWD/$folder/bin
command -v actionlint >/dev/null ||
  micromamba create --yes --quiet --prefix "$PWD/$folder" --override-channels --channel conda-forge actionlint=1.7
actionlint .github/workflows/*.yml
