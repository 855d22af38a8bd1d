import csv
import json
import re
from xml.etree import ElementTree

import av
import numpy as np
import pytest
from PIL import Image, ImageColor, ImageSequence
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from perceptron_gui.cli import main
from perceptron_gui.files.examples import example
from perceptron_gui.learning.training.run import Run
from perceptron_gui.ui.export import Request, export_file, scenes
from perceptron_gui.ui.export.formats.svg import SVG
from perceptron_gui.ui.theme import DARK, LIGHT


@pytest.fixture
def export(qapp, tmp_path):
    def export(name, *arguments):
        assert main(["export", *map(str, arguments), "-o", str(tmp_path / name)]) == 0
        return tmp_path / name

    return export


def pixels(image):
    return np.asarray(image.convert("RGB"), int)


def svg_texts(path):
    return [node.text for node in ElementTree.parse(path).iterfind(".//{*}text")]


def test_png_has_the_chosen_size_and_theme(export):
    image = Image.open(export("a.png", "--example", "iris", "--size", "900x500", "--theme", "dark"))
    colours = {colour for count, colour in image.getcolors(10**6) if count > 500}
    assert image.size == (900, 500)
    assert {ImageColor.getrgb(name) for name in (*DARK.tints, *DARK.classes)} <= colours


def test_svg_is_vector_with_the_count_the_legend_and_names_as_text(export, tmp_path):
    (tmp_path / "a.csv").write_text("<b>x</b>,=1+1,class\n3,3,>50K\n4,3,>50K\n1,1,<=50K\n")
    path = export("a.svg", tmp_path / "a.csv", "--at", 1)
    wanted = {
        "Misclassified 1 of 3",
        "x₁: <b>x</b>",
        "x₂: =1+1",
        "<=50K (−1)",
        "Epoch 1 · 2 updates",
    }
    assert wanted <= set(svg_texts(path))
    assert not re.search("<image|non-scaling-stroke", path.read_text(encoding="utf-8"))


@pytest.mark.parametrize(("options", "pages"), [([], 1), (["--steps"], 1 + 7)])
def test_pdf_is_vector_with_a_page_for_the_start_and_each_update(export, options, pages):
    content = export("a.pdf", "--example", "li-hang", *options).read_bytes()
    assert len(re.findall(rb"/Type /Page\s", content)) == pages
    assert b"/Subtype /Image" not in content
    table = int(content.split(b"startxref")[-1].split()[0])
    assert content[table : table + 4] == b"xref"


def test_each_gif_frame_is_the_picture_of_its_epoch(export):
    source = "--example", "iris", "--size", "640x400"
    frames = [
        pixels(frame) for frame in ImageSequence.Iterator(Image.open(export("a.gif", *source)))
    ]
    assert len(frames) == 7
    for epoch in (0, 3, 6):
        still = pixels(Image.open(export("a.png", *source, "--at", epoch)))
        assert (np.abs(frames[epoch] - still).max(axis=2) > 40).mean() < 0.001
    assert (frames[6] == ImageColor.getrgb(LIGHT.tints[0])).all(axis=2).mean() > 0.1


def test_mp4_is_h264_in_yuv420p_and_ends_on_the_last_picture(export):
    with av.open(str(export("a.mp4", "--example", "iris", "--size", "641x401"))) as film:
        codec = film.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt, codec.width, codec.height) == (
            "h264",
            "yuv420p",
            640,
            400,
        )
        *_, last = film.decode(video=0)
    still = pixels(Image.open(export("a.png", "--example", "iris", "--size", "640x400")))
    assert np.abs(last.to_ndarray(format="rgb24") - still).mean() < 3


def test_a_long_run_is_thinned_and_says_so(export, capsys, monkeypatch):
    monkeypatch.setattr(scenes, "MOST_FRAMES", 12)
    assert Image.open(export("a.gif", "--example", "cs188", "--size", "320x240")).n_frames == 12
    assert "232 epochs were thinned evenly to 12 frames" in capsys.readouterr().err


def test_the_table_of_updates(export, tmp_path):
    (tmp_path / "a.csv").write_text("=1+1,b,label\n3,3,1\n4,3,1\n1,1,-1\n")
    path = export("b.csv", tmp_path / "a.csv", "--steps", "--rate", 0.1)
    header, *rows = csv.reader(path.read_text(encoding="utf-8-sig").splitlines())
    assert header == ["update", "epoch", "row", "'=1+1", "b", "label", "score", "w1", "w2", "bias"]
    assert [[float(cell) for cell in row] for row in (rows[1], rows[-1])] == [
        [2, 1, 3, 1, 1, -1, 0.7, 0.2, 0.2, 0],
        [7, 5, 3, 1, 1, -1, 0.2, 0.1, 0.1, -0.3],
    ]


def test_points_and_lessons_train_as_their_source_did(export, capsys):
    options = "--rate", "0.1", "--update", "error", "--tie", "positive"
    for source in (
        [export("a.json", "--example", "iris")],
        [export("a.csv", "--example", "iris"), *options],
    ):
        main(["train", *map(str, source), "--json"])
        assert json.loads(capsys.readouterr().out)["weights"] == [-0.68, 1.82]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "a.doc"], "must end in"),
        (["-o", "a.png", "--at", "99"], "from 0 to 9"),
        (["-o", "a.png", "--steps"], "--steps"),
        (["-o", "a.gif", "--at", "1"], "--epochs"),
        (["-o", "a" * 300 + ".png"], "too long"),
        (["-o", "a.png", "--size", "10x10"], "from 200"),
        (["-o", "missing/a.png"], "does not exist"),
    ],
)
def test_a_bad_export_names_its_cause(qapp, tmp_path, monkeypatch, capsys, options, cause):
    monkeypatch.chdir(tmp_path)
    assert main(["export", "--example", "and", *options]) == 2
    assert (cause in capsys.readouterr().err, list(tmp_path.iterdir())) == (True, [])


@pytest.mark.parametrize("name", ["a.gif", "a.mp4", "a.pdf"])
def test_a_cancelled_export_leaves_the_old_file_and_nothing_else(qapp, tmp_path, name):
    def cancel_halfway(share):
        if share > 0.5:
            raise KeyboardInterrupt

    lesson = example("and")
    (tmp_path / name).write_text("old")
    request = Request(tmp_path / name, (320, 240), steps=name == "a.pdf")
    with pytest.raises(KeyboardInterrupt):
        export_file(lesson, Run(lesson.problem()).finish(), request, cancel_halfway)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_the_window_exports_and_copies_the_moment_on_screen(new_window, tmp_path):
    ui = new_window("--example", "li-hang")
    ui.keys("Right", "Ctrl+C")
    assert QGuiApplication.clipboard().image().width() == 2 * ui.canvas.width()
    ui.do("copy-latex")
    assert (
        r"7 & 5 & 3 & $(1, 1)$ & $-1$ & $2$ & $(1, 1)$ & $-3$ \\"
        in QGuiApplication.clipboard().text()
    )
    QGuiApplication.clipboard().clear()
    ui.keys("Ctrl+E")
    ui.choose("What to export", SVG)
    ui.will_save_to(tmp_path / "a.svg")
    QTest.keyClick(ui.dialog, Qt.Key.Key_Return)
    ui.settle()
    assert "Epoch 1 · 1 update" in svg_texts(tmp_path / "a.svg")
