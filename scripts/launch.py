"""Installs the dependencies where needed, then runs the app, the tests or every check.

    launch.py app|test|check [ARGUMENTS]

It has only the standard library, and must start on any Python 3.8 or later to get a newer one.
The project itself is not installed. An editable install records the checkout's path, which goes
stale when the folder moves, and which Python 3.11 misreads unless it is ASCII.
"""

from __future__ import annotations

import importlib.util
import os
import platform
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[1]
PROJECT = ROOT / "pyproject.toml"
# iCloud marks all files under a dot-folder as hidden, and Qt skips hidden plugins.
# It leaves alone a folder whose name ends in .nosync.
VENV = ROOT / ("venv.nosync" if sys.platform == "darwin" else ".venv")
WINDOWS = sys.platform == "win32"
PROGRAMS = VENV / ("Scripts" if WINDOWS else "bin")
PYTHON = PROGRAMS / ("python.exe" if WINDOWS else "python")
PIP = (PYTHON, "-P", "-m", "pip")  # -P keeps the working folder's files from hiding modules
START = ROOT / "scripts" / "start.py"
BROWSER_PACKAGES = ["chromium", "chromium-driver"]  # Debian's, for the test of the web page
UV_PYTHON = "3.13"  # the version that uv gets, which suits every computer
# Wheels only: building numba or av from source needs compilers and libraries that few have.
INSTALL = ("install", "--disable-pip-version-check", "--only-binary=:all:")
EXTRAS = {"app": ["video"], "test": ["video", "test"]}


def main(job: str, *arguments: str) -> NoReturn:
    need = "app" if job == "app" else "test"
    if not is_ready(need):
        move_to_a_supported_python()
        set_up(need)
    if job == "app":
        if WINDOWS and not arguments:  # so that the console of a double click can close
            subprocess.Popen([PROGRAMS / "pythonw.exe", START])
            sys.exit()
        become(PYTHON, START, *arguments)
    os.chdir(ROOT)
    if job == "check":
        if sys.platform == "linux" and not shutil.which("chromedriver"):
            install_system_packages(BROWSER_PACKAGES)
        os.environ["PERCEPTRON_GUI_NEEDS_BROWSER"] = "1"  # so that its test fails, and never skips
        for check in ("ruff check .", "ruff format --check .", "mypy"):
            if status := subprocess.call([PYTHON, "-m", *check.split()]):
                sys.exit(status)
    become(PYTHON, "-m", "pytest", *arguments)


def is_ready(need: str) -> bool:
    mark = VENV / f"ready-{need}"
    return PYTHON.exists() and mark.exists() and mark.read_bytes() == PROJECT.read_bytes()


def requirements(need: str) -> list[str]:
    import tomllib  # only now, because it came with Python 3.11

    project = tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"]
    for extra in EXTRAS[need]:
        wanted += project["optional-dependencies"][extra]
    # One extra names another through the project, which pip must not look for in an index.
    return [each for each in wanted if not each.startswith(project["name"])]


def supported_versions() -> list[str]:
    """Those for which every dependency has a wheel, newest first."""
    if sys.platform == "darwin" and platform.machine() == "x86_64":
        return ["3.13", "3.12", "3.11"]  # numba's wheels for Intel Macs end there
    return ["3.14", "3.13", "3.12", "3.11"]


def version_of(*python: str | Path) -> str | None:
    return output_of(*python, "-c", "import sys; print('%d.%d' % sys.version_info[:2])")


def move_to_a_supported_python() -> None:
    """Start again under one, if this is none. A newer one is tried, since wheels may have come."""
    versions = supported_versions()
    if version_of(sys.executable) in versions:
        return
    named = [["py", f"-{each}"] if WINDOWS else [f"python{each}"] for each in versions]
    # The Python that made the venv may be uv's, which is not on the PATH.
    maker = output_of(PYTHON, "-X", "utf8", "-c", "import sys; print(sys._base_executable)")
    for python in [[maker], *named] if maker else named:
        if version_of(*python) in versions:
            become(*python, *sys.argv)
    if sys.version_info < (3, 11):  # noqa: UP036
        become(python_from_uv(), *sys.argv)


