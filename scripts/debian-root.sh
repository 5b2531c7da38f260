#!/bin/sh
# Runs mmdebstrap with the proxy and the checks of dates that the system's apt has.
set -eu

settings=$(apt-config dump Acquire::http Acquire::https Acquire::Check-Valid-Until Acquire::Check-Date --no-empty)
exec mmdebstrap ${settings:+"--aptopt=$settings"} "$@"
