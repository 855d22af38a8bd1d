"""A row for each update, for a spreadsheet."""

from perceptron_gui.files.updates_table import write_updates
from perceptron_gui.ui.export.contract import Export, Format


def write(export: Export) -> None:
    write_updates(export.run.finish(export.progress), export.path, export.progress)
    export.note_working_weights()


UPDATES = Format(".csv", "Table of updates (CSV)", write, holds="updates", drawn=False)
