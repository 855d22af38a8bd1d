"""Damaged files give sound points or an InputError, and nothing else."""

import io
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_gui.files.tables import extract_points, guess_columns, read_table
from perceptron_gui.learning.errors import InputError

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

TABLES = [
    b"id,x,y,label\n1,0.5,1.5,a\n2,2.5,3.5,b\n3,4.5,5.5,a\n",
    b"# note\r\n1,5;2,5;0\r\n3,5;4,5;1\r\n",
    b'x,"kind (-1: ""b"", +1: ""a"")"\n1,a\n2,b\n',
    "1 2\t+1\n3 4\t-1\n".encode("utf-16"),
    b"".join(b"%d,%d.5,%d\n" % (n, n, n % 2) for n in range(60)),
]
SCRAPS = st.binary(max_size=4) | st.sampled_from(
    [*(bytes([byte]) for byte in b"\",;\t\n\r #\0.-'|"), b"inf", b"1e999", b"NA", b"9" * 400]
)
EDITS = st.lists(st.tuples(st.integers(0, 999), st.integers(0, 9), SCRAPS), min_size=1, max_size=6)


def damaged(data, edits):
    for place, length, scrap in edits:
        at = place * len(data) // 1000
        data = data[:at] + scrap + data[at + length :]
    return data


def is_sound_or_refused(data, path):
    path.write_bytes(data)
    try:
        table = read_table(path)
        table.preview(5)
        dataset = extract_points(table, guess_columns(table).choice).dataset
    except InputError as error:
        return bool(str(error))
    return np.isfinite(dataset.points).all() and set(dataset.labels) <= {-1, 1}


@pytest.fixture(scope="module")
def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in ["x", "y", "label"], [1.5, 2, "a"], [3, 4.5, "b"]:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("table", TABLES, ids=range(len(TABLES)))
@given(edits=EDITS)
def test_damaged_text(tmp_path, table, edits):
    assert is_sound_or_refused(damaged(table, edits), tmp_path / "data.csv")


@given(st.lists(SCRAPS | st.sampled_from([b"0", b"1", b"a", b",", b"\n"]), max_size=30))
def test_scraps_alone(tmp_path, scraps):
    assert is_sound_or_refused(b"".join(scraps), tmp_path / "data.csv")


@given(edits=EDITS)
def test_a_damaged_archive(tmp_path, workbook, edits):
    assert is_sound_or_refused(damaged(workbook, edits), tmp_path / "data.xlsx")


@given(edits=EDITS, part=st.sampled_from(["sheet1.xml", "workbook.xml", "styles.xml"]))
def test_a_damaged_part_of_a_workbook(tmp_path, workbook, edits, part):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as whole, zipfile.ZipFile(file, "w") as copy:
        for name in whole.namelist():
            copy.writestr(name, damaged(whole.read(name), edits if name.endswith(part) else []))
    assert is_sound_or_refused(file.getvalue(), tmp_path / "data.xlsx")
