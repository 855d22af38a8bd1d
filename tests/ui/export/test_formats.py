import csv
import errno
import io
import json
import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import av
import numpy as np
import pytest
from PIL import Image, ImageColor, ImageSequence
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from perceptron_gui.cli import main
from perceptron_gui.files.lessons.folders import example
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import ignore_progress
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.ui.export import export_file, rendering
from perceptron_gui.ui.export.formats import FORMATS, Export, Request, format_for
from perceptron_gui.ui.figures.drawing.lettering import maths_family, text_family
from perceptron_gui.ui.theme import DARK, LIGHT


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
        "x₁: <b>x</b>",
        "x₂: =1+1",
        "<=50K (−1)",
        "Epoch 1 · 2 updates · 1 of 3 misclassified · linearly separable",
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
    film = Image.open(export("a.gif", *source, "--speed", 25))  # too fast for any motion
    frames = [pixels(frame) for frame in ImageSequence.Iterator(film)]
    assert len(frames) == 7
    for epoch in (0, 3, 6):
        still = pixels(Image.open(export("a.png", *source, "--at", epoch)))
        assert (np.abs(frames[epoch] - still).max(axis=2) > 40).mean() < 0.001
    assert (frames[6] == ImageColor.getrgb(LIGHT.tints[0])).all(axis=2).mean() > 0.05


def test_a_film_plays_the_three_beats_of_each_update(qapp, tmp_path):
    lesson = example("li-hang")
    lesson = replace(lesson, view=replace(lesson.view, unit="update", speed=1))
    request = Request(tmp_path / "a.gif", format_for(Path("a.gif"), "film", "updates"), (320, 240))
    run = Run(lesson.problem())
    film = rendering.film_of(
        Export(**vars(request), lesson=lesson, run=run, progress=ignore_progress)
    )
    *moving, rest = (scene for scene, _ in film.timed(100) if scene.frame.updates == 2)
    shares = [scene.motion for scene in moving]
    assert (len(shares), shares[0], rest.motion) == (21, 0, None)
    assert shares == sorted(set(shares))
    assert moving[0].drawn.reported.weights.tolist() == [3, 3, 1]
    assert 2 < moving[-4].drawn.reported.weights[0] < 3
    assert rest.drawn.reported.weights.tolist() == [2, 2, 0]


def test_closing_the_window_ends_an_export_that_waits_for_a_page(ui, tmp_path):
    lesson, path = example("and"), tmp_path / "out" / "a.pdf"
    path.parent.mkdir()
    path.write_text("old")
    request = Request(path, format_for(path, "updates", "updates"), (320, 240))
    run, begun = Run(lesson.problem()).finish(), threading.Event()

    def work(progress):
        return export_file(lesson, run, request, lambda share: (progress(share), begun.set()))

    ui.workspace.jobs.start("export", work, print)
    assert begun.wait(60)  # no event is handled, so its first page is not painted yet
    ui.window.close()
    assert [path.read_text() for path in path.parent.iterdir()] == ["old"]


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
    monkeypatch.setattr(rendering, "MOST_FRAMES", 12)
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
        (["-o", "a.svg", "--steps"], "--steps"),
        (["-o", "a.png", "--speed", "2"], "--speed goes with .gif or .mp4"),
        (["-o", "a.gif", "--speed", "nan"], "above 0"),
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
    request = Request(tmp_path / name, format_for(Path(name), "film", "updates"), (320, 240))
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
    ui.choose("What to export", format_for(Path("a.svg")))
    ui.will_save_to(tmp_path / "a.svg")
    QTest.keyClick(ui.dialog, Qt.Key.Key_Return)
    ui.settle()
    assert "1 update · 1 of 3 misclassified · linearly separable" in svg_texts(tmp_path / "a.svg")


