# Installs the later versions of Node that users have, from conda-forge.
set -eu
for version in 22 24; do
  folder=$(cd "$(dirname "$0")" && pwd)/node_modules/node-$version
  [ ! -x "$folder/bin/node" ] || continue
  if ! command -v micromamba >/dev/null; then
    echo "These tests need Node $version. Install micromamba, or put it in $folder." >&2
    exit 1
  fi
  micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "nodejs=$version"
done
