"""Gathers the licence of everything that the Windows build holds into one folder."""

import json
import re
import shutil
from pathlib import Path

from runtime import HERE, run

_LEFT_OUT_OF_PYTHON = {"ca-certificates", "packaging", "pip", "setuptools", "tk", "tzdata", "wheel"}
_LICENCE_NAME = re.compile("licen[cs]e|copying|notice|authors", re.IGNORECASE)
_STANDARD = ["Apache-2.0", "GPL-2", "GPL-3", "LGPL-2", "LGPL-2.1", "LGPL-3", "MPL-2.0"]
# Some wheels hold libraries and fonts without their licences. Debian's packages of the same
# libraries have them. A package's name ends in a version, so these are regular expressions.
_BUNDLED = {
    "Qt": [
        *("libqt6core6(t64)?", "libqt6svg6", "libfreetype6", "libharfbuzz0b", "libpcre2-16-0"),
        *("libpng16-16(t64)?", "libjpeg(62-turbo|-turbo8)", "libdouble-conversion3"),
        *("libmd4c0", "libb2-1"),
    ],
    "FFmpeg": [
        *("libavutil[0-9]+", "libx264-[0-9]+", "libx265-[0-9]+", "libdav1d[0-9]+", "libopus0"),
        *("libsvtav1enc[0-9d]+", "libvpx[0-9]+", "libvpl2", "libwebp7", "libmp3lame0"),
        *("libopencore-amrnb0", "mingw-w64-common"),
    ],
    "fonts": ["fonts-dejavu-core", "fonts-stix"],
    "installer": ["nsis-common"],
}


def collect_licences(folder: Path, python: Path, work: Path) -> None:
    contents = _copy_from_conda(work / "windows", folder)
    contents += _copy_from_wheels(python / "Lib/site-packages", folder)
    for part, packages in _BUNDLED.items():
        _copy_from_debian(packages, folder / part, work / "debian" / part)
    for name in _STANDARD:
        shutil.copy(f"/usr/share/common-licenses/{name}", folder / f"{name}.txt")
    notice = (HERE / "notice.txt").read_text() + "".join(f"  {line}\n" for line in contents)
    (folder / "README.txt").write_text(notice, newline="\r\n")


def _copy_from_conda(environment: Path, folder: Path) -> list[str]:
    contents = []
    for record in sorted(environment.glob("conda-meta/*.json")):
        package = json.loads(record.read_text())
        if package["name"] in _LEFT_OUT_OF_PYTHON:
            continue
        contents.append(f"{package['name']} {package['version']}")
        licences = Path(package["extracted_package_dir"], "info/licenses")
        if licences.is_dir():  # SQLite is in the public domain, and has none
            shutil.copytree(licences, folder / package["name"])
    return contents


def _copy_from_wheels(packages: Path, folder: Path) -> list[str]:
    contents = []
    for record in sorted(packages.glob("*.dist-info")):
        name, version = record.stem.split("-")
        contents.append(f"{name} {version}")
        for path in record.rglob("*"):
            inside = path.relative_to(record).as_posix()
            # Qt's wheels hold only the commercial licence, which is not the one used here.
            if path.is_file() and _LICENCE_NAME.search(inside) and "Commercial" not in inside:
                copy = folder / name / inside.removeprefix("licenses/")
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(path, copy)
    return contents


def _copy_from_debian(packages: list[str], folder: Path, downloads: Path) -> None:
    folder.mkdir()
    downloads.mkdir(parents=True)
    patterns = [f"^{package}$" for package in packages]
    run("apt-get", "-qq", "download", *patterns, cwd=downloads)
    for archive in downloads.glob("*.deb"):
        name = archive.name.partition("_")[0]
        run("dpkg-deb", "--extract", archive, downloads)
        shutil.copy(downloads / "usr/share/doc" / name / "copyright", folder / f"{name}.txt")
