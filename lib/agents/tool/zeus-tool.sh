#!/bin/sh
# What ZEUS_TOOL names. The `node` on an agent's PATH may be the project's, of any version, or missing.
unset NODE_OPTIONS
exec "$ZEUS_TOOL_NODE" "${0%/*}/../../../dist/programs/tool-process.js" "$@"