def python_from_uv() -> str:
    """Download a Python into uv's own folder, and return its path."""
    say(f"Python {platform.python_version()} is too old for perceptron-gui.")
    say(f"Getting Python {UV_PYTHON} with the tool uv. Your own Python stays as it is.")
    if lacking := packages_for_a_venv():
        install_system_packages(lacking)
    folder = VENV / "uv"  # so that it goes when the real venv is made
    python = folder / PYTHON.relative_to(VENV)
    uv = python.with_name("uv" + python.suffix)
    steps = [
        (sys.executable, "-I", "-m", "venv", "--clear", folder),  # -I, as -P came with 3.11
        (python, "-I", "-m", "pip", *INSTALL, "uv>=0.8"),
        (uv, "python", "install", "--no-bin", "--no-registry", UV_PYTHON),
    ]
    find = uv, "python", "find", "--system", "--managed-python", UV_PYTHON
    found = all(step(*each) == 0 for each in steps) and output_of(*find)
    if not found or version_of(found) != UV_PYTHON:
        fail(
            f"Could not get Python {UV_PYTHON}. The reason is above. Check your internet "
            f"connection, or install Python {UV_PYTHON} from python.org. Then try again."
        )
    say(f"Using {found}")
    return found


def which_python() -> str:
    versions = supported_versions()
    return (
        f"This is Python {platform.python_version()}, and perceptron-gui needs {versions[-1]} to "
        f"{versions[0]} on this computer. Install Python {versions[0]} from python.org, "
        "then try again."
    )


def set_up(need: str) -> None:
    say(f"Setting up in {VENV}. The first time takes a few minutes.")
    if sys.platform == "linux":
        install_system_packages(packages_for_the_app())
    # An install that was cut short can leave half a package that pip takes for whole.
    unfinished = VENV / "unfinished"
    if unfinished.exists() or not venv_is_usable():
        # The real path, so that the venv is remade, not broken, when python3 becomes a newer one.
        python = os.path.realpath(sys.executable)
        if step(python, "-P", "-m", "venv", "--clear", VENV) != 0:
            fail(f"Could not make {VENV} with {python}.")
    unfinished.touch()
    status = step(*PIP, *INSTALL, *requirements(need))
    if status in (0, 1):  # pip ended by itself
        unfinished.unlink()
    if status != 0:
        say("pip could not install the dependencies. Its reason is above.")
        supported = version_of(PYTHON) in supported_versions()
        fail("Put that right, then try again." if supported else which_python())
    for name in {"app", need}:
        (VENV / f"ready-{name}").write_bytes(PROJECT.read_bytes())


def venv_is_usable() -> bool:
    if version_of(PYTHON) not in (*supported_versions(), version_of(sys.executable)):
        return False
    return subprocess.run([*PIP, "--version"], capture_output=True).returncode == 0


def packages_for_the_app() -> list[str]:
    sys.path.append(str(ROOT))
    from perceptron_gui.ui.display import DEBIAN_PACKAGES

    return DEBIAN_PACKAGES.split() + packages_for_a_venv()


def packages_for_a_venv() -> list[str]:
    """Debian leaves out the part of Python that puts pip in a venv."""
    if importlib.util.find_spec("ensurepip"):
        return []
    return [f"python{version_of(sys.executable)}-venv"]


def install_system_packages(wanted: list[str]) -> None:
    """A failure here is not fatal: training needs no Qt, and the rest names what it lacks."""
    if not shutil.which("apt-get"):
        say("There is no apt-get here. If a library, a font or a program is missing, install your")
        say(f"system's equals of these Debian packages: {' '.join(wanted)}")
        return
    present = installed_debian_packages()
    missing = " ".join(package for package in wanted if package not in present)
    if not missing:
        return
    say(f"Installing system packages: {missing}")
    # One unreachable source fails the update, though the install may not need it.
    install = "DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends"
    command = ["sh", "-c", f"apt-get update; {install} {missing}"]
    if os.geteuid() != 0:
        command.insert(0, "sudo")
    if not shutil.which(command[0]) or step(*command) != 0:
        say(f"Could not install them. As root, run:\n  apt-get install {missing}")


def installed_debian_packages() -> set[str]:
    """Provides counts too, because newer releases have renamed some of the packages."""
    query = ["dpkg-query", "-W", "-f", "${db:Status-Status} ${Package} ${Provides}\n"]
    names = set()
    for line in subprocess.run(query, capture_output=True, text=True).stdout.splitlines():
        if line.startswith("installed "):
            names.update(line.replace(",", " ").split())
    return names


def step(*command: str | Path) -> int:
    """Standard input and output belong to the command that follows the set-up."""
    return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr)


def output_of(*command: str | Path) -> str | None:
    """What the command prints, or None if it fails."""
    try:
        answer = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError:
        return None
    return os.fsdecode(answer.stdout).strip() if answer.returncode == 0 else None


def become(*command: str | Path) -> NoReturn:
    if WINDOWS:  # it can't replace a process, so this one waits, and leaves Ctrl+C to the other
        process = subprocess.Popen(command)
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.exit(process.wait())
    os.execvp(command[0], command)


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def fail(text: str) -> NoReturn:
    say(text)
    sys.exit(2)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
