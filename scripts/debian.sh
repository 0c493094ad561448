# shellcheck shell=bash
# Usage: need PROGRAM:PACKAGE...
# Installs the Debian package of each program, or file, that is missing.
need() {
    local pair missing=() as_root=()
    for pair in "$@"; do
        [ -f "${pair%:*}" ] || command -v "${pair%:*}" >/dev/null || missing+=("${pair#*:}")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    command -v apt-get >/dev/null || { echo "Install ${missing[*]} first." >&2 && return 1; }
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}
