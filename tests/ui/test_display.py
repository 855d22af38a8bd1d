"""Where Qt can't start, the app says what to do. A failure would abort, hence the processes."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from perceptron_gui.ui.display import DEBIAN_PACKAGES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks these parts")

ROOT = Path(__file__).parents[2]
DESKTOP = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM")
INSTALL = f"apt-get install {DEBIAN_PACKAGES}"
EXPORT = ("export", "--example", "iris", "-o", "iris.png")
WITHOUT_QT = "sys.modules['PySide6'] = None"
WITHOUT_XCB = """
import ctypes
class Library(ctypes.CDLL):
    def __init__(self, name, *rest, **options):
        if str(name).endswith("libqxcb.so"):
            raise OSError("libxcb-icccm.so.4: cannot open shared object file")
        super().__init__(name, *rest, **options)
ctypes.CDLL = Library
"""


@pytest.fixture
def launch(tmp_path):
    """Runs the command with no desktop, after the code in `before`."""

    def launch(*arguments, before="", **variables):
        environment = {name: value for name, value in os.environ.items() if name not in DESKTOP}
        for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"):
            environment[name] = str(tmp_path)
        code = f"import sys\n{before}\nfrom perceptron_gui.cli import main\nsys.exit(main())"
        return subprocess.run(
            [sys.executable, "-c", code, *arguments],
            env={**environment, "PYTHONPATH": str(ROOT), **variables},
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=60,  # a window that opens by mistake would never close
        )

    return launch


def assert_refused(result, *phrases):
    assert (result.returncode, result.stdout) == (2, ""), result.stderr
    assert "Traceback" not in result.stderr
    for phrase in phrases:
        assert phrase in result.stderr


@pytest.mark.parametrize(
    "variables",
    [
        {},
        {"DISPLAY": "nonsense"},
        {"WAYLAND_DISPLAY": "stale"},
        {"QT_QPA_PLATFORM": "xcb"},
        {"QT_QPA_PLATFORM": "wayland;xcb"},
    ],
    ids=str,
)
def test_no_display_is_explained(launch, tmp_path, variables):
    (tmp_path / "stale").touch()
    assert_refused(launch(**variables), "There is no display", "ssh -X")


def test_an_unknown_platform_is_named(launch):
    assert_refused(launch(QT_QPA_PLATFORM="cocoa"), "cocoa", "Unset QT_QPA_PLATFORM")


@pytest.mark.parametrize("arguments", [(), EXPORT], ids=["window", "export"])
def test_without_qt_the_packages_are_listed(launch, arguments):
    assert_refused(launch(*arguments, before=WITHOUT_QT), "Qt can't be loaded", INSTALL)


def test_training_needs_no_qt(launch):
    result = launch("train", "--example", "iris", "--json", before=WITHOUT_QT)
    assert result.returncode == 0, result.stderr
    assert '"weights"' in result.stdout


def test_a_missing_xcb_library_is_named(launch):
    assert_refused(launch(before=WITHOUT_XCB), "libxcb-icccm.so.4", INSTALL)


@pytest.mark.parametrize("arguments", [(), EXPORT], ids=["window", "export"])
def test_without_fonts_the_packages_are_listed(launch, tmp_path, arguments):
    fonts = tmp_path / "fonts.conf"
    fonts.write_text("<fontconfig/>")
    result = launch(*arguments, QT_QPA_PLATFORM="offscreen", FONTCONFIG_FILE=str(fonts))
    assert_refused(result, "No fonts", INSTALL)


def test_a_picture_needs_neither_a_display_nor_xcb(launch, tmp_path):
    result = launch(*EXPORT, "--size", "640x480", before=WITHOUT_XCB, QT_QPA_PLATFORM="xcb")
    assert result.returncode == 0, result.stderr
    with Image.open(tmp_path / "iris.png") as picture:
        assert picture.size == (640, 480)


def test_the_set_up_can_read_the_packages_with_nothing_installed():
    code = "from perceptron_gui.ui import display; print(display.DEBIAN_PACKAGES)"
    listed = subprocess.check_output([sys.executable, "-S", "-c", code], cwd=ROOT, text=True)
    assert listed.split() == DEBIAN_PACKAGES.split()
