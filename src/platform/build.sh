#!/bin/bash
# Builds the site into build-web/site, or the Windows program into build-windows/jostle-windows.zip.
# Further arguments go to `meson setup`. Usage: build.sh web|windows [OPTION...]
set -euo pipefail
cd "$(dirname "$0")/../.."
build=build-$1
export NODE_PATH=/usr/share/nodejs # for Debian's Emscripten

src/platform/libraries.sh "$1" "$build/libraries"
[ -f "$build/program/build.ninja" ] || meson setup "$build/program" --cross-file "$build/libraries/machine.ini" \
    -Dsandbox=enabled -Dtests=disabled -Dlibrary=false "${@:2}"
ninja -C "$build/program" --quiet

folder=$build/$([ "$1" = web ] && echo site || echo jostle)
rm -rf "$folder"
mkdir "$folder"
{
    cat LICENSE
    printf '\n\n== The Inter font\n\n' && cat fonts/OFL.txt
    for package in libsdl2 libsdl2-ttf freetype jansson libpng1.6 zlib giflib glib2.0; do
        printf '\n\n== %s, built from the source package of that name in Debian\n\n' $package
        cat "$build/libraries/src/$package/debian/copyright"
    done
} >"$folder/licenses.txt"

if [ "$1" = web ]; then
    cp src/platform/web/site/* "$build"/program/jostle.{js,wasm} data/jostle.svg "$folder"
    cd "$folder"
    files=(index.html jostle.svg jostle.wasm ./*.js)
    sed -i "s|@FILES@|${files[*]}|; s|@VERSION@|$(cat "${files[@]}" | sha256sum | cut -c-16)|" offline.js
else
    x86_64-w64-mingw32-strip -o "$folder/jostle.exe" "$build/program/jostle.exe"
    cd "$build"
    rm -f jostle-windows.zip
    zip -qr jostle-windows.zip jostle
fi
