#!/bin/sh
# The last commit's Python package installs from a wheel and from a git URL, and runs the manual's
# examples outside the checkout.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export MPLBACKEND=Agg PIP_NO_INDEX=1 PIP_DISABLE_PIP_VERSION_CHECK=1

git clone -q "$root" clone
awk '/^```$/ { file = "" } file { print >file } /^```python$/ { file = "example" ++count ".py" }' clone/docs/python.md
for place in from-wheel from-git; do /usr/bin/python3 -m venv --system-site-packages --without-pip $place; done
from-wheel/bin/python -m pip wheel -q --no-build-isolation --no-deps ./clone
from-wheel/bin/python -m pip install -q jostle-*.whl
from-git/bin/python -m pip install -q --no-build-isolation "git+file://$work/clone"
rm -rf clone

for place in from-wheel from-git; do
    for example in example*.py; do $place/bin/python "$example" >/dev/null; done
    test -s biaxial.png
    rm biaxial.png
done
