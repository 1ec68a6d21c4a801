"""From the setting `chapters` and its files to chapters whose pictures, and links to each other, lead somewhere."""

import posixpath
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from mdcforge.catalog.chapters.fields import ChapterFields
from mdcforge.catalog.chapters.files import ChapterFiles
from mdcforge.catalog.chapters.unlisted import unlisted_files
from mdcforge.catalog.chapters.written import WrittenChapter
from mdcforge.catalog.folder import Sources
from mdcforge.catalog.pictures.paths import PictureFinder
from mdcforge.notation.names import id_from_name, parse_image_path
from mdcforge.notation.patterns import lazy_pattern
from mdcforge.notation.prose.manuscript import CHAPTER_SCHEME, Manuscript, Spot, with_heading_levels
from mdcforge.notation.prose.tree import ENTRY_SCHEME, Node, joined, words_in
from mdcforge.notation.typed import NotationError
from mdcforge.support.alphabet import plain_letters
from mdcforge.support.cache import Cache
from mdcforge.support.diagnostics import Finding, Place
from mdcforge.support.file_names import as_on_any_disk, composed
from mdcforge.support.words import quoted, slug, suggestion

_MOST_SUGGESTIONS = 20
_LIKE_AN_ID = lazy_pattern(r"\w[\w -]{0,80}")

Targets = Mapping[tuple[str, str], str | None]
"""By a node's tag and argument, its new argument. None leaves only its text."""


def id_from_title(title: str) -> str:
    """Addresses and Foundry's ids rest on this, so what it gives may never change."""
    return id_from_name(plain_letters(title))


def _retargeted(nodes: list[Node], targets: Targets, titles: Mapping[str, str]) -> list[Node]:
    result: list[Node] = []
    for node in nodes:
        if isinstance(node, str) or node[0] in ("pre", "code"):
            result.append(node)
            continue
        tag, argument, children = node
        target = targets.get((tag, argument), argument)
        if tag != "img":
            children = _retargeted(children, targets, titles)
        if target is None:
            result += children
        elif tag == "chapter" and not children:
            result.append([tag, target, [titles[target]]])
        elif tag == "entry" and children == [ENTRY_SCHEME + argument]:
            # This label stands for the entry's name.
            result.append([tag, target, [ENTRY_SCHEME + target]])
        else:
            result.append([tag, target, children])
    return joined(result)


def retargeted(chapter: WrittenChapter, targets: Targets, titles: Mapping[str, str] = {}) -> WrittenChapter:
    """A link to a chapter that has no label gets one of the `titles`."""
    spots = []
    for spot in chapter.spots:
        target = targets.get((spot.kind, spot.target), spot.target)
        if target is not None:
            spots.append(replace(spot, target=target))
    return replace(chapter, nodes=_retargeted(chapter.nodes, targets, titles), spots=spots)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, plain_letters(text)))


def _without_title(nodes: list[Node], title: str) -> list[Node]:
    first = next(iter(nodes), "")
    if isinstance(first, list) and first[0] == "h" and _letters(words_in(first[2])) == _letters(title):
        return nodes[1:]
    return nodes


def _written(position: int, fields: ChapterFields, file: str | None, text: Manuscript) -> WrittenChapter:
    title = fields.get("title", "")
    return WrittenChapter(
        position=position,
        id=fields.get("id") or id_from_title(title),
        title=title,
        entries=fields.get("entries", []),
        group_by=fields.get("group_by"),
        file=file,
        nodes=with_heading_levels(_without_title(text.nodes, title)),
        spots=text.spots,
        has_faults=fields.get("has_faults", False),
    )


def _paths_for(address: str, file: str) -> list[str]:
    """From the file's own folder, as an editor's preview takes it, and then from the catalog's root."""
    address = composed(address).strip().replace("\\", "/")
    return [posixpath.normpath(posixpath.join(posixpath.dirname(composed(file)), address)), address]


