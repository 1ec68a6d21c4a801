"""An edited file must read the same, whether or not its earlier version is at hand."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import msgpack

from driver import RIFLE, SAMPLES, STARTER
from mdcforge.catalog.file_contents import read_file

TEXTS = [path.read_text(encoding="utf-8") for path in [SAMPLES / "worked.yaml", *sorted(STARTER.rglob("*.yaml"))]]
WORDS = ["7", "0", "4D6 M.D.", "yes", "a, b", "[a]", "{a: b}", "", "12 lbs", "[x](entry:y)", "{damage: 1D4 M.D.}"]
MODES = "weapons:\n  gun:\n    name: Gun\n    modes: {%s}\n"


def assert_same(old, new):
    earlier = read_file("gear.yaml", old.encode())
    amended = read_file("gear.yaml", new.encode(), earlier)
    assert msgpack.encode(amended) == msgpack.encode(read_file("gear.yaml", new.encode()))
    assert msgpack.encode(earlier) == msgpack.encode(read_file("gear.yaml", old.encode()))


@settings(max_examples=150)
@given(data=st.data())
def test_any_word_changed(data):
    text = data.draw(st.sampled_from(TEXTS))
    word = data.draw(st.sampled_from(list(re.finditer(r"[0-9]+|(?<=: )[^{\[\n,}]+|[a-z_]+(?=:)", text))))
    edited = text[: word.start()] + data.draw(st.sampled_from(WORDS)) + text[word.end() :]
    assert_same(text, edited)
    assert_same(edited, text)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (MODES % "a: 1D4, b: 2D4", MODES % "b: 2D4, a: 1D4"),
        (MODES % "a: 1D4", MODES % "a: {damage: 1D4}"),
        (MODES % "a: 1D4", MODES % "a: 2D4"),
        (RIFLE + "    cost:\n", RIFLE + "    cost: 5\n"),
        (RIFLE + "    Cost: 4\n", RIFLE + "    Cost: 5\n"),
        (RIFLE + "    colour: red\n", RIFLE + "    colour: red\n# Still wrong.\n"),
        (RIFLE + "    tags: a\n", RIFLE + "    tags: a, b\n"),
        (RIFLE + "    extra: {a: b}\n", RIFLE + "    extra: {a: c}\n"),
        (RIFLE, "---\n---\n" + RIFLE),
        (RIFLE, RIFLE.replace("weapons", "gear")),
        (RIFLE + "  Rifle: {name: Other}\n", RIFLE + "  Rifle: {name: Another}\n"),
    ],
)
def test_edits_that_change_more_than_they_seem_to(old, new):
    assert_same(old, new)
    assert_same(new, old)


def test_an_edit_of_one_value_needs_no_validator(project):
    project.entries(RIFLE + "armor:\n  suit: {name: Suit, overton: {mdc: 40}}\n")
    project.process("check")
    project.replace("catalog/gear.yaml", "3D6", "4D6")
    project.replace("catalog/gear.yaml", "40", "45")
    done = project.process("show", "suit", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert b"45" in done.stdout
    assert b"pydantic" not in done.stderr
