#!/bin/sh
# Installs the missing packages of the given jobs on the system, for good.
# Usage: install-packages.sh JOB..., as for missing-packages.sh
set -eu

missing=$("$(dirname "$0")/missing-packages.sh" "$@")
[ -n "$missing" ] || exit 0

echo "Installing system packages with apt-get: $missing" >&2
sudo=""
[ "$(id -u)" = 0 ] || sudo=sudo
$sudo apt-get update -qq
# shellcheck disable=SC2086 # the list is split into words on purpose
$sudo env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -y -qq --no-install-recommends --no-remove $missing >&2
