"""From bytes and text to cells. In the samples, ` / ` ends a line."""

import numpy as np
import openpyxl
import pytest

from perceptron_gui.files.tables import (
    extract_points,
    guess_columns,
    parse_table,
    parsing,
    read_table,
)
from perceptron_gui.files.tables import text as text_file
from perceptron_gui.learning.data import limits
from perceptron_gui.learning.errors import InputError

POINTS = [[1.5, 2.5], [3.5, -4.5]]


def taken_from(table):
    guessed = guess_columns(table)
    assert guessed.doubt is None
    return extract_points(table, guessed.choice)


def opened(text):
    return taken_from(parse_table(text.replace(" / ", "\n")))


def long_lines(count=1000):
    return ["x,y,kind", *(f"{n}.5,{n % 17}.25,{'ab'[n % 2]}" for n in range(count))]


@pytest.mark.parametrize(
    "text",
    [
        "1.5,2.5,a / 3.5,-4.5,b",
        "1,5;2,5;a / 3,5;-4,5;b",
        "1,5\t2,5\ta / 3,5\t−4,5\tb",
        "  1.5   2.5\ta  /   3.5 \t-4.5 b",
        "1,5 2,5 a / 3,5 -4,5 b",
        "1.5|2.5|a / 3.5|-4.5|b",
        '"1,5","2,5",a / "3,5","-4,5",b',
        '"1.5,2.5,a" / "3.5,-4.5,b"',
        "1.5, 2.5, a,\r3.5, -4.5, b,\r",
        "0,1,2 / 1.5,2.5,0 / 3.5,-4.5,1",
        ",0,1,2 / 0,1.5,2.5,0 / 1,3.5,-4.5,1",
        "0,1,target / 1.5,2.5,0 / 3.5,-4.5,1",
        "2019,2020,class / 1.5,2.5,a / 3.5,-4.5,b",
        "400,410,kind / 1.5,2.5,a / 3.5,-4.5,b",
        "u,v,spam / 1.5,2.5,ham / 3.5,-4.5,spam",
        "@relation r / @attribute c {a,b} / @data / 1.5,2.5,a / 3.5,-4.5,b",
        "My points /  / 1.5,2.5,a / 3.5,-4.5,b",
        "1.5,2.5,a / # a, b, c, d, e /  / ,, /     / 3.5,-4.5,b",
        "#1,1.5,2.5,a / #2,3.5,-4.5,b",
        "1.5\t2.5\tlot 1 2\ta / 3.5\t-4.5\tlot\tb",
    ],
)
def test_layouts_give_the_same_points(text):
    dataset = opened(text).dataset
    assert dataset.points.tolist() == POINTS
    assert dataset.labels.tolist() == [-1, 1]


@pytest.mark.parametrize(
    "above",
    [
        "u,v,kind",
        "\ufeffu , v , kind ",
        ",u,v,kind",
        "# u,v,kind",
        "# u,v,kind / # made in May",
        "sep=, / u,v,kind",
        "Survey, 2024 /  / u,v,kind",
        "Survey,, / Year,2024, / ,, / u,v,kind",
        "sizes,, / u,v,kind",
        "u,v,kind / cm,kg,",
        "u,v,kind / (cm),(kg),(name)",
        "```csv / u,v,kind",
    ],
)
def test_the_header_is_found_among_the_lines_above_the_data(above):
    dataset = opened(f"{above} / 1.5,2.5,a / 3.5,-4.5,b").dataset
    assert (*dataset.feature_names, dataset.label_name) == ("u", "v", "kind")
    assert dataset.points.tolist() == POINTS


@pytest.mark.parametrize(
    "text",
    [
        "1,2,a / 3,4,b",
        "0,1,2 / 3,4,4",
        "0,1,1 / 0.5,1.5,0",
        "1,2,3 / 4,5,1 / 6,7,2",
        "0,1 / 0.5,0 / 2.5,1",
        "?,2,a / 3,4,b",
        "oops,a / 2,b / 3,a / 4,b",
        "1,2 / 3,4,b / 5,6,a",
    ],
)
def test_the_first_row_of_a_file_without_a_header_is_kept(text):
    assert len(parse_table(text.replace(" / ", "\n"))) == text.count(" / ") + 1


def test_row_names_without_a_heading_do_not_shift_the_names():
    dataset = opened('"u" "v" "kind" / "1" 1.5 2.5 "a" / "2" 3.5 -4.5 "b"').dataset
    assert (dataset.feature_names, dataset.points.tolist()) == (("u", "v"), POINTS)


@pytest.mark.parametrize(
    "text",
    [
        'x,y,c / "1,250",0.5,a / "12,000.5",1.5,b',
        "x;y;c / 1.250;0,5;a / 12.000,5;1,5;b",
        "x\ty\tc / 1 250\t0,5\ta / 12 000,5\t1,5\tb",
    ],
)
def test_a_thousands_separator_is_no_decimal_point(text):
    assert opened(text).dataset.points.tolist() == [[1250, 0.5], [12000.5, 1.5]]


