#!/bin/bash
# Unpacks Debian's source packages into a folder, each under its own name, with Debian's patches.
# This system's package lists are left alone. Usage: sources.sh FOLDER PACKAGE...
set -euo pipefail
mkdir -p "$1/lists/partial"
cd "$1"
apt=(-qq -o "Dir::State=$PWD" -o "Dir::Cache=$PWD" -o Dir::State::status=/dev/null
    -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "APT::Sandbox::User=$(id -un)")
[ -n "$(apt-cache madison libcmocka-dev)" ] || { echo "Run apt-get update first." >&2 && exit 1; }
apt-cache madison libcmocka-dev |
    awk -F '|' '{split($3, w, "[ ]+"); sub("/", " ", w[3]); print "deb-src", w[2], w[3]; exit}' >sources.list
apt-get "${apt[@]}" update
apt-get "${apt[@]}" source --download-only "${@:2}"
for package in "${@:2}"; do
    [ -d "$package" ] || dpkg-source --no-check -x "$package"_*.dsc "$package" >/dev/null
done
