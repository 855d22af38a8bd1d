"""Everything that needs Qt. Start reading at `state/workspace.py` and `window/main_window.py`."""

import os

os.environ.setdefault("PYQTGRAPH_QT_LIB", "PySide6")  # even if PyQt is installed too
