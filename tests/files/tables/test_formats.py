"""Files that their usual libraries wrote open as their CSV does, or are refused with the cause."""

import io
import json
import os
import pickle
import struct
import zipfile

import numpy as np
import pandas as pd
import pytest
import xlwt
from scipy import sparse
from scipy.io import savemat
from sklearn.datasets import dump_svmlight_file

from perceptron_gui.cli import main
from perceptron_gui.files.tables import extract_points, formats, guess_columns, read_table
from perceptron_gui.files.tables.workbook import visible_sheets
from perceptron_gui.learning.errors import InputError
from tests.files.workbooks import save_ods, save_workbook

X = np.random.default_rng(0).normal(size=(30, 4)).round(14)  # openpyxl writes 16 digits
X[::7, 1] = 0
Y = (X @ [1, -2, 0.5, 1] > 0).astype(int)
WORDS = np.array(["ant", "beetle"])[Y]
MATRIX = np.column_stack([X, Y])
ROWS = [[*point, label] for point, label in zip(X.tolist(), Y.tolist(), strict=True)]
LINES = [",".join(map(repr, row)) for row in ROWS]


def save_arrays(path, **arrays):
    if path.suffix == ".mat":
        savemat(path, arrays, do_compression=True)
    else:
        np.savez_compressed(path, **arrays)


WRITERS = {
    "matrix.npy": lambda path: np.save(path, MATRIX),
    "big-endian.npy": lambda path: np.save(path, np.asfortranarray(MATRIX, ">f8")),
    "text.npy": lambda path: np.save(path, MATRIX.astype(str)),
    "records.npy": lambda path: np.save(path, pd.DataFrame(ROWS).to_records(index=False)),
    "matrix.npz": lambda path: np.savez(path, MATRIX),
    "unnamed.npz": lambda path: np.savez(path, X, Y),
    "words.npz": lambda path: save_arrays(path, y=WORDS, X=X),
    "bytes.npz": lambda path: save_arrays(path, features=X, labels=WORDS.astype("S")),
    "bunch.npz": lambda path: save_arrays(path, data=X, target=Y > 0, feature_names=list("abcd")),
    "one-hot.npz": lambda path: save_arrays(path, X=X, Y=np.eye(2)[Y]),
    "images.npz": lambda path: save_arrays(path, images=X.reshape(30, 2, 2), labels=Y),
    "split.npz": lambda path: save_arrays(path, x_test=-X, y_test=Y, x_train=X, y_train=Y),
    "sparse.npz": lambda path: sparse.save_npz(path, sparse.csr_array(MATRIX)),
    "row.mat": lambda path: savemat(path, {"X": X, "y": Y, "n": 30, "about": {"year": 1}}),
    "column.mat": lambda path: save_arrays(path, Xval=-X, yval=Y, X=X, y=Y[:, None]),
    "turned.mat": lambda path: save_arrays(path, P=X.T, T=np.eye(2)[Y].T),
    "chars.mat": lambda path: save_arrays(path, X=sparse.csc_array(X), y=WORDS),
    "cells.mat": lambda path: save_arrays(path, meas=X, species=WORDS.astype(object)),
    "version-4.mat": lambda path: savemat(path, {"data": MATRIX}, format="4"),
    "from-0.libsvm": lambda path: dump_svmlight_file(X, Y, str(path), comment="note"),
    "from-1.txt": lambda path: dump_svmlight_file(X, Y, str(path), zero_based=False, query_id=Y),
    "book.xls": lambda path: save_workbook(path, Cover=[["Read me"]], Empty=[], Data=ROWS),
    "book.ods": lambda path: save_workbook(path, Cover=[["Read me"]], Empty=[], Data=ROWS),
    "lines.xlsx": lambda path: save_workbook(path, Cover=[["Hi"]], Data=[[row] for row in LINES]),
    "lines.xls": lambda path: save_workbook(path, Data=[[row.replace(",", ";")] for row in LINES]),
}


def taken(path, **options):
    table = read_table(path, **options)
    guess = guess_columns(table)
    assert guess.doubt is None
    return extract_points(table, guess.choice)


@pytest.mark.parametrize("name", WRITERS)
def test_each_kind_of_file_gives_the_points_to_the_bit(tmp_path, name):
    WRITERS[name](tmp_path / name)
    dataset = taken(tmp_path / name).dataset
    assert dataset.points.tobytes() == X.tobytes()
    assert dataset.labels.tolist() == (2 * Y - 1).tolist()


