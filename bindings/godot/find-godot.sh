#!/usr/bin/env bash
# Prints the command that runs Godot's editor: $GODOT, or `godot` on the path, or else Debian's.
#
# Debian 12 has only Godot 3. So that last is unpacked from the unstable suite of the mirror that apt
# already uses, with its release template and the libraries that they need, into the user's cache.
# Nothing is installed.
set -euo pipefail

oldest=4.5
folder=${XDG_CACHE_HOME:-$HOME/.cache}/gaskit/godot

is_new_enough() {
    local version
    version=$("$1" --headless --version 2>/dev/null | tail -n 1) &&
        [ "$(printf '%s\n' "$oldest" "$version" | sort -V | head -n 1)" = "$oldest" ]
}

unpack() {
    local mirror
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 2>/dev/null | grep '/debian/$' | sed -n 1p) || {
        echo "Install Godot $oldest or later, and put it on the path as godot, or set GODOT." >&2
        exit 2
    }
    echo "Unpacking Debian's Godot into $folder"
    rm -rf "$folder"
    mkdir -p "$folder"/{apt/lists/partial,apt/archives/partial,root}
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror unstable main" >"$folder/apt/sources.list"
    touch "$folder/apt/status"
    local options=(-qq -o "Dir::Etc::SourceList=$folder/apt/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$folder/apt/lists" -o "Dir::State::Status=$folder/apt/status"
        -o "Dir::Cache=$folder/apt" -o Debug::NoLocking=true -o "APT::Sandbox::User=$(id -un)")
    apt-get "${options[@]}" update
    apt-get "${options[@]}" install -y --download-only --no-install-recommends godot godot-template-release
    for package in "$folder"/apt/archives/*.deb; do dpkg-deb -x "$package" "$folder/root"; done
    rm -rf "$folder/apt"

    # It needs a newer C library than the system's, so it is started by its own loader.
    cat >"$folder/launcher" <<'END'
#!/bin/sh
root=$(dirname "$0")/root
libraries=$(dirname "$root"/usr/lib/*-linux-gnu/libc.so.6)
exec "$libraries"/ld-linux* --library-path "$libraries:$libraries/pulseaudio" "$root/usr/bin/godot" "$@"
END
    chmod +x "$folder/launcher"
    mv "$folder/launcher" "$folder/godot"
}

if [ -n "${GODOT:-}" ]; then
    is_new_enough "$GODOT" || {
        echo "GODOT is '$GODOT', which is not Godot $oldest or later." >&2
        exit 2
    }
    command -v "$GODOT"
elif is_new_enough godot; then
    command -v godot
else
    mkdir -p "$(dirname "$folder")"
    exec 9>"$folder.lock"
    flock 9
    [ -x "$folder/godot" ] || unpack >&2
    echo "$folder/godot"
fi
