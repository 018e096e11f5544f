# Source this to start a throwaway Postgres server on loopback and set ZEUS_TEST_DATABASE_URL. It stops on exit.
pg_bin=$(ls -d /usr/lib/postgresql/*/bin 2>/dev/null | sort -V | tail -n 1)
[ -n "$pg_bin" ] || pg_bin=$(dirname "$(command -v initdb)")
pg_folder=$(mktemp -d)
pg_port=$(node -e "const s = net.createServer().listen(0, '127.0.0.1', () => { console.log(String(s.address().port)); s.close(); })")

# Postgres refuses to run as root.
pg() {
  if [ "$(id -u)" = 0 ]; then (cd / && runuser -u postgres -- "$pg_bin/$1" "${@:2}"); else "$pg_bin/$1" "${@:2}"; fi
}
[ "$(id -u)" != 0 ] || chown postgres "$pg_folder"

pg initdb --pgdata "$pg_folder/data" --username zeus --auth trust --encoding UTF8 --no-locale >/dev/null
pg pg_ctl start --wait --pgdata "$pg_folder/data" --log "$pg_folder/log" \
  -o "-h 127.0.0.1 -p $pg_port -k $pg_folder -c fsync=off" >/dev/null
trap 'pg pg_ctl stop --pgdata "$pg_folder/data" --mode immediate >/dev/null; rm -rf "$pg_folder"' EXIT
export ZEUS_TEST_DATABASE_URL="postgres://zeus@127.0.0.1:$pg_port/postgres"
