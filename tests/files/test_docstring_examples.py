import doctest
from importlib import import_module
from pkgutil import walk_packages

import pytest

from perceptron_gui import cli, files


@pytest.mark.parametrize("package", [files, cli])
def test_the_examples_print_what_they_show(package):
    inside = walk_packages(package.__path__, f"{package.__name__}.")
    modules = [package, *(import_module(module.name) for module in inside)]
    failed, attempted = map(sum, zip(*map(doctest.testmod, modules), strict=True))
    assert attempted
    assert not failed
