import io
import json

import openpyxl
import pytest

from driver import RIFLE, SAMPLES, files_in
from serving import ask
from workshop import as_sent

BLOCKS = "Épée Gun\nDamage: 2D6 M.D.\nCost: 900\n\nPike Rifle\nDamage: 3D6\nCost: 100\n"
ROWS = [
    ["Name", "Hurt", "Wt", "Damage"],
    ["Épée Gun", "a lot", "5 lbs", "1D6 M.D."],
    ["Pike Rifle", "", "7 lbs", "3D6"],
]
CSV = "\r\n".join(map(",".join, ROWS))
PASTED = [as_sent("", BLOCKS.encode())]


def workbook():
    book = openpyxl.Workbook()
    book.active.title = "Guns"
    for row in [[], *ROWS]:
        book.active.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


SOURCES = {
    "blocks.txt": BLOCKS.replace("\n", "\r\n").encode("utf-16"),
    "guns.csv": CSV.encode("utf-8-sig"),
    "book.xlsx": workbook(),
    "page.html": ("<p>" + BLOCKS.replace("\n", "<br>")).encode(),
    "rows.json": json.dumps([dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]], indent=1).encode(),
}


def doubts_in(view):
    return [row for card in view["cards"] for row in card["rows"] if isinstance(row, dict)]


def saved(workshop, file_name="new", **source):
    version = workshop.post("import/read", **source).json()["version"]
    return workshop.post("import/save", version=version, file_name=file_name, **source)


@pytest.mark.parametrize("name", SOURCES)
def test_every_kind_of_file_gives_the_commands_bytes_and_points_at_its_doubt(project, workshop, name):
    data = SOURCES[name]
    project.write(name, data)
    expected = project.run("import", name).stdout_bytes
    view = workshop.post("import/read", files=[as_sent(name, data)]).json()
    [doubt] = doubts_in(view)
    [part] = view["source"]
    assert (doubt["part"], view["needs_scale"]) == (part["name"], True)
    assert ("Pike Rifle" if name.endswith(".json") else "3D6") in dict(part["lines"])[doubt["line"]]
    assert saved(workshop, files=[as_sent(name, data)]).status == 200
    assert (project.root / "catalog/new.yaml").read_bytes() == expected


def test_pasted_text_gives_the_commands_bytes_beside_what_the_catalog_has(starter, workshop):
    data = (SAMPLES / "layouts.txt").read_bytes() + b"\n\nHeron Rifle\nDamage: 9D6 M.D.\n"
    expected = starter.run("import", "-", input=data).stdout_bytes
    assert b"the catalog already has `heron-rifle`" in expected
    saved(workshop, files=[as_sent("", data)])
    assert (starter.root / "catalog/new.yaml").read_bytes() == expected


def test_the_controls_do_what_the_options_do(project, workshop):
    project.write("guns.csv", CSV.encode("cp1252"))
    files = [as_sent("guns.csv", CSV.encode("cp1252"))]
    for unreadable in (files, files + PASTED, files * 2):
        view = workshop.post("import/read", files=unreadable).json()
        assert view["needs_encoding"]
        assert "--encoding" not in json.dumps(view)
    options = ["--encoding", "cp1252", "--scale", "sd", "--column", "Hurt=", "--column", "Wt=extra"]
    expected = project.run("import", "guns.csv", *options).stdout_bytes
    columns = [{"header": "Hurt", "meaning": ""}, {"header": "Wt", "meaning": "extra"}]
    answer = saved(workshop, files=files, encoding="cp1252", scale="sd", columns=columns).json()
    assert (project.root / "catalog/new.yaml").read_bytes() == expected
    assert [ask(workshop.link, link["page"]).status for link in answer["links"]] == [200, 200]
    assert not workshop.post("import/read", files=files, encoding="cp1252", scale="sd", columns=columns).json()[
        "version"
    ]


def test_several_files_are_read_as_a_folder_is(project, workshop):
    sources = {"b.txt": BLOCKS.encode(), "a.csv": (SAMPLES / "gear.csv").read_bytes()}
    for name, data in sources.items():
        project.write(f"old/{name}", data)
    expected = project.run("import", "old").stdout_bytes
    saved(workshop, files=[as_sent(*each) for each in sources.items()])
    assert (project.root / "catalog/new.yaml").read_bytes() == expected


