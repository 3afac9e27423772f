#!/bin/sh
# The program in the zip runs under Wine: to the native hash, on files with any name and encoding, and
# in its window. Takes the zip and the native program.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unzip -q "$1" -d "$work"
cd "$work"
export LC_ALL=C.UTF-8
windows() { wine jostle/jostle.exe "$@"; }
hash_in() { sed -n 's/.*"state_hash": "\([0-9a-f]*\)".*/\1/p' | grep .; }

for scene in welcome "mixed --count 3000 --threads 2" clockwork floating; do
    # shellcheck disable=SC2086 # a list of words
    [ "$(windows run $scene --steps 200 --json | hash_in)" = "$("$2" run $scene --steps 200 --json | hash_in)" ]
done
! grep -q avx2 /proc/cpuinfo || windows run pile --count 100 --steps 1 --json | grep -q '"simd": "avx'

windows run dolls --steps 50 --out 'опыт 実験.json' --stats 'σ.csv' --video 'φ.gif' >/dev/null
[ "$(wc -l <σ.csv)" = 51 ] && [ -s φ.gif ]
iconv -t UTF-16 'опыт 実験.json' >wide.json
[ "$(windows run wide.json --steps 50 --json | hash_in)" = "$("$2" run dolls --steps 100 --json | hash_in)" ]

xvfb-run -a -s '-screen 0 1280x720x24' sh -c 'wineserver -w; wine jostle/jostle.exe --steps 30 --screenshot window.png; wineserver -w' >/dev/null
[ "$(identify -format %k window.png)" -gt 100 ]
