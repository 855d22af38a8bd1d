import doctest
import importlib
from pathlib import Path

import pytest

from perceptron_gui import learning

FOLDER = Path(learning.__file__).parent
WITH_EXAMPLES = [
    ".".join(path.relative_to(FOLDER).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(FOLDER.rglob("*.py"))
    if b">>> " in path.read_bytes()
]


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_examples_print_what_they_show(name):
    failed, attempted = doctest.testmod(importlib.import_module(f"{learning.__name__}.{name}"))
    assert attempted
    assert not failed
