# Shared by ./run, ./test and .ci/run, which set $root to the checkout.

# Makes .venv ready for the `app` alone, or to `test` it as well.
set_up() {
    if [ -x "$root/.venv/bin/python" ] && fingerprint | cmp -s - "$root/.venv/ready-$1"; then
        return
    fi
    # Standard input and output belong to the command that follows.
    (cd "$root" && install_all "$1") </dev/null >&2
}

# The path counts, because an editable install breaks when its checkout moves.
fingerprint() {
    printf '%s\n' "$root"
    cat "$root/pyproject.toml"
}

install_all() {
    python=$(find_python) || fail "perceptron-gui needs Python 3.11 or newer, and found" \
        "$(python3 --version 2>/dev/null || echo none). Install one, then try again."
    echo "Setting up in $root/.venv. The first time takes a few minutes."
    if [ "$(uname)" = Linux ]; then
        install_system_packages
    fi

    # An install that was cut short can leave half a package that pip takes for whole.
    if [ -e .venv/unfinished ] || ! .venv/bin/python -m pip --version >/dev/null 2>&1; then
        rm -f .venv/ready-app .venv/ready-test
        "$python" -m venv --clear .venv || fail "Could not make .venv with $python."
    fi
    target=.
    if [ "$1" = test ]; then
        target='.[test]'
    fi
    trap 'exit 130' INT # pip turns Ctrl+C into an ordinary failure
    touch .venv/unfinished
    status=0
    .venv/bin/python -m pip install --disable-pip-version-check --editable "$target" || status=$?
    if [ "$status" -lt 128 ]; then # pip ended by itself, not by a signal
        rm .venv/unfinished
    fi
    [ "$status" -eq 0 ] || fail "pip could not install the project. Its reason is above."
    fingerprint >.venv/ready-app
    fingerprint >".venv/ready-$1"
}

# Prints the real path, so that .venv is remade, not broken, when python3 becomes a newer one.
find_python() {
    for name in python3 python3.13 python3.12 python3.11; do
        "$name" -c 'import os, sys
if sys.version_info < (3, 11): sys.exit(1)
print(os.path.realpath(sys.executable))' 2>/dev/null && return
    done
    return 1
}

# A failure here is not fatal: training needs no Qt, and the window names what it lacks.
install_system_packages() {
    wanted=$("$python" -c 'from perceptron_gui.ui import display; print(display.DEBIAN_PACKAGES)')
    if ! "$python" -c 'import ensurepip, venv' 2>/dev/null; then
        wanted="$wanted $("$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')"
    fi
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt-get here. If the app lacks a library or fonts, install your"
        echo "system's equals of these Debian packages: $wanted"
        return
    fi

    # Provides counts too, because newer releases have renamed some of the packages.
    present=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' |
        grep '^installed ' | tr -s ' ,' '\n\n')
    missing=
    for package in $wanted; do
        printf '%s\n' "$present" | grep -Fx "$package" >/dev/null || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0

    echo "Installing system packages:$missing"
    # One unreachable source fails the update, though the install may not need it.
    as_root sh -c "apt-get update
        DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing" ||
        printf 'Could not install them. As root, run:\n  apt-get install%s\n' "$missing"
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    else
        command -v sudo >/dev/null && sudo "$@"
    fi
}

fail() {
    echo "$*" >&2
    exit 2
}
