import html
import json
import re
import zipfile

import pytest

from driver import REPOSITORY, RIFLE, SAMPLES, files_in, many_weapons, needed
from mdcforge.support.spool import Spool
from targets.foundry.built import MEGAVERSE, actors, by_key, document, fvtt, items, page_of, unpacked


@pytest.mark.parametrize("size", ["one", "starter", "5,000"])
def test_the_official_cli_unpacks_what_went_in_and_every_link_resolves(project, request, tmp_path, size):
    needed("fvtt")
    if size == "starter":
        request.getfixturevalue("starter")
        project.replace(
            "catalog/supplement.yaml", "systems: [rifts-megaverse]", "systems: [rifts-megaverse, worldbuilding]"
        )
    else:
        project.settings(MEGAVERSE)
        project.entries(RIFLE)
    if size == "5,000":
        project.entries(RIFLE + f"    description: '[x](entry:gun-7) {'Très long. ' * 30_000}'\n")
        project.write("catalog/more.yaml", many_weapons(4_999))
    project.build("foundry")
    [manifest_file] = project.dist.glob("foundry/*/module.json")
    manifest, uuids, texts = json.loads(manifest_file.read_bytes()), set(), []
    assert len(manifest["packs"]) == {"one": 3, "starter": 6, "5,000": 3}[size]
    for pack in manifest["packs"]:
        found = unpacked(manifest_file.parent / "packs", pack["name"], tmp_path)
        assert found == by_key(project.dist / f"foundry/{manifest['id']}-json" / pack["name"])
        assert {each["folder"] for each in found.values()} - {None} <= {each["_id"] for each in found.values()}
        uuids |= {f"Compendium.{manifest['id']}.{pack['name']}.{pack['type']}.{each['_id']}" for each in found.values()}
        texts.append(json.dumps(found))
    links = set(re.findall(r'(?:@UUID\[|"(?:documentUuid|compendiumSource)": ")([^\]"]+)', "".join(texts)))
    assert len(links) >= {"one": 1, "starter": 60, "5,000": 5_000}[size]
    assert links <= uuids


def test_a_rebuild_over_an_opened_pack_leaves_no_stale_record(project, tmp_path):
    project.entries(many_weapons(3))
    project.build("foundry")
    packs = project.dist / "foundry/book/packs"
    fvtt("pack", "journal", project.dist / "foundry/book-json/journal", packs)
    assert (packs / "journal/LOCK").exists()
    project.entries(RIFLE)
    project.build("foundry")
    assert sorted(each["name"] for each in unpacked(packs, "journal", tmp_path).values()) == [
        "Rifle",
        "Rules reference",
        "Weapons",
    ]


def test_the_manifest_and_the_zip(starter):
    starter.build("foundry")
    module = starter.dist / "foundry/brinewater-armory"
    manifest = json.loads((module / "module.json").read_bytes())
    assert manifest["compatibility"] == {"minimum": "13"}
    assert manifest["styles"] == [{"src": "style.css"}]
    assert manifest["description"].count("<p>") == 2
    assert [(pack["type"], pack.get("system")) for pack in manifest["packs"]] == [
        ("JournalEntry", None),
        ("RollTable", None),
        ("Item", "rifts-megaverse"),
        ("Actor", "rifts-megaverse"),
    ]
    with zipfile.ZipFile(module.with_suffix(".zip")) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == files_in(module)
    page = json.loads(starter.read("dist/foundry/brinewater-armory-json/journal/levee-suit.json"))["pages"][0]["text"][
        "content"
    ]
    assert (module / re.search(r'src="modules/brinewater-armory/([^"]+)', page)[1]).exists()
    table = json.loads(starter.read("dist/foundry/brinewater-armory-json/tables/caliber-v.json"))
    assert table["formula"] == f"1d{len(table['results'])}"
    assert "Deck Gun" in [result["name"] for result in table["results"]]


def test_no_empty_pack_is_listed(project):
    project.settings(MEGAVERSE)
    project.entries("manufacturers:\n  works: {name: Works}\n")
    project.build("foundry")
    assert [pack["name"] for pack in json.loads(project.read("dist/foundry/book/module.json"))["packs"]] == ["journal"]


def test_ids_never_change_between_releases(project):
    """Worlds link to these. Each is the start of the SHA-256 of its parts, as `sha256sum` gives it."""
    project.settings(MEGAVERSE)
    project.entries(RIFLE + "  gun: {name: Gun, modes: {Long Burst: 2D6 MD, single: 1D6 MD}}\n")
    made = items(project)
    journal = document(project, "journal", "rifle")
    assert (journal["_id"], journal["pages"][0]["_id"]) == ("7616ab59fd1ce78b", "f1a3dc054f69c58f")
    assert (made["Rifle"]["_id"], made["Gun (Long Burst)"]["_id"]) == ("be81abf2abf9342f", "bab2d56718c7f03d")
    assert document(project, "tables", "weapons")["_id"] == "ddc9d23677de233d"


def test_ids_outlive_a_rename_and_the_hash_tells_a_stale_copy(project):
    project.settings(MEGAVERSE)
    project.entries(many_weapons(2))
    before, journal_id = items(project), document(project, "journal", "gun-0")["_id"]
    project.entries(many_weapons(1, first=1))
    project.write("catalog/moved.yaml", "weapons:\n  new: {name: New, formerly: [gun-0, interim], damage: 9D6 MD}\n")
    after = items(project)
    assert (after["New"]["_id"], document(project, "journal", "new")["_id"]) == (before["Gun 0"]["_id"], journal_id)
    assert after["New"]["flags"]["book"]["hash"] != before["Gun 0"]["flags"]["book"]["hash"]
    assert after["Gun 1"] == before["Gun 1"] | {"sort": 1}


