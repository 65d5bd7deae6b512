#!/usr/bin/env bash
# Installs what is missing, builds spar and its tests, and runs them all through CTest.
#
#   ./run_tests.sh [--sanitize] [CTEST_FLAG...]     for example: ./run_tests.sh -R unit
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/scripts/setup.sh"

preset=tests
folder=$root/build
if [[ ${1-} == --sanitize ]]; then
    preset=sanitize
    folder=$root/build-sanitize
    shift
fi

install_packages "${build_packages[@]}" "${test_packages[@]}"
configure "$preset" "$folder"
build "$folder" all unit_tests

cd "$root"
status=0
ctest --preset "$preset" -j "$(nproc)" "$@" || status=$?
# CTest calls a file passed even if some of its tests were skipped.
grep -hs '^SKIPPED' "$folder/Testing/Temporary/LastTest.log" || true
exit "$status"
