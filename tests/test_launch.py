"""The launcher, offline, in a checkout whose app only tells how it was started."""

import json
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock, call

import pytest

SCRIPTS = Path(__file__).parents[1] / "scripts"
FILES = {
    "pyproject.toml": """
[project]
name = "perceptron-gui"
dependencies = ["pip"]
optional-dependencies = { video = [], test = ["perceptron-gui[video]"] }
""",
    "perceptron_gui/__init__.py": "",
    "perceptron_gui/ui/display.py": "DEBIAN_PACKAGES = ''",
    "perceptron_gui/__main__.py": """
import json, random, sys
print(json.dumps([open(name).read() for name in sys.argv[1:]]))
""",
}
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


def start(checkout, folder, **variables):
    (folder / "points.csv").write_text("1,1,1")
    result = subprocess.run(
        [sys.executable, checkout / "scripts" / "launch.py", "app", "points.csv"],
        env={**os.environ, "PIP_NO_INDEX": "1", **variables},
        cwd=folder,
        capture_output=True,
    )
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout) == ["1,1,1"]
    return result.stderr


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    root = tmp_path_factory.mktemp("checkout")
    shutil.copytree(SCRIPTS, root / "scripts")
    for name, text in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    assert b"Setting up" in start(root, root)
    return root


@pytest.fixture
def checkout(original, tmp_path):
    """It was set up, and then moved."""
    moved = original.rename(tmp_path / "José Ávila")
    yield moved
    moved.rename(original)


@pytest.mark.parametrize("locale", [{}, ASCII_LOCALE])
def test_a_moved_checkout_starts_with_no_set_up_in_any_locale(checkout, tmp_path, locale):
    assert start(checkout, tmp_path, **locale) == b""


def test_a_venv_that_an_earlier_release_set_up_is_kept(checkout, tmp_path):
    (mark,) = checkout.glob("*/ready-app")
    mark.write_bytes(os.fsencode(checkout) + b"\n" + mark.read_bytes())
    installed = mark.with_name("installed")
    installed.touch()
    (tmp_path / "random.py").write_text("raise SystemExit(3)")
    start(checkout, tmp_path)
    assert installed.exists()
    assert start(checkout, tmp_path) == b""


def test_a_users_files_hide_no_module(checkout, tmp_path):
    for own in (tmp_path / "random.py", tmp_path / "perceptron_gui.py", checkout / "random.py"):
        own.write_text("raise SystemExit(3)")
        assert start(checkout, own.parent) == b""
        own.unlink()


@pytest.mark.skipif(sys.platform == "win32", reason="it is a shell script")
def test_a_double_click_on_a_mac_starts_the_app_from_any_folder(checkout, tmp_path):
    for name in ("run", "run.command"):
        shutil.copy(SCRIPTS.parent / name, checkout)
    result = subprocess.run([checkout / "run.command"], cwd=tmp_path, capture_output=True)
    assert (result.returncode, result.stdout) == (0, b"[]\n")


def launcher_on(platform, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        return runpy.run_path(str(SCRIPTS / "launch.py"))


def test_on_a_mac_qt_is_not_installed_under_a_dot_folder(monkeypatch):
    assert not launcher_on("darwin", monkeypatch)["VENV"].name.startswith(".")


def test_a_double_click_on_windows_starts_the_app_with_no_console(monkeypatch):
    main, popen = launcher_on("win32", monkeypatch)["main"], Mock()
    monkeypatch.setitem(main.__globals__, "is_ready", lambda need: True)
    monkeypatch.setattr(subprocess, "Popen", popen)
    with pytest.raises(SystemExit):
        main("app")
    python, script = popen.call_args.args[0]
    assert (python.name, script.is_file()) == ("pythonw.exe", True)


def test_the_tests_need_all_that_the_app_needs_and_never_the_project_itself(monkeypatch):
    requirements = launcher_on(sys.platform, monkeypatch)["requirements"]
    assert {*requirements("app"), "pytest"} <= set(requirements("test"))
    assert not any("perceptron" in each for each in requirements("test"))


@pytest.mark.parametrize(("job", "needs_browser"), [("check", True), ("test", False)])
def test_only_the_full_check_installs_a_browser_and_insists_on_it(monkeypatch, job, needs_browser):
    main, install, become = launcher_on("linux", monkeypatch)["main"], Mock(), Mock()
    stand_ins = {
        "is_ready": lambda need: True,
        "install_system_packages": install,
        "become": become,
    }
    for name, stand_in in stand_ins.items():
        monkeypatch.setitem(main.__globals__, name, stand_in)
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(shutil, "which", lambda program: None)
    monkeypatch.setattr(subprocess, "call", lambda command: 0)
    monkeypatch.chdir(SCRIPTS)  # so that the launcher's change of folder is undone
    main(job, "-k", "browser")
    assert become.call_args.args[-3:] == ("pytest", "-k", "browser")
    assert ("PERCEPTRON_GUI_NEEDS_BROWSER" in os.environ) == needs_browser
    assert install.call_args_list == [call(["chromium", "chromium-driver"])] * needs_browser


class OldComputer:
    """Stands in for Python 3.9 and the programs that the launcher runs there."""

    def __init__(self, monkeypatch):
        self.pythons = {sys.executable: "3.9", "uv's python": "3.13"}
        self.answers = {"find": "uv's python"}  # what a command with this word prints
        self.failing, self.steps, self.become = None, [], Mock(side_effect=SystemExit(0))
        self._move = launcher_on(sys.platform, monkeypatch)["move_to_a_supported_python"]
        self._move.__globals__.update(
            sys=SimpleNamespace(
                **vars(sys) | {"version_info": (3, 9), "argv": ["launch.py", "app"]}
            ),
            version_of=lambda *python: self.pythons.get(python[0]),
            output_of=self._output_of,
            step=self._step,
            become=self.become,
        )
        self.root = self._move.__globals__["ROOT"]

    def _output_of(self, *command):
        return next((self.answers[word] for word in command if word in self.answers), None)

    def _step(self, *command):
        self.steps.append(command)
        return int(self.failing in command)

    def launch(self):
        with pytest.raises(SystemExit) as ending:
            self._move()
        return ending.value.code


def test_an_old_python_gets_a_newer_one_and_leaves_the_system_alone(monkeypatch, capsys):
    computer = OldComputer(monkeypatch)
    computer.launch()
    computer.become.assert_called_once_with("uv's python", "launch.py", "app")
    assert "Getting Python 3.13 with the tool uv" in capsys.readouterr().err
    _, pip, uv = computer.steps
    assert pip[0].is_relative_to(computer.root)
    assert {"--no-bin", "--no-registry"} <= set(uv)


def test_the_python_that_made_the_venv_is_used_again_with_no_download(monkeypatch):
    computer = OldComputer(monkeypatch)
    computer.answers["import sys; print(sys._base_executable)"] = "uv's python"
    computer.launch()
    computer.become.assert_called_once_with("uv's python", "launch.py", "app")
    assert computer.steps == []


@pytest.mark.parametrize("failing", ["venv", "pip", "--no-bin", "find"])
def test_a_failed_download_says_what_to_do(monkeypatch, capsys, failing):
    computer = OldComputer(monkeypatch)
    computer.failing = failing
    computer.answers.pop(failing, None)
    assert computer.launch() == 2
    assert "Check your internet connection, or install Python 3.13" in capsys.readouterr().err
