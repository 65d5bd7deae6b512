#!/usr/bin/env bash
# Runs a spar command in shards under GNU parallel, one core each, and joins their reports.
#
#   parallel.sh SHARDS NEW_FOLDER stress a.cpp -p integergame --seed 1 --games 100000
#
# PARALLEL holds parallel's own options, such as '--sshloginfile hosts --workdir .' for machines
# that have spar and the same files. SPAR names the program, if it is not `spar` on the PATH.
set -euo pipefail

if [[ $# -lt 3 || ! $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 SHARDS NEW_FOLDER COMMAND [ARGUMENT...]" >&2
    exit 2
fi
shards=$1 folder=$2 spar=${SPAR:-spar}
shift 2
# A new folder, so that no report of an earlier job is taken for this one's.
mkdir -- "$folder" || exit 2

# In a variable, because parallel would replace any {} in the arguments.
SPAR_SHARD_COMMAND=$(printf '%q ' "$spar" "$@" --jobs 1 --json -)
export SPAR_SHARD_COMMAND PARALLEL_SHELL=bash

# A shard that finds a failure exits 1. Whether the job is whole is for merge to say.
# shellcheck disable=SC2016
seq "$shards" | parallel --env SPAR_SHARD_COMMAND --results "$folder/shard-{}" \
    'eval "$SPAR_SHARD_COMMAND"' "--shard {}/$shards" >/dev/null || true

reports=()
for ((shard = 1; shard <= shards; shard++)); do reports+=("$folder/shard-$shard"); done
exec "$spar" merge "${reports[@]}" --json "$folder/report.json"
