"""Everything that needs Qt."""

import os

os.environ.setdefault("PYQTGRAPH_QT_LIB", "PySide6")  # even if PyQt is installed too