@pytest.mark.parametrize("rows_above", [0, 300])
def test_every_digit_is_kept(rows_above):
    lines = [*long_lines(rows_above), "0.1234567890123456789,1e-320,a", "9007199254740993,1,b"]
    expected = [[float("0.1234567890123456789"), 1e-320], [float("9007199254740993"), 1]]
    assert opened("\n".join(lines)).dataset.points[-2:].tolist() == expected


def test_a_thousands_point_far_down_a_file_of_decimal_commas():
    lines = [line.replace(",", ";").replace(".", ",") for line in long_lines()]
    assert opened("\n".join([*lines, "1.250;2;a"])).dataset.points[-1].tolist() == [1250, 2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("rows_above", [0, 2000])
def test_encodings(tmp_path, encoding, rows_above):
    path = tmp_path / "data.txt"
    path.write_bytes(("1,2,–\r\n" * rows_above + "1,2,–\r\n3,4,thé\r\n").encode(encoding))
    assert read_table(path).classes_in(2).names == ("thé", "–")


def test_utf8_with_few_letters_is_not_taken_for_windows_text(tmp_path):
    path = tmp_path / "data.txt"
    path.write_text("1.5,2.5,0\n3.5,−4.5,1\n", encoding="utf-8")
    assert taken_from(read_table(path)).dataset.points.tolist() == POINTS


def test_a_workbook_gives_its_first_table_and_names_the_other_sheets(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Data")
    for row in ["Title"], [], [None, "u", "v", "kind"], [None, 1.5, "2.5", True]:
        sheet.append(row)
    sheet.append([None, 3.5, -4.5, False])
    sheet.append([None, "#DIV/0!", 1, False])
    book.save(tmp_path / "book.xlsx")
    taken = taken_from(read_table(tmp_path / "book.xlsx"))
    assert taken.dataset.points.tolist() == POINTS
    assert taken.dataset.class_names == ("False", "True")
    assert "1 incomplete row, from line 6; other sheets (Sheet)" in taken.left_out


def test_names_are_unique_and_the_preview_is_text():
    table = parse_table("a,a,,kind\n1,2.50,3,x\n4,,6,y\n7,8,9,x")
    assert table.names == ("a", "a (2)", "column 3", "kind")
    assert table.preview(2) == [["1", "2.50", "3", "x"], ["4", "", "6", "y"]]
    assert [column.is_numeric for column in table.columns] == [True, True, True, False]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("1.2.3,1,a", r'Line {}, column 1 \(x\) holds "1.2.3", which is not a number'),
        ("1,-inf,a", r'Line {}, column 2 \(y\) holds "-inf"'),
        ("1,1e101,a", "Line {}, column 2 .* within ±1e100"),
        ("1,2,3,a", "Line {} has more cells than the 3"),
        ("1,2,3,4,5,a", "Line {} has more cells than the 3"),
        ('1,2,"a', "Line {} opens a quote"),
    ],
)
@pytest.mark.parametrize("rows_above", [4, 1000])
def test_a_bad_line_is_named(line, message, rows_above):
    lines = ["# note", *long_lines(rows_above), "", "# note", line, "1,2,b"]
    choice = guess_columns(parse_table("\n".join(long_lines(4)))).choice
    with pytest.raises(InputError, match=message.format(len(lines) - 1)):
        extract_points(parse_table("\n".join(lines)), choice)


