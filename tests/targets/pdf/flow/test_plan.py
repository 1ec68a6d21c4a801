from random import Random

import pytest

from mdcforge.targets.pdf.flow.easing import eased_pages
from mdcforge.targets.pdf.flow.pieces import Piece, height_of, mark_entries
from mdcforge.targets.pdf.flow.plan import plan

FULL = 690


def entry(name, *heights):
    title = Piece(name, 0, 25, 14, above=16, sticky=True, name=name)
    return [title, *(Piece(name, at, tall, tall, above=3, name=name, joins=True) for at, tall in enumerate(heights, 1))]


def pages_of(pieces, room=FULL):
    mark_entries(pieces)
    return eased_pages(plan(pieces, 2, room, FULL), pieces, room, FULL)


def names_in(page):
    return [[list(dict.fromkeys(piece.name for piece in column)) for column in tier.columns] for tier in page]


@pytest.mark.parametrize("seed", range(20))
def test_every_piece_is_placed_once_in_its_order_and_within_its_page(seed):
    pick = Random(seed)
    pieces = []
    for number in range(40):
        pieces += entry(str(number), *(pick.uniform(10, 220) for _ in range(pick.randint(1, 5))))
    placed = []
    for number, page in enumerate(pages_of(pieces, room=500)):
        for tier in page:
            placed += tier.titles + [piece for column in tier.columns for piece in column]
            assert all(height_of(column) <= tier.room + 1e-6 for column in tier.columns if column)
        assert sum(tier.above + tier.tier.top + tier.room for tier in page) <= (FULL if number else 500)
    assert [(piece.passage, piece.at) for piece in placed] == [(piece.passage, piece.at) for piece in pieces]


def test_the_last_columns_are_evened():
    [page] = pages_of([piece for name in "abcd" for piece in entry(name, 100)])
    assert names_in(page) == [[["a", "b"], ["c", "d"]]]


def test_entries_that_would_leave_a_hole_in_each_column_span_the_page():
    [page] = pages_of([piece for name in "abc" for piece in entry(name, 180, 180)])
    assert any(tier.titles for tier in page)


def test_nothing_takes_one_empty_page():
    assert pages_of([]) == [[]]


@pytest.mark.parametrize("room", [580, FULL])
@pytest.mark.parametrize("height", range(500, 740, 10))
def test_a_description_that_overruns_its_column_by_any_amount_starts_under_its_title(room, height):
    pieces = entry("a", height, 20, 100)
    pieces[1].fluid = True
    [first, *_] = pages_of(pieces, room)
    assert first
    assert first[0].columns[0][-1].at >= 1
