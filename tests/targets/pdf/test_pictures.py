from base64 import b64encode
from io import BytesIO

import pytest
from PIL import ExifTags, Image
from pypdf import PdfReader

from driver import RIFLE
from mdcforge.catalog.pictures.svg import judge_svg
from mdcforge.targets.pdf.allowance import MOST_PIXELS, pixel_allowance
from mdcforge.targets.pdf.pictures import fitted

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="40">{body}</svg>'


def saved(image, kind, **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def sizes_in_book(project):
    pages = PdfReader(project.dist / "pdf/book.pdf").pages
    return [picture.image.size for page in pages for picture in page.images]


@pytest.mark.parametrize("kind", ["WEBP", "JPEG", "GIF"])
def test_a_misnamed_picture_is_in_the_book(project, kind):
    project.write("catalog/a.png", saved(Image.new("RGB", (30, 15), "red"), kind))
    project.entries(RIFLE + "    image: a.png\n")
    project.run("build", "--strict", "--target", "pdf")
    assert sizes_in_book(project) == [(30, 15)]


def test_an_svg_in_utf_16_is_in_the_book(project):
    project.write("catalog/a.svg", SVG.format(width=90, body='<text y="20">Épée</text>').encode("utf-16"))
    project.entries(RIFLE + "    image: a.svg\n")
    project.run("build", "--strict", "--target", "pdf")
    assert any("Épée" in page.extract_text() for page in PdfReader(project.dist / "pdf/book.pdf").pages)


def test_a_picture_that_typst_refuses_is_reported_where_it_is_named(project):
    project.write("catalog/a.svg", SVG.format(width=0, body=""))
    project.entries(RIFLE + "    image: a.svg\n    abstract: yes\n  carbine: {name: Carbine, extends: rifle}\n")
    for _ in ("cold", "cached"):
        told = project.build("pdf").stderr
        assert "the book cannot show the picture `a.svg`" in told
        assert "--> catalog/gear.yaml:5:" in told
        assert sizes_in_book(project) == []


def test_a_large_picture_is_reduced_for_the_book(project):
    project.write("catalog/a.png", saved(Image.new("1", (5000, 3000)), "PNG"))
    project.entries(RIFLE + "    image: a.png\n")
    project.run("build", "--strict", "--target", "pdf")
    assert sizes_in_book(project) == [(2500, 1500)]


@pytest.mark.parametrize(
    ("mode", "color", "expected"),
    [("RGBA", (255, 0, 0, 128), (255, 0, 0, 128)), ("I;16", 0x8000, (128, 128, 128)), ("1", 1, (255, 255, 255))],
)
def test_reducing_keeps_the_color(mode, color, expected):
    small = Image.open(BytesIO(fitted(saved(Image.new(mode, (400, 400), color), "PNG"), 40_000)))
    assert small.size == (200, 200)
    assert small.getpixel((199, 199)) == expected


def test_reducing_keeps_a_photograph_upright():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    photograph = saved(Image.new("RGB", (400, 200)), "JPEG", exif=exif)
    assert Image.open(BytesIO(fitted(photograph, 20_000))).size == (100, 200)


def test_a_picture_in_an_svg_is_reduced_and_keeps_its_size_on_the_page():
    data = b64encode(saved(Image.new("1", (400, 200)), "PNG")).decode()
    small = fitted(SVG.format(width=400, body=f'<image href="data:;base64,{data}"/>').encode(), 20_000)
    assert judge_svg(small).cost.pixels == (20_000,)
    assert b'width="400" height="200"' in small


def test_many_pixels_from_few_bytes_share_one_budget():
    assert pixel_allowance([12_000_000] * 30, file_bytes=90_000_000) == MOST_PIXELS
    assert pixel_allowance([12_000_000] * 30, file_bytes=100_000) * 30 < 17_000_000


def test_an_svg_with_too_many_clones_is_left_out_of_the_book_only(project):
    clones = "".join(f'<g id="g{n}">' + f'<use href="#g{n - 1}"/>' * 10 + "</g>" for n in range(7))
    project.write("catalog/a.svg", SVG.format(width=90, body=clones))
    project.write("catalog/b.svg", SVG.format(width=0, body=""))
    project.entries(RIFLE + "    image: a.svg\n    description: '![B](b.svg)'\n")
    assert project.build("pdf", "site").stderr.count("the book cannot show") == 2
    assert (project.dist / "pdf/book.pdf").exists()
    assert (project.dist / "site/images/_/a.svg").exists()
