"""Checks that Qt can start, because where it can't, it aborts the process."""

import ctypes
import os
import sys
from pathlib import Path

from ..learning.errors import InputError

DEBIAN_PACKAGES = (
    "libglib2.0-0 libgl1 libegl1 libfontconfig1 libdbus-1-3 libxkbcommon0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-xkb1 libxkbcommon-x11-0 fonts-dejavu-core"
)
INSTALL_HINT = f"On Debian or Ubuntu, run:\n  sudo apt-get install {DEBIAN_PACKAGES}"


def require_qt(window: bool) -> None:
    """Raise an `InputError` that says what to do if Qt, or a `window`, can't be had."""
    try:
        from PySide6 import QtCore, QtWidgets
    except ImportError as error:
        raise InputError(f"Qt can't be loaded: {error}. {INSTALL_HINT}") from None
    if sys.platform != "linux" or QtWidgets.QApplication.instance():
        return
    if not window:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    wayland = Path(os.environ.get("XDG_RUNTIME_DIR", ""), os.environ.get("WAYLAND_DISPLAY", "-"))
    if platform != "xcb" and (platform.split(";")[0] not in ("", "wayland") or wayland.exists()):
        return
    plugins = QtCore.QLibraryInfo.path(QtCore.QLibraryInfo.LibraryPath.PluginsPath)
    try:
        ctypes.CDLL(f"{plugins}/platforms/libqxcb.so")
    except OSError as error:
        raise InputError(f"Qt lacks a system library: {error}. {INSTALL_HINT}") from None
    if platform == "wayland" or not _x_server_answers():
        raise InputError(
            "There is no display to open the window on. Start it from a desktop, or over ssh -X. "
            "The commands train, check and export need no display."
        )


def _x_server_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: a server with no other client resets when its last one leaves.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
