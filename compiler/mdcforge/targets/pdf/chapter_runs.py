"""The chapters as runs of passages."""

from collections.abc import Mapping

from msgspec import Raw, json
from msgspec.structs import asdict

from mdcforge.targets.pdf.chapters import BookChapter, Heading, PlacedEntry
from mdcforge.targets.pdf.entries import BookEntry
from mdcforge.targets.pdf.passages import BookPassage, Division, Run, opener, passage_of
from mdcforge.targets.pdf.prose_passages import prose_passages
from mdcforge.targets.pdf.steps import Needs
from mdcforge.targets.pdf.summary_rows import summary_of

# A chapter with no more entries than this, and no more text as JSON counts it, is slight.
_FEW_ENTRIES = 4
_LITTLE_TEXT = 2_500


def _is_slight(chapter: BookChapter) -> bool:
    entries = sum(isinstance(passage, PlacedEntry) for passage in chapter.passages)
    return not chapter.summaries and entries <= _FEW_ENTRIES and len(json.encode(chapter.passages)) <= _LITTLE_TEXT


def _entry_passage(placed: PlacedEntry, follows: str | None, entry: BookEntry) -> BookPassage:
    data = asdict(placed) | {"kind": "entry", "follows": follows, "entry": Raw(entry.data)}
    needs = entry.needs
    if placed.described_in:
        needs = Needs([*needs.ids, placed.described_in], needs.pictures)
    return BookPassage(f"entry-{placed.id}", data, entry.weight, needs)


def _passages(chapter: BookChapter, entries: Mapping[str, BookEntry]) -> list[BookPassage]:
    passages = []
    follows = None
    texts = 0
    for passage in chapter.passages:
        if isinstance(passage, PlacedEntry):
            passages.append(_entry_passage(passage, follows, entries[passage.id]))
            follows = "entry"
        elif isinstance(passage, Heading):
            passages.append(passage_of(passage.key, "heading", asdict(passage)))
            follows = "heading"
        else:
            texts += 1
            passages += prose_passages(f"{texts}:{chapter.key}", passage.prose, follows)
            follows = "prose"
    return passages


def chapter_runs(chapters: list[BookChapter], entries: Mapping[str, BookEntry]) -> list[Run]:
    """Slight chapters that are neighbors go together."""
    runs: list[Run] = []
    was_slight = False
    for number, chapter in enumerate(chapters, 1):
        is_slight = _is_slight(chapter)
        division = Division(opener(chapter.key, chapter.title, f"Chapter {number}"), _passages(chapter, entries))
        if is_slight and was_slight:
            division.lower_head = opener(chapter.key, chapter.title, f"Chapter {number}", is_at_top=False)
            runs[-1].texts.append([division])
        else:
            summaries = [summary_of(f"{at}:{chapter.key}", table) for at, table in enumerate(chapter.summaries)]
            runs.append(Run([[division]], summaries=summaries))
        was_slight = is_slight
    return runs
