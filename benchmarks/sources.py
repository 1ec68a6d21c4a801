"""A catalog's entries as other programs hold them, for the peers and for `import`."""

import csv
import json
from pathlib import Path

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


def stat_blocks(made: list[Made]) -> str:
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
            blocks.append("\n".join([fields["name"], fields["description"], *rows]))
    return "\n\n".join(blocks) + "\n"


def sheet_rows(made: list[Made]) -> list[dict[str, str]]:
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


def write_sources(made: list[Made]) -> None:
    """For `import`."""
    rows = sheet_rows(made)
    Path("blocks.txt").write_text(stat_blocks(made), encoding="utf-8")
    Path("rows.json").write_text(json.dumps(rows, indent=1), encoding="utf-8")
    with Path("rows.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
