"""The package's imports point one way, also those inside functions or for types alone."""

import ast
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
