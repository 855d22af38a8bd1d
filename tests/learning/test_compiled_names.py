"""numba learns each method for all named tuples at once, so it would hide a field of that name."""

import inspect
import pkgutil
from importlib import import_module

from perceptron_gui.learning import learners, models, speed, training


def test_no_field_of_a_model_or_learner_has_the_name_of_anothers_method():
    modules = [
        import_module(module.name)
        for package in (learners, models, speed, training)
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    ]
    kinds = [
        kind for module in modules for kind in vars(module).values() if hasattr(kind, "_fields")
    ]
    fields = {field for kind in kinds for field in kind._fields}
    methods = {name for kind in kinds for name, _ in inspect.getmembers(kind, inspect.isfunction)}
    assert {"score", "step"} <= methods
    assert not fields & methods
