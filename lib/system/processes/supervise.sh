# Usage: sh supervise.sh TAG PROGRAM [ARGUMENT...], as the leader of a new process group.
#
# Becomes PROGRAM, after leaving a watcher that holds descriptor 3, a socket to Zeus. When Zeus closes its end, or
# dies in any way, the watcher kills everything that PROGRAM started.
#
# A process can leave its group, as dev servers, browsers and Turborepo's tasks do. On Linux it is found by TAG, which
# is set as the limit on file locks: the kernel ignores that limit, every descendant inherits it, and /proc shows it.
# The search is repeated for what was started meanwhile, unless Zeus writes "contained": a sandbox's namespace ends that.
# Elsewhere the watcher follows the family through ps, and misses only a process that is orphaned within a second.
tag=$1
shift

# dash calls the limit -w, bash calls it -x.
mark() { [ -d /proc/self ] && { ulimit -S -x "$tag" || ulimit -S -w "$tag"; } 2>/dev/null; }

kill_tagged() {
  read -r word <&3
  found=
  for _ in 1 2 3 4 5; do
    killed=$found
    found=$(grep -ls "^Max file locks  *$tag " /proc/[0-9]*/limits)
    # A process that was killed stays listed for a while.
    [ -n "$found" ] && [ "$found" != "$killed" ] || break
    for limits in $found; do
      pid=${limits#/proc/}
      kill -KILL "${pid%/limits}"
    done
    [ "$word" != contained ] || break
  done
}

# Each list is written in one piece, and ends with a dot.
list_processes() { printf '%s\n.\n' "$(ps -A -o pid= -o ppid= -o pgid=)"; }

# Prints the other groups that hold a descendant. One that has emptied is forgotten, since its number may be reused.
follow_groups='
  NF == 3 { parent[$1] = $2; group[$1] = $3; alive[$3] }
  $1 == "." {
    for (g in ours) if (!(g in alive)) delete ours[g]
    ours[own]
    do {
      more = 0
      for (p in parent)
        if (!(group[p] in ours) && (parent[p] in group) && (group[parent[p]] in ours)) { ours[group[p]]; more = 1 }
    } while (more)
    split("", parent); split("", group); split("", alive)
  }
  END { for (g in ours) if (g != own) print g }'

kill_followed() {
  for group in $(
    {
      while sleep 1 >/dev/null; do list_processes; done &
      read -r _ <&3
      kill -KILL $!
      list_processes
    } | awk -v own=$$ "$follow_groups"
  ); do kill -s KILL -- "-$group"; done
}

(
  (
    trap '' HUP INT TERM
    if (mark); then kill_tagged; else kill_followed; fi
    kill -KILL 0
  ) </dev/null >/dev/null 2>&1 &
)

mark
exec "$@" 3<&-
