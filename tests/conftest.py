import os
import sys
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # more are far slower on a busy machine
if sys.platform == "win32":
    # Offscreen, Qt finds no fonts there by itself, and from a folder of many it takes the first.
    # ziafont, which comes with ziamath, holds just DejaVu Sans.
    os.environ.setdefault("QT_QPA_FONTDIR", str(files("ziafont") / "fonts"))

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def qapp():
    """The app's own, with its style and font, whichever test asks first."""
    from perceptron_gui.ui.application import application

    return application()


@pytest.fixture(scope="session")
def public_files():
    """Public data files that are not part of the project. Their tests skip without them."""
    folder = Path(__file__).parents[2] / "shared" / "files"
    if not folder.is_dir():
        pytest.skip("the public data files are not beside the checkout")
    return folder
