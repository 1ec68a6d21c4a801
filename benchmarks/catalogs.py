"""Writes FOLDER/catalog, with pictures and chapters, and FOLDER/core, a book of 60 entries that it requires.

The same seed gives the same files.
"""

from pathlib import Path
from random import Random

import click

from entries import CORE_ID, Fields, Made, core_entries, entries, ids_of, yaml_lines
from pictures import CHAPTER_SIZES, COVER_SIZE, ENTRY_SIZES, SUFFIXES, write_picture
from prose import passage, sentences, words

# What no chapter takes follows by section.
_CHAPTERS: dict[str, Fields] = {
    "towns": {},
    "suits": {"entries": {"category": "body-armor"}, "group_by": "maker"},
    "machines": {"entries": {"category": ["vehicle", "robot"]}, "group_by": "category"},
    "arms": {"entries": {"section": "weapons", "class": ["pistol", "rifle", "shotgun", "blade"]}, "group_by": "class"},
    "oddities": {"entries": {"tag": ["rare", "magic"]}, "group_by": "tag"},
}


def in_files(made: list[Made], per_file: int) -> dict[str, list[Made]]:
    return {f"gear-{start:06}.yaml": made[start : start + per_file] for start in range(0, len(made), per_file)}


def write_gear(file: Path, made: list[Made]) -> None:
    sections: Fields = {}
    for each in made:
        sections.setdefault(each.section, {})[each.id] = each.fields
    file.write_text("".join(yaml_lines(sections)), encoding="utf-8")


def _write_entries(folder: Path, made: list[Made], per_file: int, chance: Random) -> None:
    folder.mkdir(parents=True)
    for name, own in in_files(made, per_file).items():
        write_gear(folder / name, own)
    for each in made:
        if "image" in each.fields:
            write_picture(folder / each.fields["image"], chance, chance.choice(ENTRY_SIZES))


def _chapter_text(folder: Path, name: str, made: list[Made], chance: Random) -> str:
    blocks = []
    for number in range(min(2 + len(made) // 250, 20)):
        blocks.append(passage(chance, chance.choice(made).id))
        if number % 4 == 0:
            picture = f"images/{name}-{number}{chance.choice(SUFFIXES)}"
            write_picture(folder / picture, chance, chance.choice(CHAPTER_SIZES))
            blocks += [f"![{words(chance, 2)}](../{picture})", f"*{words(chance, 5).capitalize()}*"]
    if name == "towns":
        for entry_id in ids_of(made, "loadout")[:3]:
            blocks += [f"![](entry:{entry_id})", sentences(chance, 2, 5)]
    return "\n\n".join(blocks) + "\n"


def _write_chapters(folder: Path, made: list[Made], chance: Random) -> str:
    """Returns their lines of the settings."""
    (folder / "chapters").mkdir()
    settings = "chapters:\n"
    for name, choice in _CHAPTERS.items():
        text = f"chapters/{name}.md"
        (folder / text).write_text(_chapter_text(folder, name, made, chance), encoding="utf-8")
        settings += f"  - title: {name.title()}\n" + "".join(yaml_lines({"text": text, **choice}, "    "))
    return settings


def write_settings(folder: Path, settings: Fields, more: str = "") -> None:
    release = f"https://github.com/example/{settings['id']}/releases/latest/download"
    addresses = {"manifest": f"{release}/module.json", "download": f"{release}/{settings['id']}.zip"}
    shared = {"version": "'1'", "foundry": {"systems": ["rifts-megaverse"], **addresses}}
    (folder / "supplement.yaml").write_text("".join(yaml_lines(settings | shared)) + more, encoding="utf-8")


def write_project(folder: Path, size: int, seed: int, per_file: int = 100, odds: bool = False) -> list[Made]:
    """Returns the catalog's own entries."""
    chance = Random(seed)
    _write_entries(folder / CORE_ID, core_entries(seed), 100, chance)
    write_settings(folder / CORE_ID, {"id": CORE_ID, "title": "Core Book", "url": "https://example.org/core"})

    catalog = folder / "catalog"
    made = entries(size, seed)
    _write_entries(catalog, made, per_file, chance)
    write_picture(catalog / "images/cover.jpg", chance, COVER_SIZE)
    settings: Fields = {
        "id": "benchmark",
        "title": "Benchmark",
        "description": sentences(chance, 4, 6),
        "cover": "images/cover.jpg",
        "requires": [f"../{CORE_ID}"],
    }
    if odds:
        settings["reference"] = [*ids_of(made, "weapon")[:2], *ids_of(made, "suit")[:2]]
    write_settings(catalog, settings, _write_chapters(catalog, made, chance))
    return made


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--size", type=click.IntRange(min=10), default=1_000, help="Entries in the catalog.")
@click.option("--seed", default=1)
@click.option("--per-file", type=click.IntRange(min=1), default=100, help="Entries in each YAML file.")
@click.option("--odds", is_flag=True, help="Name two weapons and two suits as `reference`.")
def main(folder: Path, size: int, seed: int, per_file: int, odds: bool) -> None:
    if (folder / "catalog").exists() or (folder / CORE_ID).exists():
        raise click.ClickException(f"{folder} already holds a catalog")
    write_project(folder, size, seed, per_file, odds)


if __name__ == "__main__":
    main()
