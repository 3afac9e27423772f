#!/bin/sh
# The library builds with no other library in sight, installs, exports only jo_ names, and runs the
# manual's example: from C, from C++, as a Meson subproject, and built by the manual's plain command.
# A parent project's -ffast-math changes no bit of a result.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset CFLAGS LD_PRELOAD

# The first block that is marked as this language, on a page of the manual.
block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`\$/q;/^\`\`\`/!p;}" "$root/docs/${2:-library}.md"; }
block c >example.c
block text >expected
[ -s expected ]

PKG_CONFIG_LIBDIR=/nowhere meson setup alone "$root" --prefix "$work/prefix" --libdir lib \
    -Dsandbox=disabled -Dtests=disabled -Doptimization=0
meson install -C alone

nm -D --defined-only prefix/lib/libjostle.so >names
nm -g --defined-only prefix/lib/libjostle.a >>names
grep -q ' jo_world_step$' names
if grep -E '^[0-9a-f]+ ' names | grep -v ' jo_'; then exit 1; fi

flags=$(PKG_CONFIG_PATH=prefix/lib/pkgconfig pkg-config --cflags --libs jostle)
for compiler in "cc -std=c17" "c++ -x c++ -std=c++11"; do
    # shellcheck disable=SC2086 # lists of words
    $compiler -Wall -Wextra -Wpedantic -Werror example.c $flags -o example
    LD_LIBRARY_PATH=prefix/lib ./example | diff expected -
done

if pkg-config --exists sdl2; then
    block c game >game.c
    block text game >won
    PKG_CONFIG_PATH=prefix/lib/pkgconfig sh -c "$(block sh game) -std=c17 -Wall -Wextra -Werror"
    # shellcheck disable=SC2016 # the backquotes are the manual's
    SDL_VIDEODRIVER=dummy LD_LIBRARY_PATH=prefix/lib ./game "$(sed -n 's/^`.\/game "\([a-z.]*\)"` prints:$/\1/p' "$root/docs/game.md")" | diff won -
    rm game
fi

cp "$root/tests/install/hash.c" .
# shellcheck disable=SC2086 # a list of words
cc hash.c $flags -o hash
LD_LIBRARY_PATH=prefix/lib ./hash >exact

mkdir -p game/subprojects
ln -s "$root" game/subprojects/jostle
cp example.c hash.c game
block meson >game/meson.build
block meson | sed -n 's/example/hash/gp' >>game/meson.build
CFLAGS='-ffast-math -march=native' LDFLAGS=-ffast-math \
    meson setup game/build game --force-fallback-for jostle
meson compile -C game/build
game/build/example | diff expected -
game/build/hash | diff exact -

ln -s "$root" jostle
plain=$(grep '^cc .*jostle/src/physics' "$root/docs/library.md")
eval "$plain"
cc -Ijostle/include hash.c ./*.o -lm -pthread -o hash
./hash | diff exact -
if eval "$plain -ffast-math -Wfatal-errors" 2>refusal; then exit 1; fi
grep -q 'exact arithmetic' refusal
