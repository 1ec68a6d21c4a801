"""Make the download for this system: a zip of a folder that holds mdcforge, Python, Typst and the manual."""

import argparse
import compileall
import os
import shutil
import sys
import sysconfig
from pathlib import Path
from py_compile import PycInvalidationMode
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import libraries
import PyInstaller.__main__
from manual import write_manual
from msgspec import json

from mdcforge import __version__
from mdcforge.support.bundled import DOWNLOAD_MANUAL, DOWNLOAD_STAMP, DownloadStamp, bundled
from mdcforge.support.cache import program_key
from mdcforge.targets.markup import precompiled

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[1]
READ_ME = "Read me first.txt"

_BUNDLED = "mdcforge/_bundled"
# Each goes in whole, since PyInstaller sees no import by name or from C. It has hooks for Pillow and pydantic.
_IMPORTED_BY_NAME = ("mdcforge", "anyio", "fontTools.ttLib", "msgspec", "ruamel.yaml", "uvicorn")
# No part of mdcforge uses these. readline would also bring the GPL.
_UNUSED = ("tkinter", "readline", "curses", "sqlite3", "pydoc_data")
_SYSTEMS = {"win32": "windows", "darwin": "macos", "linux": "linux"}


def _system() -> str:
    processor = sysconfig.get_platform().rpartition("-")[2]
    if sys.platform != "win32":
        processor = os.uname().machine
    short_names = {"amd64": "x64", "x86_64": "x64", "aarch64": "arm64"}
    return f"{_SYSTEMS[sys.platform]}-{short_names.get(processor, processor)}"


def _add_precompiled_templates(program: Path) -> None:
    """With their bytecode, which must outlast the change of times that unzipping brings."""
    folder = program / "_internal" / _BUNDLED / precompiled.FOLDER
    precompiled.precompile(bundled("templates"), folder)
    compileall.compile_dir(folder, ddir="", quiet=1, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)


def _freeze(work: Path, source: str | None) -> Path:
    stamp = work / DOWNLOAD_STAMP
    stamp.write_bytes(json.encode(DownloadStamp(program_key(), source)))
    options = ["--name=mdcforge", "--onedir", "--console", "--noupx", "--log-level=WARN"]
    options += [f"--distpath={work / 'made'}", f"--workpath={work}", f"--specpath={work}"]
    for package in _IMPORTED_BY_NAME:
        options += [f"--hidden-import={module}" for module in libraries.modules_in(package)]
    options += [f"--exclude-module={module}" for module in (*libraries.unneeded_modules(), *_UNUSED)]
    options += [f"--add-data={bundled(name)}:{_BUNDLED}/{name}" for name in ("templates", "catalog")]
    options.append(f"--add-data={stamp}:{_BUNDLED}")
    if sys.platform == "win32":
        # conda's Python keeps its DLLs there, and PyInstaller looks for them on the PATH.
        os.environ["PATH"] = os.pathsep.join([os.path.join(sys.base_prefix, "Library", "bin"), os.environ["PATH"]])
    PyInstaller.__main__.run([*options, str(HERE / "start.py")])
    program = work / "made" / "mdcforge"
    _add_precompiled_templates(program)
    # These records of pip's name folders on the machine that made it.
    for name in ("direct_url.json", "RECORD"):
        for record in program.glob(f"_internal/*.dist-info/{name}"):
            record.unlink()
    return program


def _zip(folder: Path, destination: Path) -> None:
    with ZipFile(destination, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder.parent).as_posix()
            if path.is_symlink():
                link = ZipInfo(name)
                link.external_attr = path.lstat().st_mode << 16
                archive.writestr(link, os.readlink(path))
            elif path.is_file():
                archive.write(path, name)


def make(out: Path, source: str | None) -> Path:
    name = f"mdcforge-{__version__}-{_system()}.zip"
    with TemporaryDirectory() as temporary:
        work = Path(temporary)
        program = _freeze(work, source)
        write_manual(CHECKOUT, program / DOWNLOAD_MANUAL)
        libraries.write_licenses(program / "Licenses", program)
        (program / READ_ME).write_text((HERE / READ_ME).read_text(encoding="utf-8"), encoding="utf-8")
        _zip(program, work / name)
        out.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(work / name, out / name)
    return out / name


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=CHECKOUT / "build" / "downloads", help="the folder for the zip")
    parser.add_argument("--source", help="git+https://HOST/PATH@COMMIT, which `init` writes in a project's workflow")
    given = parser.parse_args()
    made = make(given.out, given.source)
    print(f"Made {made}, of {made.stat().st_size / 1e6:.0f} MB.")
