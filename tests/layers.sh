#!/bin/sh
# No two source files call each other, even by way of others. Takes a build folder.
set -eu
nm -A -g "$1"/src/lib*.a.p/*.o "$1"/src/physics/libjostle.so.*.p/*.o | awk '
    { split($1, place, ":") }
    $(NF - 1) == "U" { uses[place[1] " " $NF] }
    $(NF - 1) != "U" { home[$NF] = place[1] }
    END { for (use in uses) { split(use, u); if (u[2] in home) print u[1], home[u[2]] } }
' | tsort >/dev/null