def test_lines_are_counted_through_cells_that_span_several():
    table = parse_table('x,note,kind\n1,"two\nlines",a\n2,,b\n3,,a\noops,,b')
    with pytest.raises(InputError, match="Line 6, column 1"):
        guess_columns(table)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b" \n# note\n", "no data"),
        (b"x,y,label\n", "no rows"),
        (b"x,c\n1,5,a\n3,5,b\n", "Line 2 has more cells than the 2"),
        (b"1\n2\n3\n", "only one column"),
        (b"a,b\nc,d\n", "No column holds numbers"),
        (b"1,250\t2\ta\n3,500\t4\tb\n", "Line 1, column 1 .* decimals or thousands"),
        (bytes(range(256)) * 4, "binary"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\x06\0\0\0", "binary"),
        (b"PK\3\4 and no more", "damaged"),
        (b"\xd0\xcf\x11\xe0", "damaged"),
        (b"1," * 2001 + b"a", "2,000 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_table_is_refused_with_the_cause(tmp_path, data, cause):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        read_table(tmp_path / "file")


def test_too_many_rows_are_refused_before_any_is_parsed():
    shares = []
    with pytest.raises(InputError, match="5,000,000 rows"):
        parse_table("1,0\n" * (limits.MAX_ROWS + 200_000), shares.append)
    assert not shares


def test_progress_rises_to_the_end():
    shares = []
    parse_table("\n".join(long_lines(200_000)), shares.append)
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] == 1


@pytest.mark.parametrize("name", ["data.csv", "data.xlsx"])
def test_a_cancel_passes_through(tmp_path, name):
    def cancel(share):
        if share:
            raise ValueError("cancelled")

    (tmp_path / "data.csv").write_text("1,2,a\n3,4,b")
    book = openpyxl.Workbook()
    book.active.append([1, 2, "a"])
    book.save(tmp_path / "data.xlsx")
    with pytest.raises(ValueError, match=r"^cancelled$"):
        read_table(tmp_path / name, cancel)


@pytest.fixture
def short_reads(monkeypatch):
    """Cuts the text every few letters, where a real file is cut every few thousand lines."""
    return lambda size: monkeypatch.setattr(text_file, "_READ_CHARACTERS", size)


@pytest.mark.parametrize("size", [1, 7, 30])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_it_does_not_matter_where_the_text_is_cut(tmp_path, short_reads, size, encoding, end):
    text = (
        'T /  / u,note,kind / 1.5,"a / 9,9,9,9 /  / b",é / # c /  / 2.5,5",𝑦, / 3.5,"""",é / \x1a'
    )
    (tmp_path / "data.csv").write_bytes(text.replace(" / ", end).encode(encoding))
    short_reads(size)
    table = read_table(tmp_path / "data.csv")
    assert table.preview(9) == [
        ["1.5", "a\n9,9,9,9\n\nb", "é"],
        ["2.5", '5"', "𝑦"],
        ["3.5", '"', "é"],
    ]
    assert table.lines.tolist() == [4, 10, 11]
    assert table.left_out[-1] == "1 comment"


@pytest.mark.parametrize("size", [1, 500, 10**6])
@pytest.mark.parametrize(
    ("line", "message"),
    [("1,2,3,a", "more cells"), ("1,2,3,4,5,a", "more cells"), ('1,2,"a', "opens a quote")],
)
def test_a_bad_line_is_named_wherever_the_text_is_cut(short_reads, size, line, message):
    lines = [*long_lines(210), '1,2,"two', 'lines"', line, *long_lines(9)[1:]]
    short_reads(size)
    with pytest.raises(InputError, match=f"Line 214 .*{message}"):
        parse_table("\n".join(lines))


def test_floats_keep_their_bits(short_reads):
    random = np.random.default_rng(0)
    points = random.normal(size=(3000, 2)) * 10.0 ** random.integers(-300, 90, (3000, 2))
    short_reads(20_000)
    text = "\n".join(f"{u!r},{v:.25e},{'ab'[u > 0]}" for u, v in points.tolist())
    assert opened(text).dataset.points.tobytes() == points.tobytes()


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_letter_far_down_settles_the_encoding(tmp_path, encoding):
    (tmp_path / "data.csv").write_bytes(("1.5,a\n" * 50_000 + "2.5,é\n").encode(encoding))
    assert read_table(tmp_path / "data.csv").classes_in(1).names == ("a", "é")


def test_many_empty_lines_are_passed_over():
    table = parse_table("1,2,a\n" + "\n" * 1000 + "3,4,b")
    assert table.lines.tolist() == [1, 1002]


def test_a_wide_table_keeps_the_spelling_of_its_label():
    dataset = opened("\n".join("0," * 99 + f"{n},{'-+'[n > 150]}1" for n in range(200))).dataset
    assert (dataset.class_names, dataset.feature_count) == (("-1", "+1"), 100)


def test_empty_lines_that_would_fill_the_memory_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 3000)
    monkeypatch.setattr(parsing, "MAX_CELLS", 3000)
    monkeypatch.setattr(parsing, "_refuse_long_file", lambda *_: None)  # as a long head misleads it
    assert len(parse_table("1,2,a\n\n" * 1000)) == 1000
    for text in "1,2,a\n" * 1001, "1,2,a\n" + "\n" * 3000 + "3,4,b":
        with pytest.raises(InputError, match="3,000 cells"):
            parse_table(text)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("cell", ["oops", "TRUE", "-"])
@pytest.mark.parametrize("rows_above", [2**17 - 1, 2**17 + 5])  # pandas converts 2¹⁷ rows at once
def test_text_far_down_a_column_of_numbers(cell, rows_above):
    lines = [line.replace(",", ";").replace(".", ",") for line in long_lines(rows_above)]
    table = parse_table("\n".join([*lines, f"{cell};2;a"]))
    first = table.columns[0]
    assert first.numbers[:-1].tolist() == [n + 0.5 for n in range(rows_above)]
    assert (first.number_count, first.word_count) == (rows_above, cell != "-")
    assert first.cell(rows_above).upper() == cell.upper()


@pytest.mark.parametrize("rows_above", [2**17 - 2, 2**17 - 1, 2**17])
def test_a_long_line_is_named_where_pandas_begins_anew(rows_above):
    with pytest.raises(InputError, match=f"Line {rows_above + 2} has more cells"):
        parse_table("\n".join([*long_lines(rows_above), "1,2,a,,b", "3,4,b"]))
