"""Features that are words give the same points as their 0s and 1s. ` / ` ends a line."""

import itertools
import random

import pytest

from perceptron_gui.files.data_files import DataFiles
from perceptron_gui.files.sources import Source, open_source
from perceptron_gui.files.tables import (
    DataOptions,
    extract_points,
    guess_columns,
    parse_table,
    read_table,
    write_points,
)
from perceptron_gui.learning.errors import InputError

# Quinlan, "Induction of decision trees" (1986), with the words of Mitchell's "Machine Learning".
TENNIS = (
    "Outlook,Temperature,Humidity,Wind,Play / Sunny,Hot,High,Weak,No / Sunny,Hot,High,Strong,No / "
    "Overcast,Hot,High,Weak,Yes / Rain,Mild,High,Weak,Yes / Rain,Cool,Normal,Weak,Yes / "
    "Rain,Cool,Normal,Strong,No / Overcast,Cool,Normal,Strong,Yes / Sunny,Mild,High,Weak,No / "
    "Sunny,Cool,Normal,Weak,Yes / Rain,Mild,Normal,Weak,Yes / Sunny,Mild,Normal,Strong,Yes / "
    "Overcast,Mild,High,Strong,Yes / Overcast,Hot,Normal,Weak,Yes / Rain,Mild,High,Strong,No"
)
TENNIS_NAMES = (
    *("Outlook_Overcast", "Outlook_Rain", "Outlook_Sunny"),
    *("Temperature_Cool", "Temperature_Hot", "Temperature_Mild", "Humidity_Normal", "Wind_Weak"),
)


def table_of(text):
    return parse_table(text.replace(" / ", "\n"))


def guessed(text, **options):
    return guess_columns(table_of(text), DataOptions(**options))


def opened(text, **options):
    guess = guessed(text, **options)
    assert guess.doubt is None
    return extract_points(table_of(text), guess.choice)


def joined(rows, separator=","):
    return " / ".join(separator.join(map(str, row)) for row in rows)


def contents(dataset):
    return dataset.feature_names, dataset.points.tolist(), dataset.labels.tolist()


def with_first_column(text, name, cell):
    lines = enumerate(text.split(" / "))
    return " / ".join(f"{cell(row) if row else name},{line}" for row, line in lines)


def votes(count=60):
    rng = random.Random(1)
    answers = [rng.choices("yn?", [20, 20, 1], k=8) for _ in range(count)]
    return [[rng.choice(["democrat", "republican"]), *row] for row in answers]


@pytest.mark.parametrize("words", [("False", "True"), ("n", "y"), ("F", "T"), ("no", "yes")])
@pytest.mark.parametrize("header", [[], [["a", "b", "out"]]])
@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
@pytest.mark.parametrize("rule", [min, max, lambda a, b: a ^ b])
def test_a_truth_table_is_its_zeros_and_ones(words, header, separator, rule):
    bits = [[a, b, rule(a, b)] for a, b in itertools.product([0, 1], repeat=2)]
    expected = contents(opened(joined(header + bits)).dataset)
    spelled = [[words[bit] for bit in row] for row in bits]
    numbered = [[*row[:2], bit[2]] for row, bit in zip(spelled, bits, strict=True)]
    for rows in (spelled, numbered):
        assert contents(opened(joined(header + rows, separator)).dataset) == expected


def test_play_tennis_is_as_pandas_spreads_it():
    import pandas as pd

    header, *rows = (line.split(",") for line in TENNIS.split(" / "))
    dummies = pd.get_dummies(pd.DataFrame(rows, columns=header), dtype=int)
    taken = opened(TENNIS)
    numbers = dummies[[*TENNIS_NAMES, "Play_Yes"]].to_csv(index=False)
    assert contents(taken.dataset) == contents(opened(numbers, label="Play_Yes").dataset)
    assert taken.summary.endswith(
        "8 features from Outlook, Temperature, Humidity, Wind. Words as numbers: "
        "Outlook (a 0/1 column for each of Overcast, Rain, Sunny); "
        "Temperature (a 0/1 column for each of Cool, Hot, Mild); "
        "Humidity (0: High, 1: Normal); Wind (0: Strong, 1: Weak)."
    )


@pytest.mark.parametrize(("name", "cell"), [("Day", "D{}"), ("id", "{}"), ("", "{}"), ("No", "{}")])
def test_an_id_is_left_out(name, cell):
    taken = opened(with_first_column(TENNIS, name, cell.format))
    assert taken.dataset.feature_names == TENNIS_NAMES
    assert "(an id)" in taken.left_out


def test_a_column_that_counts_the_rows_is_asked_about():
    guess = guessed(with_first_column(TENNIS, "Day", str))
    assert guess.choice.features == (1, 2, 3, 4)
    assert "Day counts the rows" in guess.doubt.cause


