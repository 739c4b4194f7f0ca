# A new Windows to test on. Source it after packages.sh; call need_wine, then start_wine, and last stop_wine.
# shellcheck shell=bash

need_wine() {
    need_program wine wine wine64
    # Without it, now and then a program finds an address taken that Windows must have, and does not start.
    [ ! -f /usr/lib/wine/wine64 ] || [ -f /usr/lib/wine/wine64-preloader ] || missing+=(wine64-preloader)
}

# start_wine LOCALE. Its user has a Korean name, which the code page of C.UTF-8, 1252, cannot spell.
# Sets $wine_home to that user's folder.
start_wine() {
    WINEPREFIX=$(mktemp -d)
    export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=' LC_ALL=$1 USER=홍길동
    unset DISPLAY WINEPATH
    # Otherwise Windows would start and stop again for each program.
    wineserver --persistent >/dev/null 2>&1
    HOME=$WINEPREFIX wine wineboot --init >/dev/null 2>&1
    wine_home=$WINEPREFIX/drive_c/users/$USER
    [ -d "$wine_home" ]
}

# Has temporary files made in the user's folder. Debian's Wine finds its server through $TMPDIR, so that
# must move too. Programs would otherwise start a second one, and now and then meet it as it stops.
work_in_wine_home() {
    wineserver --kill
    wineserver --wait
    export TMPDIR=$wine_home
    wineserver --persistent >/dev/null 2>&1
    wine wineboot >/dev/null 2>&1
}

stop_wine() {
    wineserver --kill || true
    wineserver --wait
    rm -rf "$WINEPREFIX"
}
