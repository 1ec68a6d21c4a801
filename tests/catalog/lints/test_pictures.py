import os
from io import BytesIO

import pytest
from PIL import Image

from driver import RIFLE, files_in
from mdcforge.catalog.pictures import paths

SVG = b'<svg xmlns="http://www.w3.org/2000/svg"/>'
TARGETS = ("markdown", "site", "foundry")


def picture(kind, size=(60, 40), mode="RGB"):
    saved = BytesIO()
    Image.linear_gradient("L").convert(mode).resize(size).save(saved, kind)
    return saved.getvalue()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP", "BMP"])
def test_a_raster_picture_is_published_under_any_raster_name(project, kind):
    project.write("catalog/images/a.png", picture(kind))
    project.entries(RIFLE + "    image: images/a.png\n")
    assert project.rules() == []
    project.build("site")
    assert (project.dist / "site/images/a.png").read_bytes() == picture(kind)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.png", b"", "empty"),
        ("a.png", b"not a picture", "is not a PNG"),
        ("a.png", b"<!DOCTYPE html><script>go()</script>", "HTML"),
        ("a.png", SVG, "SVG format"),
        ("a.svg", picture("PNG"), "PNG format"),
        ("a.png", picture("TIFF"), "TIFF"),
        ("a.jpg", b"\0\0\0 ftypavif", "AVIF"),
        ("a.png", b"version https://git-lfs.github.com/spec/v1\n", "LFS"),
        *(("a.png", picture(kind)[:-40], "cut short") for kind in ("PNG", "JPEG", "GIF", "WEBP")),
        ("a.png", picture("PNG", (8000, 8000), "1"), "50,000,000 pixels"),
        ("a.png", picture("PNG", (1, 40_000)), "30,000 on a side"),
    ],
    ids=range(14),
)
def test_a_picture_that_cannot_be_shown_is_a_warning_at_its_line(project, name, content, words):
    project.write(f"catalog/{name}", content)
    project.entries(f"{RIFLE}    image: {name}\n")
    found = project.only_diagnostic()
    assert (found["rule"], found["severity"], found["line"]) == ("unusable-image", "warning", 5)
    assert words in found["message"]


def test_an_unusable_picture_is_in_no_output_even_with_the_rule_off(project):
    project.settings("cover: bad.png\nlint: {unusable-image: off}\nfoundry: {systems: [rifts-megaverse]}")
    project.write("catalog/bad.png", "not a picture")
    project.entries(RIFLE + "    image: bad.png\n")
    assert project.rules() == []
    project.build(*TARGETS)
    files = files_in(project.dist)
    assert [name for name, content in files.items() if "bad.png" in name or b"/bad.png" in content] == []


@pytest.mark.parametrize("has_change_times", [os.name != "nt", False], ids=["here", "as on Windows"])
def test_mending_and_breaking_a_picture_gives_the_same_output_cached_as_cold(project, monkeypatch, has_change_times):
    monkeypatch.setattr("mdcforge.support.listings._KNOWS_EVERY_CHANGE", has_change_times)
    project.entries(RIFLE + "    image: a.png\n    description: '![A](a.png)'\n")
    good = picture("PNG")
    for content in (bytes(len(good)), good, bytes(len(good))):
        os.utime(project.write("catalog/a.png", content), (0, 0))
        project.build(*TARGETS)
        project.run("build", "--no-cache", "--out", "cold", *(f"--target={target}" for target in TARGETS))
        assert files_in(project.dist) == files_in(project.root / "cold")
        assert (project.dist / "site/images/_/a.png").exists() == (content == good)


@pytest.mark.parametrize("typed", ["Images/Rifle.PNG", "images/rifel.png", "imgaes/rifle.png", "images/rifle.jpg"])
def test_the_suggested_path_is_whole(project, typed):
    project.write("catalog/images/rifle.png", picture("PNG"))
    project.entries(f"{RIFLE}    image: {typed}\n")
    found = project.only_diagnostic()
    assert (found["rule"], found["help"]) == ("bad-image", "did you mean `images/rifle.png`?")


def test_a_folder_is_listed_once_and_the_search_for_near_names_is_bounded(tmp_path, monkeypatch):
    for number in range(300):
        (tmp_path / f"picture-{number}.png").touch()
    searches = []
    monkeypatch.setattr(paths, "near_matches", lambda name, _: searches.append(name) or [])
    finder = paths.PictureFinder(tmp_path)
    assert all(finder.file(f"picture-{number}.jpg").is_error for number in range(300))
    assert 0 < len(searches) < 50
    (tmp_path / "later.png").touch()
    assert finder.file("later.png").is_error


@pytest.mark.parametrize("image", ["missing.png", "script.svg"])
def test_any_fault_in_a_tolerated_picture_is_a_warning(project, image):
    project.write("catalog/script.svg", SVG.replace(b"/>", b"><script/></svg>"))
    project.entries(f'{RIFLE}    description: "![A][a]\\n\\n[a]: {image}"\n')
    found = project.only_diagnostic()
    assert (found["rule"], found["severity"]) == ("unusable-image", "warning")
    project.build(*TARGETS)
    files = files_in(project.dist)
    assert [name for name, content in files.items() if image in name or f"/{image}".encode() in content] == []


def test_check_sees_a_picture_change_that_keeps_its_size_and_date_as_on_windows(project, monkeypatch):
    monkeypatch.setattr("mdcforge.support.listings._KNOWS_EVERY_CHANGE", False)
    project.entries(f"{RIFLE}    image: a.png\n")
    good = picture("PNG")
    said = []
    for content in (good, bytes(len(good))):
        project.write("catalog/a.png", content)
        for file in (project.root / "catalog").iterdir():
            os.utime(file, (0, 0))
        said.append(project.run("check", status=None).output)
    assert said[1] == project.run("check", "--no-cache", status=None).output
    assert "is not a PNG" in said[1]
