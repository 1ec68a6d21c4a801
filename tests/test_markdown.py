import re
from urllib.parse import unquote

from markdown_it import MarkdownIt
from ruamel.yaml import YAML

from support import REPOSITORY, RIFLE

HOSTILE_NAME = 'A | B <img src=x onerror=y> [z](javascript:1) *s* # `c` --- "q": &amp;'


def test_the_committed_output_is_current_and_the_starter_is_clean(starter):
    starter.run(
        "build", "--check", "--strict", "--out", REPOSITORY / "dist", "--target", "json", "--target", "markdown"
    )
    assert len(starter.compiled()) >= 60
    starter.run("balance", "--strict")


def test_every_relative_link_leads_to_a_file():
    pages = [
        *(REPOSITORY / "dist/markdown").rglob("*.md"),
        *(REPOSITORY / "docs").glob("*.md"),
        REPOSITORY / "README.md",
    ]
    rendered = {page: MarkdownIt("js-default").render(page.read_text(encoding="utf-8")) for page in pages}
    links = [
        (page, link) for page, html in rendered.items() for link in re.findall(r'(?:href|src)="([^":#]+)[#"]', html)
    ]
    assert len(links) > 500
    assert [(page.name, link) for page, link in links if not (page.parent / unquote(link)).exists()] == []


def test_a_sheet_has_a_ladder_or_a_formula(worked):
    worked.build("markdown")
    sheet = worked.read("dist/markdown/armor/hard-suit.md")
    assert "| 80-71 | 8 |\n| 70-61 | 7 |" in sheet
    assert "**Protection:** 16/6 (40)" in sheet
    assert "DR is the MDC left ÷ 10" in worked.read("dist/markdown/armor/bright-frame.md")


def test_authors_text_stays_text(project):
    description = "<script>x</script> [a](javascript:alert(1)) **bold**"
    project.entries(RIFLE.replace("Rifle", f"'{HOSTILE_NAME}'") + f"    description: '{description}'\n")
    project.build("markdown")
    _, front_matter, body = re.split(r"(?m)^---\n", project.read("dist/markdown/weapons/rifle.md"))
    assert YAML(typ="safe").load(front_matter)["name"] == HOSTILE_NAME
    lenient = MarkdownIt("commonmark").enable("table")
    lenient.validateLink = lambda _: True
    html = lenient.render(body + project.read("dist/markdown/weapons.md"))
    assert not re.search(r'<img|<script|href="javascript|<em>|<code>', html)
    assert "<strong>bold</strong>" in html
    assert html.count("A | B &lt;img") == 3


def test_a_users_template_replaces_only_its_own_file(project):
    project.entries(RIFLE)
    project.write("templates/markdown/sheet.md.j2", "{{ sheet.name }} does {{ entry.overton.modes[0].mean }}\r\n")
    project.build("markdown")
    assert (project.dist / "markdown/weapons/rifle.md").read_bytes() == b"Rifle does 10.5\n"
    assert project.read("dist/markdown/index.md").startswith("# Book")


def test_show_says_how_figures_came_about(worked):
    shown = worked.run("show", "guard").stdout
    assert re.search(r"32/10 +<- 14/4 \+ 16/6 \+ 2/—", shown)
