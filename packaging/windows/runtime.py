"""Makes a folder with a Python for Windows, the app and its libraries, and little else."""

import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
PYTHON = "3.12"

# pip reads a requirement's conditions as on Linux, so it misses what pandas needs on Windows.
_WINDOWS_ONLY = ["tzdata"]
_UNUSED_IN_PYTHON = [
    *("Lib/site-packages", "Lib/test", "Lib/ensurepip", "Lib/venv", "Lib/lib2to3"),
    *("Lib/idlelib", "Lib/tkinter", "Lib/turtle*", "DLLs/_tkinter.pyd", "tcl*.dll", "tk*.dll"),
    *("DLLs/*_test*", "**/__pycache__"),
]
_UNUSED_IN_PACKAGES = [
    *("bin", "*.whl", "*.dist-info/direct_url.json", "pyqtgraph/examples", "**/tests"),
    *("**/*.pyi", "**/*.lib", "**/*.pyx", "**/*.pxd"),
    # An old copy of Microsoft's C++ library, if loaded first, can crash code that needs a new one.
    *("shiboken6/msvcp*.dll", "shiboken6/vc*.dll", "shiboken6/concrt*.dll"),
]
_QT_MODULES = [
    "Core",
    "Gui",
    "Widgets",
    "Svg",
    "OpenGL",
    "OpenGLWidgets",
    "Test",
]  # 3 for pyqtgraph
_USED_IN_QT = [
    *("*.py", "support/*.py", "pyside6.abi3.dll"),
    *(f"Qt{module}.pyd" for module in _QT_MODULES),
    *(f"Qt6{module}.dll" for module in _QT_MODULES),
    *("plugins/platforms/qwindows.dll", "plugins/platforms/qoffscreen.dll"),
    *("plugins/iconengines/qsvgicon.dll", "plugins/imageformats/qsvg.dll"),
    "plugins/imageformats/qjpeg.dll",
]


def make_runtime(python: Path, work: Path) -> None:
    """Fill the folder `python`. conda's own environment is left in `work / "windows"`."""
    print("Fetching Python", flush=True)
    conda_create(work / "windows", "--platform", "win-64", f"python={PYTHON}")
    _copy_python(work / "windows", python)
    # Only the same version of Python can write its .pyc files.
    conda_create(work / "linux", f"python={PYTHON}", "pip")
    linux_python = work / "linux/bin/python"

    print("Fetching the libraries", flush=True)
    packages = python / "Lib/site-packages"
    run(
        *(linux_python, "-I", "-m", "pip", "install", "--quiet", "--root-user-action=ignore"),
        *("--platform=win_amd64", "--only-binary=:all:", "--no-compile", "--target", packages),
        *("--constraint", HERE / "constraints.txt", f"{PROJECT}[video]", *_WINDOWS_ONLY),
    )
    _remove(packages, _UNUSED_IN_PACKAGES)
    _keep_only(packages / "PySide6", _USED_IN_QT)

    print("Compiling", flush=True)
    # The usual .pyc file holds its source's time, which unzipping changes.
    run(
        *(linux_python, "-I", "-W", "ignore", "-m", "compileall", "-q", "-j0"),
        *("--invalidation-mode=unchecked-hash", "-s", python, python / "Lib"),
    )


def run(*command: str | Path, cwd: Path | None = None) -> None:
    subprocess.run(command, check=True, cwd=cwd)


def conda_create(prefix: Path, *arguments: str) -> None:
    run(
        *("micromamba", "create", "--quiet", "--yes", "--prefix", prefix),
        *("--override-channels", "--channel", "conda-forge", *arguments),
    )


def _copy_python(environment: Path, python: Path) -> None:
    for folder in ("Lib", "DLLs"):
        shutil.copytree(environment / folder, python / folder)
    # Beside python.exe, Windows finds a library without conda's changes to PATH.
    for pattern in ("python*.exe", "*.dll", "Library/bin/*.dll"):
        for path in environment.glob(pattern):
            shutil.copy(path, python)
    _remove(python, _UNUSED_IN_PYTHON)
    # With this file, Python ignores PYTHONPATH, PYTHONHOME, the registry and the user's packages.
    search_path = python / f"python{PYTHON.replace('.', '')}._pth"
    search_path.write_text("Lib\nDLLs\nLib\\site-packages\n")


def _remove(folder: Path, patterns: list[str]) -> None:
    for pattern in patterns:
        for path in sorted(folder.glob(pattern), reverse=True):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def _keep_only(folder: Path, patterns: list[str]) -> None:
    kept = {path for pattern in patterns for path in folder.glob(pattern)}
    for path in sorted(folder.rglob("*"), reverse=True):
        if path.is_file() and path not in kept:
            path.unlink()
        elif path.is_dir() and not any(path.iterdir()):
            path.rmdir()
