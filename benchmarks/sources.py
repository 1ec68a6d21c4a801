"""A catalog's entries as other programs hold them, for the peers and for `import`."""

import csv
import json
from pathlib import Path

import openpyxl
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from entries import Made, yaml_lines


def write_foundry_sources(folder: Path, made: list[Made]) -> None:
    """The same entries as the Foundry CLI takes them: one document a file."""
    folder.mkdir(parents=True)
    for number, (_, section, entry_id, fields) in enumerate(made):
        key = {"_id": f"e{number:015}", "_key": json.dumps(f"!items!e{number:015}")}
        document = {
            **key,
            "name": fields["name"],
            "type": section,
            "system": {k: v for k, v in fields.items() if k != "name"},
        }
        (folder / f"{entry_id}.yml").write_text("".join(yaml_lines(document)), encoding="utf-8")


def _stat_blocks(made: list[Made]) -> list[list[str]]:
    labels = {"damage": "Damage", "range": "Range", "payload": "Payload", "weight": "Weight", "cost": "Cost"}
    blocks = []
    for *_, fields in made:
        rows = [f"{label}: {fields[key]}" for key, label in labels.items() if key in fields]
        pools = fields.get("overton", {}).get("mdc", {})
        if not isinstance(pools, dict):
            pools = {"main body": pools}
        if pools:
            rows += ["M.D.C. by Location:", *(f"  {name.title()}: {pool}" for name, pool in pools.items())]
        if pools or "damage" in fields:
            blocks.append([fields["name"], fields["description"], *rows])
    return blocks


def _sheet_rows(made: list[Made]) -> list[dict[str, str]]:
    """One row an entry, as a spreadsheet or a JSON list has them. What has no stats of its own is priced gear."""
    rows = []
    for *_, fields in made:
        row = {key: str(fields.get(key, "")) for key in ("name", "damage", "range", "payload", "weight", "description")}
        row["cost"] = str(fields.get("cost", 100))
        pools = fields.get("overton", {}).get("mdc", "")
        if isinstance(pools, dict):
            pools = "; ".join(f"{name}: {pool}" for name, pool in pools.items())
        row["mdc"] = str(pools)
        if "modes" in fields:
            row["damage"] = "; ".join(f"{name}: {damage}" for name, damage in fields["modes"].items())
        rows.append(row)
    return rows


def _write_text(path: Path, made: list[Made]) -> None:
    path.write_text("\n\n".join(map("\n".join, _stat_blocks(made))) + "\n", encoding="utf-8")


def _write_web_page(path: Path, made: list[Made]) -> None:
    blocks = [f"<h2>{name}</h2>\n<p>{'<br>'.join(lines)}</p>\n" for name, *lines in _stat_blocks(made)]
    path.write_text(f"<!doctype html>\n<html><body>\n{''.join(blocks)}</body></html>\n", encoding="utf-8")


def _write_json(path: Path, made: list[Made]) -> None:
    path.write_text(json.dumps(_sheet_rows(made), indent=1), encoding="utf-8")


def _grid(made: list[Made]) -> list[list[str]]:
    rows = _sheet_rows(made)
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def _write_csv(path: Path, made: list[Made]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(_grid(made))


def _write_xlsx(path: Path, made: list[Made]) -> None:
    book = openpyxl.Workbook()
    for row in _grid(made):
        book.active.append(row)
    book.save(path)


def _write_xls(path: Path, made: list[Made]) -> None:
    book = xlwt.Workbook()
    sheet = book.add_sheet("Gear")
    for row_number, row in enumerate(_grid(made)):
        for column_number, text in enumerate(row):
            sheet.write(row_number, column_number, text)
    book.save(path)


def _write_ods(path: Path, made: list[Made]) -> None:
    book = OpenDocumentSpreadsheet()
    sheet = Table(name="Gear", parent=book.spreadsheet)
    for row in _grid(made):
        line = TableRow(parent=sheet)
        for text in row:
            P(text=text, parent=TableCell(valuetype="string", parent=line))
    book.save(path)


SOURCES = {
    "text": ("gear.txt", _write_text),
    "a web page": ("gear.html", _write_web_page),
    "CSV": ("gear.csv", _write_csv),
    "JSON": ("gear.json", _write_json),
    "XLSX": ("gear.xlsx", _write_xlsx),
    "XLS": ("gear.xls", _write_xls),
    "ODS": ("gear.ods", _write_ods),
}


def write_source(kind: str, folder: Path, made: list[Made]) -> Path:
    """For `import`."""
    name, write = SOURCES[kind]
    write(folder / name, made)
    return folder / name
