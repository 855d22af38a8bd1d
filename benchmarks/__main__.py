"""Prints each section as a Markdown table. Each runs in a process of its own."""

import compileall
import os
import subprocess
import sys
import tempfile
from importlib import import_module

import perceptron_gui

SECTIONS = ("starting", "training", "frames", "response", "endurance", "files", "exports", "growth")


def main() -> None:
    chosen = sys.argv[1:] or SECTIONS
    if unknown := set(chosen) - set(SECTIONS):
        sys.exit(f"No section {unknown.pop()}. The sections are {', '.join(SECTIONS)}.")
    if len(chosen) > 1:
        for section in chosen:
            subprocess.run([sys.executable, "-m", "benchmarks", section], check=True)
        return
    if sys.platform == "linux" and "DISPLAY" not in os.environ:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    compileall.compile_dir(perceptron_gui.__path__[0], quiet=1)  # as installing does
    module = import_module(f"benchmarks.{chosen[0]}")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_DATA_HOME"] = os.environ["XDG_CONFIG_HOME"] = scratch
        print(f"\n### {chosen[0].capitalize()}\n")
        for row in (module.HEADING, ["---"] * len(module.HEADING)):
            print(f"| {' | '.join(row)} |")
        for row in module.rows():
            print(f"| {' | '.join(row)} |", flush=True)


main()