def test_items_for_rifts_megaverse(project):
    project.settings(MEGAVERSE)
    project.entries("""
        armor:
          suit: {name: Suit, cost: 900, overton: {mdc: {main body: 80, helmet: 50}}}
          hard: {name: Hard, d20: {protection: 16/6 (40), csm: full}}
        weapons:
          gun: {name: Gun, payload: 2 drums of 50, modes: {one: {damage: 1d4-2 SD, payload: 20 shots}, all: 1D4x10 MD}}
        loadouts:
          kit: {name: Kit, wears: [suit]}
    """)
    made = items(project)
    armor = made["Suit"]["system"]["armor"]
    assert (armor["mdc"], armor["isMegaDamageArmor"]) == ({"value": 80, "max": 80}, True)
    assert all(fact in armor["notes"] for fact in ("Helmet | 50", "DR at full: 8", "900 credits"))
    assert made["Suit"]["flags"]["book"]["entry"] == project.compiled()["suit"]
    weapons = [made[name]["system"]["weapon"] for name in ("Gun (one)", "Gun (all)")]
    assert [(each["damage"], each["isMegaDamage"], each["ammo"]["max"]) for each in weapons] == [
        ("max(0, 1d4-2)", False, 20),
        ("1d4*10", True, 0),
    ]
    assert "[[/r 1d4*10 # Gun (all), M.D.]]{1D4x10 MD}" in page_of(project, "gun")
    assert made["Hard"]["type"] == "gear"
    assert re.search(r"(?s)cannot hold 1 entry.*: hard\n.*notes of 4 entries", project.build("foundry").stderr)
    [row] = document(project, "bulk/rifts-megaverse", "armor")
    assert (row["name"], row["system"], row["mdcMax"]) == ("Suit", made["Suit"]["system"], 80)


def test_the_documented_mapping_supports_another_system(worked):
    mapping = (SAMPLES / "plain-system.j2").read_text(encoding="utf-8")
    assert mapping in (REPOSITORY / "docs/foundry.md").read_text(encoding="utf-8")
    worked.settings("foundry: {systems: [plain-system]}")
    assert "write templates/foundry/systems/plain-system.j2" in worked.run("check", status=1).stdout
    worked.write("templates/foundry/systems/plain-system.j2", mapping)
    assert "only attacks and d20 armor: bright-frame" in worked.build("foundry").stderr
    assert document(worked, "items-plain-system", "big-gun")["system"]["roll"] == "3d6*10"
    assert document(worked, "items-plain-system", "helm")["system"]["hardness"] == 8


def test_the_documented_lines_make_a_character(project):
    manual = (REPOSITORY / "docs/foundry.md").read_text(encoding="utf-8")
    project.write("templates/foundry/systems/plain.j2", "".join(re.findall(r"(?s)```jinja\n(.*?)```", manual)))
    project.settings("foundry: {systems: [plain]}")
    project.entries(RIFLE + "armor:\n  vest: {name: Vest, d20: {protection: 3/— (9), csm: -2}}\n")
    project.write("catalog/kit.yaml", "loadouts:\n  kit: {name: Kit, wears: [vest], carries: [rifle x2]}\n")
    kit = actors(project, "plain")["Kit"]
    assert [(item["type"], item["system"].get("is_worn")) for item in kit["items"]] == [
        ("protection", True),
        ("attack", None),
        ("attack", None),
    ]
    assert kit["system"]["story"].endswith("<li>it has no hit points</li></ul>")


def test_a_mappings_fault_names_its_line(worked):
    worked.settings("foundry: {systems: [mine]}")
    worked.write("templates/foundry/systems/mine.j2", '{# a #}\n{{ item("gear", {"text": entry.nmae}) }}')
    assert "templates/foundry/systems/mine.j2:2:" in worked.build("foundry", status=1).stderr


def test_authors_text_does_not_come_alive(project):
    live = "[[/r 1d6]] @Macro[x]{y} <script>z</script>"
    project.settings(MEGAVERSE)
    project.entries(f"""
        weapons:
          gun:
            name: "{live}"
            damage: 1D6 MD
            range: "Melee {live}"
            description: '{live} &#91;&#91;/r 2d6]] \\[\\[/r 3d6]] `@Macro[c]` [a](javascript:x) [b}}](entry:gun)'
    """)
    [item] = items(project).values()
    page = page_of(project, "gun")
    assert "<script" not in page
    assert "href" not in page
    assert re.findall(r"\[\[[^#]*#|@\w+\[", html.unescape(page)) == ["@UUID[", "[[/r 1d6 #"]
    assert not re.search(r"\[\[|@\w+\[|<\w", json.dumps([item["name"], item["system"]], ensure_ascii=False))
    assert item["name"].replace("\u2060", "") == live


def test_a_module_that_does_not_fit_in_memory_has_the_same_bytes(starter, monkeypatch):
    starter.build("foundry")
    monkeypatch.setattr(Spool.__init__, "__defaults__", (100,))
    starter.run("build", "--target", "foundry", "--no-cache", "--out", "spooled")
    assert files_in(starter.root / "spooled") == files_in(starter.dist)


def test_the_zip_follows_a_picture_and_is_otherwise_left_alone(project):
    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="9"/>'
    project.entries(RIFLE + "    image: rifle.svg\n")
    project.write("catalog/rifle.svg", picture.format(1))
    project.build("foundry")
    assert "written" not in project.build("foundry").output.replace("0 written", "")
    project.write("catalog/rifle.svg", picture.format(2))
    project.build("foundry")
    with zipfile.ZipFile(project.dist / "foundry/book.zip") as archive:
        assert archive.testzip() is None
        [name] = [name for name in archive.namelist() if name.startswith("images/")]
        assert archive.read(name).decode() == picture.format(2)
