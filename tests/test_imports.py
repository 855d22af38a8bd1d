"""The package's imports point one way, also those inside functions or for types alone.

The empty window loads only what it needs.
"""

import ast
import os
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import perceptron_gui

PACKAGE = Path(perceptron_gui.__file__).parent
LAYERS = ["learning", "wording", "files", "ui", "cli"]


def module_name(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


def import_graph():
    """For each of the package's modules, all that it imports."""
    paths = {module_name(path): path for path in PACKAGE.rglob("*.py")}
    graph = {}
    for module, path in paths.items():
        imported = set()
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    submodule = f"{node.module}.{alias.name}"
                    imported.add(submodule if submodule in paths else node.module)
        graph[module] = imported
    return graph


def test_no_modules_import_each_other_in_a_circle():
    graph = import_graph()
    order = list(TopologicalSorter(graph).static_order())  # raises CycleError, naming the circle
    assert order.index("perceptron_gui.learning.errors") < order.index("perceptron_gui.cli")


def test_no_layer_imports_from_one_above_it():
    graph = import_graph()
    for height, layer in enumerate(LAYERS):
        above = tuple(f"perceptron_gui.{name}" for name in LAYERS[height + 1 :])
        for module, imported in graph.items():
            if module.startswith(f"perceptron_gui.{layer}"):
                assert [name for name in imported if name.startswith(above)] == [], module


def test_only_ui_imports_qt():
    for module, imported in import_graph().items():
        if not module.startswith("perceptron_gui.ui"):
            libraries = {name.split(".")[0] for name in imported}
            assert not libraries & {"PySide6", "pyqtgraph"}, module


EMPTY_WINDOW = """
import sys
from PySide6.QtCore import QTimer
from perceptron_gui.cli import main
from perceptron_gui.ui.application import application
QTimer.singleShot(0, application(), lambda: (print(*sys.modules), application().exit()))
main([])
"""
LIBRARIES_FOR_LATER = {"pandas", "scipy", "sklearn", "numba", "PIL", "av", "ziamath", "openpyxl"}
# Of each of these folders, the empty window may load only the files that are named.
NEEDED_AT_ONCE = {
    "files.tables": {"options", "names", "cells"},
    "files.homework": {"conventions"},
    "learning.homework": set(),
    "ui.dialogs": {"dialog", "pins"},
    "ui.export": set(),
    "ui.homework": {"commands"},
    "ui.panels": {"docks", "panel"},
}


def test_the_empty_window_loads_no_readers_dialogs_panels_or_exports(tmp_path):
    homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"), str(tmp_path))
    environment = {**os.environ, **homes, "QT_QPA_PLATFORM": "offscreen"}
    line = [sys.executable, "-c", EMPTY_WINDOW]
    loaded = set(subprocess.check_output(line, env=environment, text=True, timeout=60).split())
    assert "perceptron_gui.ui.window.main_window" in loaded
    assert not loaded & {*LIBRARIES_FOR_LATER, "numpy.random"}
    for folder, needed in NEEDED_AT_ONCE.items():
        prefix = f"perceptron_gui.{folder}."
        assert {name.removeprefix(prefix) for name in loaded if name.startswith(prefix)} <= needed
