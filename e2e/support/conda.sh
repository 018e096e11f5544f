# Installs `gitea` or `gradle` from conda-forge, unless ZEUS_TEST_GITEA or ZEUS_TEST_GRADLE names the program.
set -eu
case $1 in
  gitea) suite=forges package=gitea=1.25 variable=ZEUS_TEST_GITEA ;;
  # It runs on the JDK that the other tests use.
  gradle) suite=stacks package='--no-deps gradle=9.3' variable=ZEUS_TEST_GRADLE ;;
esac
folder=$(cd "$(dirname "$0")/.." && pwd)/$suite/programs/$1
[ -z "$(printenv "$variable")" ] && [ ! -x "$folder/bin/$1" ] || exit 0
if ! command -v micromamba >/dev/null; then
  echo "These tests need $1. Install micromamba, or set $variable to the program." >&2
  exit 1
fi
micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge $package
