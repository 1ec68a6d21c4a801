"""A run of prose as passages. A long one is cut between paragraphs, so that an edit measures only a part again."""

from math import fsum

from msgspec import json

from mdcforge.targets.markup.prose import Node, plain_text
from mdcforge.targets.pdf.batches import in_batches
from mdcforge.targets.pdf.entries import weight_of
from mdcforge.targets.pdf.long_prose import bulk_of
from mdcforge.targets.pdf.passages import BookPassage, passage_of
from mdcforge.targets.pdf.steps import needs_of

_USUAL_WEIGHT = 70


def _with_captions(nodes: list[Node]) -> list[list[Node]]:
    """What follows a picture may be its caption, so the two are not parted."""
    groups: list[list[Node]] = []
    follows_a_picture = False
    for node in nodes:
        if not follows_a_picture:
            groups.append([])
        groups[-1].append(node)
        follows_a_picture = bool(needs_of(json.encode(node)).pictures)
    return groups


def _weight_of(nodes: list[Node]) -> float:
    return weight_of(json.encode(nodes), bulk_of(nodes).parts)


def prose_passages(key: str, nodes: list[Node], follows: str | None = None) -> list[BookPassage]:
    """`follows` is the kind of the passage before it."""
    batches = in_batches(_with_captions(nodes), _USUAL_WEIGHT, plain_text, _weight_of)
    passages = []
    for number, batch in enumerate(batches):
        prose = [node for group in batch for node in group]
        fields = {"prose": prose, "follows": follows, "is_whole": len(batches) == 1}
        passage = passage_of(f"prose:{number}:{key}", "prose", fields)
        passage.weight = fsum(map(_weight_of, batch))
        passages.append(passage)
        follows = "prose"
    return passages
