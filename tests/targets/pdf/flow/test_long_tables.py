import pytest

from driver import many_weapons
from mdcforge.targets.pdf.flow import long_tables
from targets.pdf.boxes import pages_of


@pytest.mark.parametrize("count", [130, 151, 163])
def test_a_table_that_is_cut_into_pages_fills_them_as_a_whole_one_does(project, monkeypatch, count):
    def rows_on_each_page():
        project.run("build", "--no-cache", "--target", "pdf")
        pages = pages_of(project.dist / "pdf/book.pdf")
        return [page.text.count(" Weapon ") for page in pages if "Cost (cr)" in page.text]

    project.entries(many_weapons(count))
    whole = rows_on_each_page()
    monkeypatch.setattr(long_tables, "_MOST_ROWS_LEFT_WHOLE", 0)
    cut = rows_on_each_page()
    assert sum(cut) == sum(whole) == count
    assert cut == pytest.approx(whole, abs=2)