@pytest.mark.parametrize(
    "name", ["matrix.npy", "one-hot.npz", "row.mat", "from-1.txt", "book.xls", "book.ods"]
)
def test_each_kind_of_file_gives_the_run_of_its_csv(tmp_path, capsys, name):
    def report(path):
        assert main(["train", str(path), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    WRITERS[name](tmp_path / name)
    (tmp_path / "data.csv").write_text("\n".join(LINES))
    ours, of_csv = report(tmp_path / name), report(tmp_path / "data.csv")
    assert of_csv["updates"] > 0
    for key in "weights", "bias", "updates", "epochs":
        assert ours[key] == of_csv[key]


@pytest.mark.parametrize("name", ["a.xlsx", "a.xls", "a.ods", "a.npz", "a.mat"])
def test_a_sheet_or_variable_is_chosen_by_its_name(tmp_path, name):
    path = tmp_path / name
    if path.suffix in (".npz", ".mat"):
        save_arrays(path, May=MATRIX, June=MATRIX[:20])
    else:
        save_workbook(path, May=ROWS, June=ROWS[:20])
    assert "s (June), as May was read" in taken(path).left_out
    table = read_table(path, sheet="june")
    assert (len(table), table.sheet, table.sheets) == (20, "June", ("May", "June"))
    with pytest.raises(InputError, match=r"has no \w+ “July”. It has May, June"):
        read_table(path, sheet="July")


def test_a_variable_comes_with_its_own_labels_or_with_those_named(tmp_path):
    save_arrays(path := tmp_path / "a.npz", trainX=X, trainY=Y, testX=-X, testY=1 - Y, other=Y)
    assert read_table(path).sheets == ("trainX", "testX", "other")
    assert read_table(path, sheet="testX").names[-1] == "testY"
    assert read_table(path, sheet="testX,other").names[-1] == "other"
    assert len(read_table(path, sheet="testY").names) == 1


@pytest.mark.parametrize("shape", [(30,), (30, 1), (1, 30)])
def test_a_vector_is_one_column(tmp_path, shape):
    np.save(tmp_path / "y.npy", WORDS.reshape(shape))
    assert read_table(tmp_path / "y.npy").preview(30) == [[word] for word in WORDS]


def test_a_matrix_is_transposed_on_request(tmp_path):
    np.save(tmp_path / "a.npy", MATRIX.T)
    assert guess_columns(read_table(tmp_path / "a.npy")).doubt
    assert taken(tmp_path / "a.npy", transpose=True).dataset.points.tolist() == X.tolist()


def test_every_column_of_x_is_a_feature(tmp_path):
    np.savez(tmp_path / "a.npz", X=np.column_stack([np.arange(30), Y, 1 - Y]), y=Y)
    assert taken(tmp_path / "a.npz").dataset.feature_count == 3


def test_libsvm_keeps_labels_as_spelled_and_points_at_the_origin(tmp_path):
    (tmp_path / "and").write_text("# AND\n-1\n-1 2:1\n\n-1 1:1 # note\n+1 1:1 2:1")
    dataset = taken(tmp_path / "and").dataset
    assert dataset.points.tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert dataset.class_names == ("-1", "+1")
    assert read_table(tmp_path / "and").lines.tolist() == [2, 3, 5, 6]


def test_a_merged_cell_holds_for_its_rows_and_lines_are_the_sheets(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for row in range(2, 6):
        sheet.write(row, 1, row + 0.5)
    sheet.write_merge(2, 3, 2, 2, "a")
    sheet.write_merge(4, 5, 2, 2, "b")
    book.save(tmp_path / "a.xls")
    rows = [[None], ["kind", "u"], ["a", 2.5], [None, 3.5], ["b", 4.5], [None, 5.5]]
    save_ods(tmp_path / "a.ods", merges=["A3:A4", "A5:A6"], Data=rows)
    for name, column in ("a.xls", 2), ("a.ods", 0):
        table = read_table(tmp_path / name)
        assert [row[column] for row in table.preview(9)] == list("aabb")
        assert table.lines.tolist() == [3, 4, 5, 6]


@pytest.mark.parametrize("name", ["a.xls", "a.ods"])
def test_cells_come_as_they_were_typed(tmp_path, name):
    save_workbook(tmp_path / name, Class=[["007", 20240001, -0.5, "two  words"]])
    with (tmp_path / name).open("rb") as file:
        rows = visible_sheets(file, name)[0].rows(lambda _: None, as_shown=True)
    assert rows == [["007", "20240001", "-0.5", "two  words"]]


def archive(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as zipped:
        for name, contents in members.items():
            zipped.writestr(name, contents)
    return file.getvalue()


def saved(save, *arguments, **keywords):
    save(file := io.BytesIO(), *arguments, **keywords)
    return file.getvalue()


def npy_header(*shape):
    header = {"descr": "<f8", "fortran_order": False, "shape": shape}
    return saved(np.lib.format.write_array_header_1_0, header)


def ods(rows, columns, manifest="", sheets=1):
    table = (
        f'<t:table><t:table-row t:number-rows-repeated="{rows}"><t:table-cell value="1" '
        f't:number-columns-repeated="{columns}"/></t:table-row></t:table>'
    )
    content = f'<a xmlns:t="urn:oasis:names:tc:opendocument:xmlns:table:1.0">{table * sheets}</a>'
    return archive({"content.xml": content, "META-INF/manifest.xml": manifest})


def mat_with_unknown_type():
    """scipy's reader looks this type up outside its table, and crashes."""
    whole = saved(savemat, {"X": MATRIX})
    return whole[:176] + b"\xff\xff" + whole[178:]


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (npy_header(6_000_000, 2), "5,000,000 rows"),
        (archive({"X.npy": npy_header(10**6, 28, 28)}), "50,000,000 cells"),
        (saved(sparse.save_npz, sparse.coo_array((10**9, 10**9))), "5,000,000 rows"),
        (saved(savemat, {"X": sparse.csc_array((10**6, 1000))}), "50,000,000 cells"),
        (b"1 1:1 2000000000:1\n0 1:2", "2,000 columns"),
        (b"1 1:1 99999999999999999999:1\n0 1:2", "2,000 columns"),
        (ods(10**9, 2), "5,000,000 rows"),
        (ods(2, 10**9), "2,000 columns"),
        (ods(10**6, 20, sheets=3), "50,000,000 cells"),
        (ods(1, 1, "<encryption-data/>"), "has a password"),
        (b"1 1:1\n\n0 1:2\n1 2:1 1:1\n0 1:1", "Line 4 is not in libsvm's format"),
        (b"1,2 1:1\n3 1:2", "Line 1 .* one number as its label"),
        (saved(np.savez, X=X, y=Y[1:]), r"lengths of X \(30×4\) and y \(29\) don't match"),
        (saved(np.savez, X=X, y=X[:, :2]), "not one-hot"),
        (saved(np.save, X + 1j), "complex128"),
        (saved(np.save, 1.5), "no matrix"),
        (saved(savemat, {"data": {"X": X}}), "A struct"),
        (npy_header(9, 2), "damaged"),
        (saved(savemat, {"X": X}, do_compression=True)[:-9], "damaged"),
        (saved(np.savez, X=X)[:-30], "damaged"),
        (mat_with_unknown_type(), "damaged"),
        (b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM", "-v7"),
        (b"# Created by Octave\n# name: X\n1 2\n# name: y\n1", "Octave's text format"),
        (b"\x89HDF\r\n\x1a\n", "HDF5"),
        (pickle.dumps(ROWS), "pickle"),
        (b"<HTML>\n<table><tr><td>1</td></tr></table>", "web page"),
        (b"PAR1\x15\x04", "Parquet"),
        (b"\x1f\x8b\x08", "Unpack it"),
        (archive({"iris.data": "1,a"}), "zip archive of iris.data"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(tmp_path, contents, cause):
    (tmp_path / "file").write_bytes(contents)
    with pytest.raises(InputError, match=cause):
        read_table(tmp_path / "file")


@pytest.mark.parametrize("name", ["a.npz", "a.mat"])
def test_the_unpacked_size_is_limited(tmp_path, monkeypatch, name):
    monkeypatch.setattr(formats, "MAX_FILE_BYTES", 10_000)
    save_arrays(tmp_path / name, X=np.zeros((1000, 2)))
    with pytest.raises(InputError, match="unpacks to more than"):
        read_table(tmp_path / name)


def test_a_matlab_object_does_not_hide_the_matrices_beside_it(tmp_path):
    def element(kind, data):
        return struct.pack("<II", kind, len(data)) + data + bytes(-len(data) % 8)

    text, flags, matrix, opaque = 1, 6, 14, 17  # the format's own numbers
    names = b"".join(element(text, name) for name in (b"T", b"MCOS", b"table"))
    table = element(matrix, element(flags, struct.pack("<II", opaque, 0)) + names)
    (tmp_path / "a.mat").write_bytes(saved(savemat, {"X": X, "y": Y}) + table)
    assert taken(tmp_path / "a.mat").dataset.points.tolist() == X.tolist()


def test_nothing_is_unpickled(tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    np.savez(tmp_path / "a.npz", X=X, y=np.array([MakesFolder()] * 30))
    with pytest.raises(InputError, match="y holds pickled Python objects"):
        read_table(tmp_path / "a.npz")
    assert not (tmp_path / "made").exists()
