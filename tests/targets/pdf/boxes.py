"""Where the letters and pictures of a PDF stand, in points from a page's bottom left."""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

from pypdfium2 import PdfDocument
from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE, FPDF_PAGEOBJ_PATH

CM = 72 / 2.54

_CELL = 12
_LONGEST_LIGATURE = 3


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def area(self):
        return (self.right - self.left) * (self.top - self.bottom)

    def shared_with(self, other):
        across = min(self.right, other.right) - max(self.left, other.left)
        up = min(self.top, other.top) - max(self.bottom, other.bottom)
        return max(across, 0) * max(up, 0)

    def holds(self, other, slack=2):
        """A letter's tail may hang a little outside."""
        across = self.left - slack <= other.left and other.right <= self.right + slack
        return across and self.bottom - 2 * slack <= other.bottom and other.top <= self.top + 2 * slack


class Letter(NamedTuple):
    at: int
    text: str
    box: Box


def bounds_on_page(drawn):
    """What is in a form has its bounds in that form's terms."""
    bounds = drawn.get_bounds()
    while drawn.container:
        drawn = drawn.container
        bounds = drawn.get_matrix().on_rect(*bounds)
    return Box(*bounds)


class Page:
    def __init__(self, number, page):
        self.number = number
        self.width, self.height = page.get_size()
        self._words = page.get_textpage()
        self.text = self._words.get_text_range()
        self.letters = []
        for at in range(self._words.count_chars()):
            text = self._words.get_text_range(at, 1)
            if text.strip():
                self.letters.append(Letter(at, text, Box(*self._words.get_charbox(at))))
        images = list(page.get_objects([FPDF_PAGEOBJ_IMAGE]))
        self.pictures = [(bounds_on_page(image), image.get_px_size()) for image in images]
        self.shapes = [bounds_on_page(path) for path in page.get_objects([FPDF_PAGEOBJ_PATH])]

    def near(self, letter):
        return f"page {self.number}: {self._words.get_text_range(max(letter.at - 20, 0), 30)!r}"

    def lines_in(self, box):
        return self._words.get_text_bounded(*box).splitlines()

    def overprinted(self):
        """The letters that lie on another letter, or on a picture."""
        cells = defaultdict(list)
        for letter in self.letters:
            for across in range(int(letter.box.left // _CELL), int(letter.box.right // _CELL) + 1):
                for up in range(int(letter.box.bottom // _CELL), int(letter.box.top // _CELL) + 1):
                    cells[across, up].append(letter)
        for letters in cells.values():
            for one, other in combinations(letters, 2):
                # A ligature's letters share a box, which in italics leans over the letter before.
                is_apart = other.at - one.at > _LONGEST_LIGATURE
                if is_apart and one.box.shared_with(other.box) > 0.3 * min(one.box.area, other.box.area):
                    yield one
        for picture, _ in self.pictures:
            yield from [letter for letter in self.letters if picture.shared_with(letter.box) > 0.3 * letter.box.area]


def type_area(page):
    return Box(1.8 * CM, 1.9 * CM, page.width - 1.8 * CM, page.height - 1.7 * CM)


def columns_of(page):
    area = type_area(page)
    return [area._replace(right=page.width / 2 - 0.35 * CM), area._replace(left=page.width / 2 + 0.35 * CM)]


def pages_of(path):
    return [Page(number, page) for number, page in enumerate(PdfDocument(path.read_bytes()), 1)]
