#!/bin/bash
# apt-of.sh RELEASE apt-get|apt-cache ARG...: apt for Debian on arm64, with its state in $WORK/apt.
set -euo pipefail
release=$1 tool=$2 state=$WORK/apt
shift 2
mkdir -p "$state/lists/partial" "$state/cache/archives/partial"
touch "$state/status"
# shellcheck disable=SC2016 # apt expands it, to the mirror that this computer uses
mirror=$(apt-get indextargets --format '$(SITE)' | sed -n '/\/debian$/p' | sed -n 1p)
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $release main" \
    >"$state/sources.list"
exec "$tool" -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=- \
    -o Dir::State::Lists="$state/lists" -o Dir::State::status="$state/status" \
    -o Dir::Cache="$state/cache" -o APT::Architecture=arm64 -o APT::Architectures=arm64 \
    -o APT::Sandbox::User=root "$@"