@pytest.mark.parametrize("format", FORMATS, ids=lambda format: format.title)
def test_every_listed_format_is_in_the_dialog_the_command_and_its_help(
    format, new_window, export, tmp_path, capsys
):
    ui = new_window("--example", "li-hang")
    ui.keys("Ctrl+E")
    ui.choose("What to export", format)
    assert ui.control("Width", ui.dialog).isEnabled() == format.drawn
    for side in ("Width", "Height"):
        ui.control(side, ui.dialog).setValue(200)
    ui.will_save_to(tmp_path / "window")
    ui.dialog.accept()
    ui.settle()
    asking = {"updates": ["--steps"], "visits": ["--steps", "--step-by", "sample"]}
    options = asking.get(format.holds, [])
    path = export(f"command{format.ending}", "--example", "li-hang", "--size", "200x200", *options)
    by_window, by_command = (min(tmp_path.glob(f"{stem}*")) for stem in ("window", path.stem))
    assert by_window.suffix == format.ending
    assert by_window.read_bytes()[:8] == by_command.read_bytes()[:8] != b""
    with pytest.raises(SystemExit):
        main(["export", "--help"])
    assert format.ending in capsys.readouterr().out


def test_formats_that_are_not_drawn_import_no_qt(tmp_path):
    code = """
import sys
from perceptron_gui.cli import main
from perceptron_gui.ui.export.formats import FORMATS
for format in FORMATS:
    if not format.drawn:
        steps = ["--steps"] if format.holds == "updates" else []
        assert main(["export", "--example", "and", "-o", sys.argv[1] + format.ending, *steps]) == 0
assert not {"PySide6", "PIL", "av"} & set(sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", code, tmp_path / "a"]).returncode == 0


@pytest.mark.parametrize("name", ["data.csv", "missing/../data.csv", "hard.png", "soft.tex"])
def test_the_command_never_replaces_its_source(tmp_path, capsys, name):
    source, content = tmp_path / "data.csv", "id,a,b,label\n1,3,3,1\n2,1,1,-1\n"
    source.write_text(content)
    os.link(source, tmp_path / "hard.png")
    if name == "soft.tex":
        with suppress(OSError):  # Windows may refuse, and Wine makes none without saying so
            os.symlink(source, tmp_path / name)
        if not (tmp_path / name).is_symlink():
            pytest.skip("symbolic links can't be made here")
    assert main(["export", str(source), "-o", str(tmp_path / name)]) == 2
    assert ("is the source" in capsys.readouterr().err, source.read_text()) == (True, content)


@pytest.mark.parametrize(
    ("name", "format"),
    [("a.csv", format_for(Path("a.csv"), "updates")), ("a.json", format_for(Path("a.json")))],
)
def test_the_dialog_never_replaces_the_source(new_window, export, name, format):
    source = export(name, "--example", "and")
    ui = new_window(source)
    ui.keys("Ctrl+E")
    ui.choose("What to export", format)
    ui.will_save_to(source)
    with pytest.raises(InputError, match="is the source"):
        ui.dialog.accept()


def film_seconds(path):
    if path.suffix == ".gif":
        frames = ImageSequence.Iterator(Image.open(path))
        return sum(frame.info["duration"] for frame in frames) / 1000
    with av.open(str(path)) as film:
        return film.duration / av.time_base


@pytest.mark.parametrize("name", ["a.gif", "a.mp4"])
@pytest.mark.parametrize("speed", [0.5, 2, 16, 60])
def test_a_film_lasts_as_long_as_its_speed_says_and_holds_the_end(export, name, speed):
    options = "--step-by", "sample", "--speed", speed, "--size", "200x200"
    path = export(name, "--example", "and", *options)
    assert film_seconds(path) == pytest.approx(9 * 4 / speed + 2, abs=0.021)


def test_thinning_keeps_a_films_length_up_to_the_limit(export, monkeypatch, capsys):
    monkeypatch.setattr(rendering, "MOST_FRAMES", 12)
    source = "--example", "cs188", "--size", "200x200"
    assert film_seconds(export("a.gif", *source, "--speed", 8)) == pytest.approx(232 / 8 + 2)
    assert film_seconds(export("a.gif", *source, "--speed", 0.1)) == pytest.approx(600 + 2)
    assert capsys.readouterr().err.count("sped up to last 10 minutes") == 1


@pytest.mark.parametrize("format", FORMATS, ids=lambda format: format.title)
def test_a_full_disk_is_named_as_the_cause(qapp, tmp_path, monkeypatch, capfd, format):
    class Full(io.FileIO):
        def write(self, _):
            raise OSError(errno.ENOSPC, "No space left on device")

    def opening(path, mode="r", *more, **keywords):
        return Full(path, "x+") if mode == "x+b" else open(path, mode, *more, **keywords)

    monkeypatch.setattr(Path, "open", opening)
    target = tmp_path / f"a{format.ending}"
    by_kind = {"updates": ["--steps"], "visits": ["--steps", "--step-by", "sample"]}
    options = by_kind.get(format.holds, []) + (["--size", "200x200"] if format.drawn else [])
    assert main(["export", "--example", "and", "-o", str(target), *options]) == 2
    cause = f"perceptron-gui: Can't save {target}: no space left on device."
    assert (capfd.readouterr().err.strip(), list(tmp_path.iterdir())) == (cause, [])


def test_a_picture_that_gets_no_memory_says_so(qapp, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(rendering.QImage, "isNull", lambda _: True)
    assert main(["export", "--example", "and", "-o", str(tmp_path / "a.png")]) == 2
    assert ("not enough memory" in capsys.readouterr().err, list(tmp_path.iterdir())) == (True, [])


def test_svg_is_well_formed_for_any_text_and_has_a_generic_font(qapp, tmp_path):
    caption = "".join(map(chr, range(32))) + '\ufffe\uffff]]><&" font-family="x" end'
    lesson = replace(example("and"), title="a\x01b\udc80", caption=caption)
    export_file(
        lesson,
        Run(lesson.problem()),
        Request(tmp_path / "a.svg", format_for(Path("a.svg"))),
        ignore_progress,
    )
    assert ']]><&" font-family="x" end' in " ".join(filter(None, svg_texts(tmp_path / "a.svg")))
    texts = ElementTree.parse(tmp_path / "a.svg").iterfind(".//{*}text")
    assert maths_family() != text_family() or sys.platform == "win32"  # tests have one font there
    assert {node.get("font-family") for node in texts} == {
        f"'{text_family()}', sans-serif",
        f"'{maths_family()}', {'sans-serif' if maths_family() == text_family() else 'serif'}",
    }


def test_a_long_latex_table_has_every_update_in_blocks_that_fit_a_slide(export):
    text = export("a.tex", "--example", "cs188").read_text()
    updates = Run(example("cs188").problem()).finish().updates
    assert re.findall(r"^(\d+) &", text, re.MULTILINE) == [str(n + 1) for n in range(updates)]
    blocks = text.split(r"\begin{tabular}")[1:]
    assert {block.count("Update") for block in blocks} == {1}
    assert max(block.count(r"\\") for block in blocks) == 13


@pytest.fixture
def overflowing(tmp_path):
    rows = "x,y,label\n1e100,1e100,1\n-1e100,1e99,1\n1,-1e100,-1\n5e99,6e99,-1\n"
    (tmp_path / "huge.csv").write_text(rows)
    return tmp_path / "huge.csv", "--rate", "1e208"


def test_latex_writes_an_overflow_as_infinity(export, overflowing):
    text = export("a.tex", *overflowing).read_text()
    assert r"\infty" in text
    assert not re.search(r"\b(inf|nan)\b", text)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
@pytest.mark.parametrize("kind", ["article", "beamer"])
def test_latex_compiles_and_stays_on_its_pages(export, tmp_path, overflowing, kind):
    if subprocess.run(["kpsewhich", "beamer.cls", "pgf.sty"], capture_output=True).returncode:
        pytest.skip("Beamer is not installed")
    export("long.tex", "--example", "cs188")
    export(
        "wide.tex", "--example", "noisy", "--lift", "quadratic", "--scale", "zscore", "--epochs", 1
    )
    export("overflow.tex", *overflowing)
    parts = [rf"\input{{{name}}}\par" for name in ("long", "wide", "overflow")]
    if kind == "beamer":
        parts = [
            rf"\begin{{frame}}[allowframebreaks]{{Updates}}{part}\end{{frame}}" for part in parts
        ]
        parts.append(r"\input{long}")  # between frames
    document = rf"\documentclass{{{kind}}}\begin{{document}}{''.join(parts)}\end{{document}}"
    (tmp_path / "main.tex").write_text(document)
    command = ["pdflatex", "-interaction=nonstopmode", "main.tex"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert (result.returncode, b"Overfull" in result.stdout) == (0, False)
    assert int(re.search(rb"\((\d+) pages", result.stdout)[1]) > 10
