import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_gui.files.spreadsheet import as_text, encoding_for, from_text


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\tx", "'=1"])
def test_a_formula_goes_behind_an_apostrophe(name):
    assert as_text(name) == "'" + name


@pytest.mark.parametrize("name", ["", "x", "-1", "+1", "-2.5e3", "+", "<=50K", "'tis"])
def test_other_text_stays_as_it_is(name):
    assert as_text(name) == from_text(name) == name


@given(st.text("'=+-@1a \t"))
def test_every_name_comes_back(name):
    assert from_text(as_text(name)) == name


def test_a_number_that_another_writer_guarded_loses_its_apostrophe():
    assert from_text("'-1") == "-1"


def test_a_table_that_excel_would_take_for_sylk_gets_a_byte_order_mark():
    assert (encoding_for("ID,x"), encoding_for("id,x")) == ("utf-8-sig", "utf-8")
