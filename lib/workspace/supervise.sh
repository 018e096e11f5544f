# Usage: sh supervise.sh TAG PROGRAM [ARGUMENT...], as the leader of a new process group.
#
# Becomes PROGRAM, after leaving a watcher that holds descriptor 3, a socket to Zeus. When Zeus closes its end, or
# dies in any way, the watcher kills everything that PROGRAM started.
#
# A process can leave its group, as dev servers and browsers do. On Linux it is found by TAG, which is set as the
# limit on file locks: the kernel ignores that limit, every descendant inherits it, and /proc shows it.
tag=$1
shift

(
  (
    trap '' HUP INT TERM
    read -r _ <&3
    for _ in 1 2 3 4 5; do
      found=$(grep -ls "^Max file locks  *$tag " /proc/[0-9]*/limits)
      [ -n "$found" ] || break
      for limits in $found; do
        pid=${limits#/proc/}
        kill -KILL "${pid%/limits}"
      done
    done
    kill -KILL 0
  ) </dev/null >/dev/null 2>&1 &
)

# dash calls the limit -w, bash calls it -x.
[ -d /proc/self ] && { ulimit -S -x "$tag" || ulimit -S -w "$tag"; } 2>/dev/null
exec "$@" 3<&-
