"""The program as a process: its streams, its signals, and what `show` leaves behind."""

import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from perceptron_gui import cli
from perceptron_gui.cli import terminal
from perceptron_gui.files.lessons.lesson_file import read_lesson

ROOT = Path(__file__).parents[2]
needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")

PRELUDE = """
import gc, json, os, signal, sys, time
from pathlib import Path
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox
import perceptron_gui
from perceptron_gui.ui.application import application
from perceptron_gui.ui.window.main_window import MainWindow
from perceptron_gui.ui.state import recovery

recovery.folder = lambda: Path("unsaved").absolute()
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, ".")
application()

def window():
    return next(w for w in QApplication.topLevelWidgets() if isinstance(w, MainWindow))

def settings():
    own_hook = sys.excepthook is sys.__excepthook__
    own_handler = signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
    return [gc.isenabled(), sys.getswitchinterval() > 0.001, own_hook, own_handler]

def fail():
    raise RuntimeError("from a handler")

def note_and_close():
    print(json.dumps([settings(), window().findChild(QMessageBox).text()]))
    window().close()
"""
USUAL, GUARDED = [True] * 4, [False] * 4


@pytest.fixture
def python(tmp_path):
    def python(code, prelude=PRELUDE):
        path = os.pathsep.join([str(ROOT), *sys.path])
        return subprocess.run(
            [sys.executable, "-c", prelude + dedent(code)],
            env={**os.environ, "PYTHONPATH": path},
            cwd=tmp_path,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,  # only so that a hang ends
        )

    return python


def printed(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_show_guards_its_window_and_then_puts_everything_back(python):
    result = python("""
        for _ in range(2):
            QTimer.singleShot(0, fail)
            QTimer.singleShot(0, note_and_close)
            perceptron_gui.show([[0, 0], [1, 1]], [0, 1])
            print(json.dumps([settings(), gc.get_freeze_count()]))
    """)
    lines = printed(result)
    assert len(lines) == 4
    for (during, message), after in zip(lines[::2], lines[1::2], strict=True):
        assert (during, after) == (GUARDED, [USUAL, 0])
        assert "from a handler" in message


def test_in_ipython_the_window_is_guarded_between_cells_until_it_closes(python):
    result = python("""
        from types import SimpleNamespace
        events = {}
        class Shell:
            active_eventloop = "qt6"
            events = SimpleNamespace(register=events.__setitem__)
        shell = Shell()
        sys.modules["IPython"] = SimpleNamespace(get_ipython=lambda: shell)

        perceptron_gui.show()
        for event in ("post_run_cell", "pre_run_cell", "post_run_cell"):
            events[event](None)
            print(json.dumps(settings()))
        window().close()
        while not gc.isenabled():
            QApplication.processEvents()
        events["post_run_cell"](None)
        print(json.dumps(settings()))
    """)
    assert printed(result) == [GUARDED, USUAL, GUARDED, USUAL]


@needs_signals
@pytest.mark.parametrize(
    ("name", "opening", "status"),
    [
        ("SIGTERM", "perceptron_gui.show([[0], [1]], [0, 1])", -signal.SIGTERM),
        ("SIGTERM", "start()", 143),
        ("SIGINT", "start()", 130),
    ],
)
def test_a_signal_keeps_unsaved_work_and_leaves_no_draft(python, tmp_path, name, opening, status):
    result = python(f"""
        from perceptron_gui.cli import start
        from perceptron_gui.files.disk import replacing

        def export(progress):
            with replacing(Path("film.gif")):
                os.kill(os.getpid(), signal.{name})
                while True:
                    progress(0)
                    time.sleep(0.01)

        def edit_and_export():
            for action in ("select-all", "flip"):
                window().named_actions[action].trigger()
            window().workspace.jobs.start("export", export, print)

        recovery.Recovery.keep = lambda self: None  # only the signal may write the copy
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.argv[1:] = ["--example", "xor"]
        QTimer.singleShot(0, edit_and_export)
        {opening}
    """)
    assert (result.returncode, "Traceback" in result.stderr) == (status, False), result.stderr
    (copy,) = (tmp_path / "unsaved").iterdir()
    assert read_lesson(copy).dataset.labels[:2].tolist() == [1, -1]  # both began as -1, +1
    assert list(tmp_path.glob("*film*")) == []


@needs_signals
def test_sigterm_in_a_commands_export_leaves_no_draft(python, tmp_path):
    code = """
        import os, signal, sys
        from perceptron_gui.cli import start
        os.fsync = lambda file: signal.raise_signal(signal.SIGTERM)
        sys.argv[1:] = ["export", "--example", "xor", "-o", "xor.csv"]
        start()
    """
    assert python(code, prelude="").returncode == 143
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("encoding", "name"), [("cp1252", "Größe"), ("gbk", "长度")])
def test_a_pipe_in_a_code_page_gets_plain_symbols(monkeypatch, tmp_path, encoding, name):
    pipe = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(pipe, encoding))
    table = tmp_path / "table.csv"
    table.write_text("0,0,-1\n1,1,1\n2,1,1\n")
    for command in ("train", "check"):
        assert cli.main([command, str(table)]) == 0
    text = pipe.getvalue().decode("ascii")
    assert "x1, x2" in text
    assert not set(text) & set("?\\")

    table.write_text(f"{name},b,label\n0,0,-1\n1,1,1\n2,1,1\n", "utf-8")
    assert cli.main(["train", str(table)]) == 0
    assert name in pipe.getvalue().decode(encoding)


@pytest.mark.parametrize(
    ("arguments", "status", "shown"),
    [(["examples"], 0, []), (["missing.csv"], 2, ["missing.csv"]), (["--bad"], 2, ["--bad"])],
)
def test_with_no_console_a_refusal_comes_in_a_box(monkeypatch, arguments, status, shown):
    boxes = []
    monkeypatch.setattr(terminal, "_show_box", boxes.append)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    with monkeypatch.context() as patch:
        for name, value in {"argv": ["app", *arguments], "stdout": None, "stderr": None}.items():
            patch.setattr(sys, name, value)
        with pytest.raises(SystemExit) as stop:
            cli.start()
    assert stop.value.code == status
    assert all(phrase in box for phrase, box in zip(shown, boxes, strict=True))
