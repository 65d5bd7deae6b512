# shellcheck shell=sh
# Calls testlib-style or plain judges as an ICPC output validator. The lines above this comment
# set $protocol and define play, which leaves the output to be checked in $output, and check.
: "${protocol:?}"
input=$1
answer=$2
feedback=$3
output=$feedback/output.tmp
message=$feedback/judgemessage.txt
score=
trap '' PIPE
trap 'rm -f "$output"' EXIT

# Returns only if the exit code in $1 accepts.
rule() {
    # An uncaught Python exception exits 1, like a rejection.
    if [ "$1" -ne 0 ] && grep -q '^Traceback (most recent call last)' "$message"; then
        exit 1
    fi
    partial=$(sed -n 's/^partially correct (\([0-9]*\)).*/\1/p' "$message" | tail -n 1)
    case $protocol:$1 in
        testlib:"$partial") score=$partial ;;
        *:0) ;;
        testlib:7) score=$(sed -n 's/^points \([-+.0-9e]*\).*/\1/p' "$message" | tail -n 1) ;;
        testlib:[1248]) exit 43 ;;
        testlib:*) exit 1 ;;
        *) if [ "$1" -gt 128 ]; then exit 1; else exit 43; fi ;;
    esac
}

: >"$output"
play "$input" "$output" "$answer" 2>"$message"
rule $?
check "$input" "$output" "$answer" 2>>"$message" </dev/null >&2
rule $?
if [ -n "$score" ]; then
    echo "$score" >"$feedback/score.txt"
fi
exit 42
