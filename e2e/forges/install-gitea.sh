# Installs Gitea from conda-forge, unless ZEUS_TEST_GITEA names the program.
set -eu
folder=$(cd "$(dirname "$0")" && pwd)/programs/gitea
[ -z "${ZEUS_TEST_GITEA:-}" ] && [ ! -x "$folder/bin/gitea" ] || exit 0
if ! command -v micromamba >/dev/null; then
  echo 'These tests need Gitea. Install micromamba, or set ZEUS_TEST_GITEA to the program.' >&2
  exit 1
fi
micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge gitea=1.25
