from msgspec import json

from mdcforge.targets.markup.prose import tree
from mdcforge.targets.pdf.prose_passages import prose_passages


def test_long_prose_is_cut_but_never_between_a_picture_and_its_caption():
    nodes = tree("".join(f"Words {number}.\n\n![Map](map.png)\n\n*Caption {number}*\n\n" for number in range(200)))
    parts = [json.decode(passage.data) for passage in prose_passages("key", nodes, "entry")]
    assert len(parts) > 3
    assert [node for part in parts for node in part["prose"]] == nodes
    assert not any("Caption" in str(part["prose"][0]) for part in parts)
    assert [part["follows"] for part in parts[:2]] == ["entry", "prose"]
