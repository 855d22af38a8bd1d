"""Checks that Qt can start, because where it can't, it aborts the process.

scripts/launch.py imports this for its package list before anything is installed.
"""

import ctypes
import os
import socket
import sys
from contextlib import suppress
from pathlib import Path

from perceptron_gui.learning.errors import InputError

DEBIAN_PACKAGES = (
    "libglib2.0-0 libgl1 libegl1 libfontconfig1 libdbus-1-3 libxkbcommon0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-xkb1 libxkbcommon-x11-0 fonts-dejavu-core "
    "fonts-inter"
)
INSTALL_HINT = (
    f"On Debian or Ubuntu, run:\n  sudo apt-get install {DEBIAN_PACKAGES}"
    if sys.platform == "linux"
    else "Try:\n  pip install --force-reinstall PySide6-Essentials"
)
_SEARCH_SYSTEM32_ONLY = 0x800
_NO_DISPLAY = (
    "There is no display to open the window on. Start it from a desktop, or over ssh -X. "
    "The commands train, check and export need no display."
)


def require_qt(window: bool) -> None:
    """Raise an `InputError` that says what to do if Qt, or a `window`, can't be had."""
    _load_windows_icu()
    try:
        from PySide6 import QtCore, QtWidgets
    except ImportError as error:
        raise InputError(f"Qt can't be loaded: {error}. {INSTALL_HINT}") from None
    if sys.platform != "linux" or QtWidgets.QApplication.instance():
        return
    if not window:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    plugins = Path(QtCore.QLibraryInfo.path(QtCore.QLibraryInfo.LibraryPath.PluginsPath))
    obstacle = ""
    for platform in _platforms():
        obstacle = _obstacle(platform, plugins / "platforms")
        if not obstacle:
            break
    if obstacle:
        raise InputError(obstacle)
    if not _has_fonts():
        raise InputError(f"No fonts are installed, so no text can be drawn. {INSTALL_HINT}")


def _load_windows_icu() -> None:
    """Load Windows' own icuuc.dll, which Qt 6.10 and later need, before Qt finds Anaconda's.

    That one names its functions differently. A library that is already loaded wins the search.
    """
    if sys.platform == "win32":
        with suppress(OSError):  # older Qt does without, and newer Qt names what it lacks
            ctypes.WinDLL("icuuc.dll", winmode=_SEARCH_SYSTEM32_ONLY)


def _platforms() -> list[str]:
    """The platforms that Qt will try, in its order."""
    chosen = os.environ.get("QT_QPA_PLATFORM", "").lower()
    if names := [entry.partition(":")[0] for entry in chosen.split(";") if entry]:
        return names
    if "WAYLAND_DISPLAY" in os.environ or os.environ.get("XDG_SESSION_TYPE") == "wayland":
        return ["wayland", "xcb"]
    return ["xcb"]


def _obstacle(platform: str, plugins: Path) -> str:
    """What keeps Qt from starting on `platform`, if anything."""
    wayland = platform.startswith("wayland")
    # The Wayland plugin's file name differs between versions of Qt.
    found = sorted(plugins.glob("libqwayland*.so" if wayland else f"libq{platform}.so"))
    if not found:
        return f"Qt has no platform named {platform}. Unset QT_QPA_PLATFORM."
    try:
        ctypes.CDLL(str(found[0]))  # Qt's own message blames the wrong library
    except OSError as error:
        return f"Qt lacks a system library: {error}. {INSTALL_HINT}"
    if (wayland and not _compositor_answers()) or (platform == "xcb" and not _x_server_answers()):
        return _NO_DISPLAY
    return ""


def _compositor_answers() -> bool:
    name = os.environ.get("WAYLAND_DISPLAY", "wayland-0")
    with socket.socket(socket.AF_UNIX) as client:
        return client.connect_ex(os.path.join(os.environ.get("XDG_RUNTIME_DIR", ""), name)) == 0


def _x_server_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: a server with no other client resets when its last one leaves.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))


def _has_fonts() -> bool:
    """Whether fontconfig knows a font. Qt lists three generic families even when there is none."""
    fontconfig = ctypes.CDLL("libfontconfig.so.1")
    fontconfig.FcConfigGetFonts.restype = ctypes.POINTER(ctypes.c_int)  # starts with the count
    fonts = fontconfig.FcConfigGetFonts(None, 0)  # the current configuration's system fonts
    return bool(fonts) and fonts[0] > 0
