# What the scripts share. Sourcing this file moves to the root of the checkout.
# shellcheck shell=bash

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# install_packages LIST...: installs what is missing from scripts/packages/LIST.txt.
install_packages() {
    local list package wanted=() missing=() as_root=()
    for list in "$@"; do
        mapfile -t -O "${#wanted[@]}" wanted <"scripts/packages/$list.txt"
    done
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        echo "This is not Debian. Going on; it needs the equivalents of: ${wanted[*]}" >&2
        return
    fi

    for package in "${wanted[@]}"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "As root, run: apt-get install --no-install-recommends ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

build_folder=build

# build ON|OFF [CMAKE SETTING...]: builds the program into $build_folder, with or without the tests.
build() {
    local generator=(-G Ninja)
    [[ -f $build_folder/CMakeCache.txt ]] && generator=()
    cmake -S . -B "$build_folder" "${generator[@]}" -DBANYAN_TESTS="$1" "${@:2}" --log-level=WARNING >&2
    cmake --build "$build_folder" --parallel "$(nproc)" >&2
}