def test_a_file_is_only_ever_new_and_one_that_the_catalog_reads(project, workshop):
    project.entries(RIFLE)
    before = files_in(project.root)
    outside = ("../out", "..\\out", "sub/in", str(project.root / "out"), "C:out")
    unread = ("", ".yaml", ".hidden", "#aside", "~aside", "old.bak", "old~", "old.tmp.yaml", "supplement.yml")
    for name in (*outside, *unread, "gear", "GEAR.yaml", "nul", "Com1.x", "a?b", "a\0b", "x" * 300):
        assert saved(workshop, name, files=PASTED).status == 400, name
    assert files_in(project.root) == before
    assert (
        workshop.post("import/read", files=[as_sent("Gear.txt", BLOCKS.encode())]).json()["file_name"] == "Gear-2.yaml"
    )
    answer = saved(workshop, " .45 guns v1.2. ", files=PASTED)
    assert answer.status == 400
    answer = saved(workshop, " Guns v1.2. ", files=PASTED).json()
    [fixme] = answer["fixmes"]
    assert "# FIXME" in project.read("catalog/Guns v1.2.yaml").split("\n")[fixme["line"] - 1]
    assert answer["has_errors"]


def test_it_saves_nothing_but_what_was_shown(project, workshop):
    version = workshop.post("import/read", files=PASTED).json()["version"]
    project.entries(RIFLE.replace("Rifle", "Pike Rifle"))
    assert "has changed" in workshop.refusal("import/save", files=PASTED, version=version, file_name="new")
    assert not (project.root / "catalog/new.yaml").exists()


def test_what_cannot_be_read_is_explained(workshop):
    faults = {"a.pdf": "a PDF", "a.xlsx": "workbook", "a.json": "JSON", "a.txt": "no gear"}
    for name, words in faults.items():
        failure = workshop.post("import/read", files=[as_sent(name, b"{ nothing")]).json()["failure"]
        assert words in failure["message"] + failure["help"]
    view = workshop.post("import/read", files=PASTED, columns=[{"header": "Cost", "meaning": "prise"}]).json()
    assert "no field" in view["failure"]["message"]
    assert "paste some text" in workshop.refusal("import/read", files=[])


def test_a_long_source_shows_its_doubts_first_with_their_lines(workshop):
    rows = ["Name,Damage", *(f"Gun {number},1D6 M.D." for number in range(1500)), "Last Gun,2D6"]
    view = workshop.post("import/read", files=[as_sent("guns.csv", "\n".join(rows).encode())]).json()
    assert (view["entries"], len(view["cards"]), view["cards_left_out"]) == (1501, 200, 1301)
    [doubt] = doubts_in(view)
    assert dict(view["source"][0]["lines"])[doubt["line"]] == "Last Gun,2D6"


@pytest.mark.parametrize("width", [1200, 360])
def test_the_page_settles_a_dropped_file_and_keeps_its_text_as_text(page, project, workshop, width):
    from playwright.sync_api import expect

    name = "<img src=x onerror=alert(1)> Épée"
    data = f"Name,Hurt,Wt,Damage\n{name},x,5,2D6\nPike,x,7,1D6\n".encode("cp1252")
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(workshop.link + "import.html")
    page.wait_for_function("() => document.ondrop")
    drop = """(bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "my guns.csv"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    page.evaluate(drop, list(data))
    expect(page.locator("#advice")).to_contain_text("under Encoding")
    expect(page.locator("#scale")).to_be_hidden()
    page.get_by_label("Encoding").select_option("cp1252")
    expect(page.locator("#summary")).to_have_text("2 entries, with 4 doubts")
    page.get_by_role("button", name="Show line 3").first.click()
    expect(page.locator(".pointed mark")).to_have_text(["7", "1D6"])
    expect(page.locator(".pointed")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == width
    page.get_by_role("button", name="Take every “Wt”").first.click()
    expect(page.locator("#summary")).to_have_text("2 entries, with 2 doubts")
    page.get_by_label("Take Hurt as").select_option(label="Drop it")
    page.get_by_label("Scale").select_option("md")
    expect(page.locator("#summary")).to_have_text("2 entries, with no doubts")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#links a").first).to_have_text(name)
    assert page.locator("main img").count() == 0
    assert "Hurt" not in project.read("catalog/my guns.yaml")
    project.run("check", "--strict")


def test_pasted_text_outlasts_a_reload(page, workshop):
    from playwright.sync_api import expect

    page.goto(workshop.link + "import.html")
    page.get_by_role("textbox", name="Stat blocks").fill(BLOCKS)
    page.reload()
    expect(page.get_by_role("textbox", name="Stat blocks")).to_have_value(BLOCKS)
