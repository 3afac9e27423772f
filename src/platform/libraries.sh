#!/bin/bash
# Builds the program's libraries from Debian's sources, for a platform that Debian has none for.
# FOLDER gets them, and a cross file for Meson. Usage: libraries.sh web|windows FOLDER
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
platform=$1
mkdir -p "$2/include" "$2/lib/pkgconfig"
root=$(cd "$2" && pwd)
[ ! -f "$root/done" ] || exit 0
"$here/sources.sh" "$root/src" libsdl2 libsdl2-ttf freetype jansson libpng1.6 zlib giflib glib2.0 cmocka
cd "$root/src"
sed "s|@ROOT@|$root|" "$here/$platform/machine.ini" >"$root/machine.ini"
tool() { sed -n "s/^$1 = '\(.*\)'/\1/p" "$root/machine.ini"; }

# describe NAME VERSION FLAGS...
describe() {
    printf '%s\n' "Name: $1" "Description: for $platform" "Version: $2" "Cflags: -I$root/include" \
        "Libs: -L$root/lib ${*:3}" >"$root/lib/pkgconfig/$1.pc"
}

# archive NAME FLAGS FILES...
archive() {
    local objects=$root/objects/$1
    [ ! -f "$root/lib/lib$1.a" ] || return 0
    mkdir -p "$objects"
    # shellcheck disable=SC2086 # a list of flags
    realpath "${@:3}" | (cd "$objects" && xargs -P "$(nproc)" -n 12 "$(tool c)" -w -Os -c -I"$root/include" $2)
    "$(tool ar)" rcs "$root/lib/lib$1.a" "$objects"/*.o
}

cp zlib/{zlib,zconf}.h "$root/include"
archive z -DZ_HAVE_UNISTD_H zlib/*.c
describe zlib 1.2 -lz

cp libpng1.6/scripts/pnglibconf.h.prebuilt "$root/include/pnglibconf.h"
cp libpng1.6/{png,pngconf}.h "$root/include"
archive png "" libpng1.6/png{,error,get,mem,pread,read,rio,rtran,rutil,set,trans,wio,write,wtran,wutil}.c
describe libpng 1.6 -lpng -lz

cp giflib/gif_lib.h "$root/include"
archive gif "" giflib/{egif_lib,gifalloc,gif_err,gif_hash,openbsd-reallocarray}.c
describe libgif 5.2 -lgif

cp jansson/src/jansson.h "$root/include"
sed 's/@json_inline@/inline/; s/@json_have_[a-z_]*@/1/' jansson/src/jansson_config.h.in >"$root/include/jansson_config.h"
printf '#define %s\n' {HAVE_STDINT_H,HAVE_UNISTD_H}' 1' >jansson/src/jansson_private_config.h
archive jansson "-I$PWD/jansson/src -DHAVE_CONFIG_H -D__USE_MINGW_ANSI_STDIO" jansson/src/*.c
describe jansson 2.14 -ljansson

# Only what an OpenType font needs.
cp -r freetype/include/* "$root/include"
grep -E '^FT_USE.*(autofit|cff_driver|psaux|psnames|pshinter|sfnt|smooth)' freetype/include/freetype/config/ftmodule.h \
    >"$root/include/freetype/config/ftmodule.h"
archive freetype "-DFT2_BUILD_LIBRARY -DFT_CONFIG_OPTION_SYSTEM_ZLIB" \
    freetype/src/base/ft{base,bitmap,debug,glyph,init,mm,stroke,system}.c freetype/src/gzip/ftgzip.c \
    freetype/src/{autofit/autofit,cff/cff,psaux/psaux,psnames/psnames,pshinter/pshinter,sfnt/sfnt,smooth/smooth}.c

# Video, events and threads: no sound, joysticks or sensors.
cp libsdl2/include/*.h libsdl2-ttf/SDL_ttf.h "$root/include"
unused=$(printf -- '-DSDL_%s_DISABLED ' AUDIO JOYSTICK HAPTIC SENSOR)
common=(libsdl2/src/{.,atomic,cpuinfo,events,file,libm,render,render/software,stdlib,thread,timer,video,video/dummy,video/yuv2rgb}/*.c)
sed -i -E '/define SDL_VIDEO_(RENDER_(OGL|D3D1)|OPENGL|VULKAN)/d' "$root"/include/SDL_config_{windows,emscripten}.h
if [ "$platform" = web ]; then
    archive SDL2 "$unused" "${common[@]}" libsdl2/src/{video/emscripten,thread/generic,timer/unix,loadso/dlopen,filesystem/emscripten}/*.c
    describe sdl2 2.26.0 -lSDL2
else
    archive SDL2 "$unused -DHAVE_LIBC -DDECLSPEC= -DSDL_dynapi_h_" "${common[@]}" libsdl2/src/thread/generic/SDL_syscond.c \
        libsdl2/src/{{core,video,thread,timer,loadso,filesystem}/windows,render/direct3d}/*.c
    describe sdl2 2.26.0 -lSDL2 -l{gdi32,imm32,ole32,oleaut32,uuid,version,winmm,setupapi,shell32}
fi
archive SDL2_ttf -DDECLSPEC= libsdl2-ttf/SDL_ttf.c
describe SDL2_ttf 2.20.0 -lSDL2_ttf -lfreetype -lz

# GLib's core alone. Nothing that the program calls needs PCRE, libffi or translations.
describe libpcre2-8 10.42
describe libffi 3.4
flags="-w -I$root/include"
if [ "$platform" = web ]; then
    flags+=' -D__GCC_HAVE_SYNC_COMPARE_AND_SWAP_4'
    sed -i '/pthread_attr_setinheritsched (/s/.*/;/' glib2.0/glib/gthread-posix.c
    describe glib-2.0 2.74 -lglib-2.0
else
    cp "$here/windows/libintl.h" cmocka/include/cmocka.h "$root/include"
    sed -i "s/subproject('proxy-libintl').*/declare_dependency()/" glib2.0/meson.build
    describe glib-2.0 2.74 -lglib-2.0 -l{ws2_32,ole32,winmm,shlwapi,uuid}
    archive cmocka "-DHAVE_SIGNAL_H -DHAVE_MALLOC_H -DHAVE_STRINGS_H -I$PWD/cmocka/include" cmocka/src/cmocka.c
    describe cmocka 1 -lcmocka
fi
sed -i -E "/^subdir\('(gobject|gthread|gmodule|gio|fuzzing|docs.*|po)'\)/d; s/dependency\('threads'\)/declare_dependency()/" glib2.0/meson.build
sed -i "/'gregex.c'/d" glib2.0/glib/meson.build
[ -f glib/build.ninja ] || meson setup glib glib2.0 --cross-file <(grep -v ^exe_wrapper "$root/machine.ini") \
    --default-library static --buildtype plain -Doptimization=s -Dtests=false -Dnls=disabled -Dxattr=false \
    -Dlibmount=disabled -Dselinux=disabled -Dglib_assert=false -Dglib_checks=false -Dc_args="$flags" >/dev/null
ninja -C glib --quiet glib/libglib-2.0.a
mkdir -p "$root/include/glib/deprecated"
cp glib/glib/libglib-2.0.a "$root/lib"
cp glib2.0/glib/glib.h glib/glib/glibconfig.h "$root/include"
cp glib2.0/glib/*.h "$root/include/glib"
cp glib2.0/glib/deprecated/*.h "$root/include/glib/deprecated"
touch "$root/done"