class _Addresses:
    """Decides where each picture, and each link to a chapter, leads."""

    def __init__(self, chapters: list[WrittenChapter], pictures: PictureFinder) -> None:
        self.findings: list[Finding] = []
        self._pictures = pictures
        self._titles = {chapter.id: chapter.title for chapter in chapters}
        self._by_title = {id_from_title(chapter.title): chapter.id for chapter in reversed(chapters)}
        self._by_file = {as_on_any_disk(chapter.file): chapter.id for chapter in reversed(chapters) if chapter.file}
        self._are_all_known = not any(chapter.has_faults for chapter in chapters)
        self._suggestions_left = _MOST_SUGGESTIONS

    def _picture(self, address: str, file: str) -> str:
        beside, from_root = _paths_for(address, file)
        if ".." in from_root.split("/") and not beside.startswith(("../", "/")):
            from_root = beside
        try:
            path = parse_image_path(from_root)
        except NotationError as error:
            as_typed = error.message.replace(quoted(from_root), quoted(address))
            help = error.help
            if _LIKE_AN_ID.fullmatch(address):
                help = f"for an entry's sheet, write `![]({ENTRY_SCHEME}{slug(address)})`; for a picture, {help}"
            raise NotationError(as_typed, help, error.rule) from None
        # A folder that cannot be listed is reported when the picture is judged.
        with suppress(OSError):
            if self._pictures.has(beside):
                return beside
            # Of two paths that lead nowhere, the one that comes near a file gets the better advice.
            if not self._pictures.has(path) and not self._pictures.is_near(path) and self._pictures.is_near(beside):
                return beside
        return path

    def _help_for_chapter(self, typed: str) -> str:
        help = "write `chapter:` and the id of one of the `chapters` in supplement.yaml"
        if self._suggestions_left:
            self._suggestions_left -= 1
            return suggestion(typed, [CHAPTER_SCHEME + key for key in self._titles], help)
        return help

    def _chapter(self, address: str, file: str) -> str:
        if address.lower().startswith(CHAPTER_SCHEME):
            typed = address[len(CHAPTER_SCHEME) :]
            if typed in self._titles:
                return typed
            wanted = id_from_title(typed)
            if wanted in self._titles:
                return wanted
            if wanted in self._by_title:
                return self._by_title[wanted]
            raise NotationError(
                f"no chapter has the id {quoted(typed)}", self._help_for_chapter(typed), "unknown-reference"
            )
        for path in map(as_on_any_disk, _paths_for(address, file)):
            if path in self._by_file:
                return self._by_file[path]
        message = f"{quoted(address)} is no chapter's `text`, so only this link's words are printed"
        raise NotationError(message, "add a chapter for that file, or correct the path", "printed-as-text")

    def _target(self, spot: Spot, file: str) -> str | NotationError:
        try:
            if spot.kind == "img":
                return self._picture(spot.target, file)
            return self._chapter(spot.target, file)
        except NotationError as error:
            return error

    def resolved(self, chapter: WrittenChapter) -> WrittenChapter:
        if chapter.file is None:
            return chapter
        outcomes: dict[tuple[str, str], str | NotationError] = {}
        targets: dict[tuple[str, str], str | None] = {}
        for _, spot in chapter.spots_of("img", "chapter"):
            key = spot.kind, spot.target
            if key not in outcomes:
                outcomes[key] = self._target(spot, chapter.file)
            outcome = outcomes[key]
            if isinstance(outcome, str):
                targets[key] = outcome
                continue
            targets[key] = None
            if spot.kind == "img" or self._are_all_known:
                place = Place(chapter.file, span=spot.span)
                self.findings.append(Finding(outcome.rule, outcome.message, outcome.help, place))
        return retargeted(chapter, targets, self._titles)


def read_chapters(
    given: list[ChapterFields], settings_file: str, root: Path, sources: Sources, pictures: PictureFinder, cache: Cache
) -> tuple[list[WrittenChapter], list[Finding]]:
    files = ChapterFiles(given, settings_file, root, sources)
    texts = files.read(cache)
    chapters = []
    for position, fields in enumerate(given):
        name = files.names.get(position)
        if name is None or texts[name].findings:
            chapter = _written(position, fields, name, Manuscript())
            chapter.has_faults |= "text" in fields
        else:
            chapter = _written(position, fields, name, texts[name].manuscript)
        chapters.append(chapter)
    addresses = _Addresses(chapters, pictures)
    chapters = [addresses.resolved(chapter) for chapter in chapters]
    in_texts = [finding for text in texts.values() for finding in text.findings]
    findings = [*files.findings, *in_texts, *addresses.findings]
    # A chapter with a fault may mean any file.
    if not any(chapter.has_faults for chapter in chapters):
        findings += unlisted_files(set(files.names.values()), sources)
    return chapters, findings