@pytest.mark.parametrize(
    ("name", "cell", "reason"),
    [("Place", lambda _: "park", "one value"), ("split", lambda row: "ab"[row % 2], "text")],
)
def test_words_that_tell_nothing_are_left_out(name, cell, reason):
    assert opened(with_first_column(TENNIS, name, cell)).left_out == f"Left out: {name} ({reason})."


def test_beside_numbers_words_are_features_only_when_named():
    text = "size,colour,kind / 1.5,Red,a / 2.5,blue,b / 3.5, red ,b / 4.5,BLUE,a"
    assert opened(text).left_out == "Left out: colour (text)."
    dataset = opened(text, features="colour,size").dataset
    assert dataset.feature_names == ("colour_Red", "size")
    assert dataset.points.tolist() == [[1, 1.5], [0, 2.5], [1, 3.5], [0, 4.5]]


@pytest.mark.parametrize("header", [[], [["party", *"abcdefgh"]]])
def test_votes_ask_for_the_label_and_skip_rows_with_gaps(header):
    rows = votes()
    guess = guessed(joined(header + rows))
    assert guess.choice.label == (0,)
    assert "which column is the label" in guess.doubt.cause
    taken = opened(joined(header + rows), label="1")
    complete = [row for row in rows if "?" not in row]
    assert taken.dataset.points.tolist() == [[v == "y" for v in row[1:]] for row in complete]
    assert taken.skipped_rows == len(rows) - len(complete) > 0


@pytest.mark.parametrize("order", [(4, 0, 1, 2, 3), (4, 3, 2, 1, 0)])
def test_a_label_before_the_other_words_is_asked_about(order):
    rows = [[line.split(",")[index] for index in order] for line in TENNIS.split(" / ")]
    assert "Play (column 1)" in guessed(joined(rows)).doubt.cause


def test_a_named_label_among_words_needs_no_question():
    dataset = opened(joined([["Class Name", *"abcdefgh"], *votes()])).dataset
    assert dataset.class_names == ("democrat", "republican")


def test_numbers_among_words_are_categories():
    cars = itertools.product(["low", "high"], [2, 4, "5more"], [2, 4, "more"])
    rows = [["price", "doors", "seats", "class"], *([*car, car[2] != 2] for car in cars)]
    names = opened(joined(rows)).dataset.feature_names
    assert names[:5] == ("price_low", "doors_2", "doors_4", "doors_5more", "seats_2")


def test_ten_categories_are_the_most():
    def towns(count):
        rows = [["abcdefghijk"[row % count], "yn"[row % 2], row % 3 > 0] for row in range(30)]
        return joined([["town", "old", "class"], *rows])

    assert opened(towns(10)).dataset.feature_count == 11
    cause = "town has 11 different values, and a feature of words can have at most 10"
    assert cause in guessed(towns(11)).doubt.cause
    assert "town (over 10 categories)" in opened(towns(11), features="old").left_out
    with pytest.raises(InputError, match=cause):
        opened(towns(11), features="town")


def test_the_limits_hold_once_categories_are_spread_out():
    rows = [[word] * 201 + [row % 2] for row, word in enumerate("abcdefghij" * 2)]
    with pytest.raises(InputError, match=r"2,010 features.*2,000 columns.*--features"):
        opened(joined(rows), label="202")


def test_notes_below_the_rows_are_no_categories():
    assert contents(opened(f"{TENNIS} / Source: a book").dataset) == contents(
        opened(TENNIS).dataset
    )


def test_names_alone_are_no_features():
    with pytest.raises(InputError, match=r"no feature .* name \(an id\)"):
        guessed("name,class / Ann,0 / Bo,1 / Cy,0")


def test_a_typing_error_makes_no_categories_of_numbers():
    with pytest.raises(InputError, match='"oops", which is not a number'):
        opened("x,class / 1,a / 2,b / oops,a / 1,b", features="x")


def test_names_stay_different():
    text = "a,a_q,class / p,1.5,u / q,2.5,v"
    assert opened(text, features="1-2").dataset.feature_names == ("a_q", "a_q (2)")


def test_an_export_holds_the_numbers(tmp_path):
    dataset = opened(TENNIS).dataset
    write_points(dataset, tmp_path / "a.csv")
    table = read_table(tmp_path / "a.csv")
    assert contents(extract_points(table, guess_columns(table).choice).dataset) == contents(dataset)


def test_sentences_are_no_table():
    with pytest.raises(InputError, match="No column holds"):
        table_of("Hello there, my friend / It is a fine day, I think / Goodbye now, all of you")


def test_a_test_file_gets_the_columns_of_its_training_file(tmp_path):
    lines = TENNIS.split(" / ")
    train, test = tmp_path / "train.csv", tmp_path / "test.csv"
    train.write_text("\n".join(lines))
    test.write_text("\n".join(lines[:2]))
    dataset = open_source(Source.of_files(DataFiles((train,), test=(test,)))).lesson.dataset
    assert dataset.feature_names == TENNIS_NAMES
    assert dataset.points[dataset.test_rows].tolist() == [[0, 0, 1, 0, 1, 0, 0, 1]]
