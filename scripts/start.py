"""Runs the app from this checkout, which is not installed."""

import runpy
import sys
from importlib import import_module
from pathlib import Path

# Only the package comes from the checkout, so that a user's random.py there hides no module.
sys.path[0] = str(Path(__file__).resolve().parents[1])
import_module("perceptron_gui")
del sys.path[0]
runpy.run_module("perceptron_gui", run_name="__main__")
