"""Public data files, as people really have them."""

import json

import numpy as np

from perceptron_gui.files.tables import DataOptions, extract_points, guess_columns, read_table


def test_every_file_gives_its_listed_figures(public_files, subtests):
    for entry in json.loads((public_files / "manifest.json").read_text()):
        with subtests.test(entry["file"]):
            words = entry["options"].split()
            options = {key[2:]: value for key, value in zip(words[::2], words[1::2], strict=True)}
            table = read_table(public_files / entry["file"])
            guessed = guess_columns(table, DataOptions(**options))
            taken = extract_points(table, guessed.choice)
            labels = taken.dataset.labels
            assert guessed.doubt is None
            assert guessed.choice.label == (entry["label_column"] - 1,)
            assert taken.dataset.feature_count == entry["feature_count"]
            assert entry["expect"] == {
                "rows": len(labels),
                "skipped_rows": taken.skipped_rows,
                "class_counts": {"-1": np.sum(labels < 0), "+1": np.sum(labels > 0)},
            }


def test_files_that_need_options_are_never_taken_without_them(public_files):
    for entry in json.loads((public_files / "manifest.json").read_text()):
        if entry["options"]:
            assert (
                "--positive" in guess_columns(read_table(public_files / entry["file"])).doubt.remedy
            )
