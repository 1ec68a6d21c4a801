import pytest
from pypdf import PdfReader

from driver import RIFLE
from mdcforge.targets.markup.prose import plain_text, tree
from mdcforge.targets.pdf.long_prose import MOST_PARTS, bulk_of, lightened, parts_in, room_in_a_book


def light(markdown):
    return lightened(tree(markdown), str.upper)


@pytest.mark.parametrize(
    "markdown",
    [
        "- z\n" * 6_000,
        "`z`*b* " * 6_000,
        "z\n\n" * 6_000,
        "# z\n" * 6_000,
        "> - z\n\n" * 6_000,
        "```\n" + "z\n" * 6_000 + "```",
        "a|b\n-|-\n" + "z|y\n" * 6_000,
    ],
    ids=range(7),
)
def test_prose_of_very_many_parts_becomes_few_and_keeps_its_words(markdown):
    nodes = light(markdown)
    assert sum(map(parts_in, nodes)) <= MOST_PARTS + 2
    assert plain_text(nodes).count("z") == 6_000


def test_a_long_list_of_the_usual_kind_is_left_alone():
    markdown = "1. A *fine* [rifle](entry:rifle)\n" * 1_000
    assert light(markdown) == tree(markdown)


def test_numbers_addresses_names_pictures_and_the_text_around_are_kept():
    first = "7. [Shop](https://example.com) <entry:gun> ![A](a.png) ![A](a.png)\n"
    nodes = light("*Before*\n\n" + first + "1. z\n" * 3_000 + "\n*After*")
    assert nodes[0] == tree("*Before*")[0]
    assert plain_text(nodes[1:2]).startswith("7. Shop (https://example.com) GUN A A\n8. z\n")
    assert nodes[2:] == [["img", "a.png", ["A"]], *tree("*After*")]


def test_the_book_is_given_the_lighter_prose(project):
    project.entries(RIFLE + "    description: |\n" + "      - z\n" * 6_000)
    project.build("pdf")
    pages = PdfReader(project.dist / "pdf/book.pdf").pages
    assert len(pages) < 20
    assert sum(page.extract_text().count("z") for page in pages) >= 6_000


@pytest.mark.parametrize(("item", "is_kept"), [("z", False), ("An item of the length that authors write", True)])
def test_descriptions_share_a_budget_that_grows_with_their_words(item, is_kept):
    texts = [tree("*Short*"), *[tree(f"- {item}\n" * 1_000)] * 10]
    assert (room_in_a_book([bulk_of(text) for text in texts]) is None) == is_kept


def test_descriptions_past_the_budget_keep_their_words(project):
    items = "- z\\n" * 1_000
    variants = "".join(f"  rifle-{number}: {{name: R{number}, extends: rifle}}\n" for number in range(9))
    project.settings("chapters: [{title: Guns, entries: [rifle]}]")
    project.entries(f'{RIFLE}    description: "{items}"\n{variants}')
    project.build("pdf")
    first = PdfReader(project.dist / "pdf/book.pdf").pages[2].extract_text()
    assert "• z ¶ • z" in first
