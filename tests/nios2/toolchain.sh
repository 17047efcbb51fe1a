#!/usr/bin/env bash
# Builds binutils, GCC and newlib for Nios II from Debian's source packages, into the folder given.
set -euo pipefail

prefix=$1
[ ! -e "$prefix/complete" ] || exit 0
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PATH=$prefix/bin:$PATH MAKEFLAGS="-j$(nproc) MAKEINFO=true"

# configure NAME TARBALL OPTION... unpacks a package and enters its configured build folder.
configure() {
    echo "Building $1 for Nios II" >&2
    mkdir -p "$work/$1/build"
    tar -xf "$2" -C "$work/$1" --strip-components=1
    cd "$work/$1/build"
    ../configure --target=nios2-elf --prefix="$prefix" --disable-nls --disable-multilib "${@:3}"
}

{
    configure binutils /usr/src/binutils/binutils-*.tar.xz \
        --disable-werror --disable-gdb --disable-sim --disable-gprofng CFLAGS=-O0
    make all
    make install

    configure gcc /usr/src/gcc-12/gcc-12*.tar.xz --enable-languages=c,c++ --with-newlib --without-headers \
        --disable-shared --disable-threads --disable-libssp --disable-libquadmath --disable-libstdcxx --disable-lto \
        --disable-plugin --disable-analyzer --enable-checking=no CFLAGS=-O0 CXXFLAGS=-O0
    make all-gcc
    make all-target-libgcc
    # `install-gcc` needs the manuals, which Debian leaves out.
    make -C gcc install-common install-headers install-driver
    make -C nios2-elf/libgcc install

    configure newlib /usr/src/newlib/newlib-*.tar.xz
    mkdir -p "$prefix/nios2-elf/lib" # or libgloss installs a file of that name
    make all
    make install
} >"$work/log" 2> >(tee -a "$work/log" | grep --line-buffered '^Building' >&2) || {
    tail -n 40 "$work/log" >&2
    exit 1
}
touch "$prefix/complete"
