"""RollTables of gear, by section and by Caliber, whose results are the journal's sheets."""

from mdcforge.compendium import Compendium
from mdcforge.foundry import ids
from mdcforge.foundry.documents import Document, child, document, folder
from mdcforge.notation.ratings import CALIBERS
from mdcforge.sheets.content import SECTION_TITLES


def _table(compendium: Compendium, group: str, key: str, title: str, members: list[str]) -> Document:
    module, entries = compendium.settings.id, compendium.catalog.entries
    results = []
    for number, entry in enumerate(map(entries.__getitem__, members), 1):
        uuid = ids.journal_uuid(module, entry.first_id)
        fields = {"type": "document", "documentUuid": uuid, "range": (number, number), "weight": 1}
        # A result's id need only differ from the others in its table.
        results.append(child(uuid[-16:], entry.name, fields))
    table = {
        "formula": f"1d{len(members)}",
        "replacement": True,
        "displayRoll": True,
        "folder": ids.folder_id(module, ids.TABLE_PACK, group),
    }
    name = f"{title} ({compendium.settings.title})"
    return document("RollTable", ids.document_id(module, "table", key), name, key, table, results)


def roll_tables(compendium: Compendium, calibers: dict[str, str | None]) -> list[Document]:
    graded: dict[str | None, list[str]] = {}
    for entry_id in compendium.ids:
        graded.setdefault(calibers[entry_id], []).append(entry_id)
    groups: dict[tuple[str, str], list[tuple[str, str, list[str]]]] = {
        ("sections", "By section"): [
            (section, SECTION_TITLES[section], members)
            for section, members in compendium.sections.items()
            if section != "manufacturers"
        ],
        ("calibers", "By Caliber"): [
            (f"caliber-{grade.lower()}", f"Caliber {grade}", graded[grade]) for grade in CALIBERS if grade in graded
        ],
    }
    documents = []
    for sort, ((group, title), tables) in enumerate(groups.items()):
        if tables:
            documents.append(folder(compendium.settings.id, ids.TABLE_PACK, "RollTable", group, title, sort))
            documents += [_table(compendium, group, *table) for table in tables]
    return documents
