#!/usr/bin/env bash
# The cases that `stress custom` judges in its second run, beside a shell loop over the same built programs.
# usage: throughput.sh GRIDPROOF [SECONDS]
set -euo pipefail
gridproof=$(realpath "$1") seconds=${2:-10} problem=$(realpath "$(dirname "$0")/knapsack")
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

printf '#define WRONG 0\n#include "%s/solve.cpp"\n' "$problem" >right.cpp
c++ -O2 -w -o right right.cpp
c++ -O2 -o gen "$problem/gen.cpp"
stress() { "$gridproof" stress custom right.cpp --naive right.cpp --gen "$problem/gen.cpp" --seconds "$1" 2>/dev/null; }
stress 0.1 >/dev/null

# The loop gets as long as the whole run took, builds included.
started=${EPOCHREALTIME/./}
ours=$(stress "$seconds" | sed -n 's/,//g; s/^AC.* on \([0-9]*\) cases.*/\1/p')
end=$((2 * ${EPOCHREALTIME/./} - started))
for ((theirs = 0; ${EPOCHREALTIME/./} < end; theirs++)); do
  ./gen "$theirs" >input
  ./right <input >output
  ./right <input >answer
  diff -w output answer
done
echo "stress custom: $ours cases; shell loop: $theirs; ratio $(awk "BEGIN { printf \"%.2f\", $ours / $theirs }")"
