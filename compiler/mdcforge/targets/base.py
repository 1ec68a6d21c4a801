"""What every target is: a piece for each entry, then files made from the pieces.

A piece depends only on what `Compendium.keys_with_odds` and the templates cover, so pieces are cached and made
in parallel. The step from pieces to files runs on every build, so what is costly there goes through `unless_kept`.
"""

from collections.abc import Callable
from functools import cached_property, partial
from importlib import import_module
from typing import Any, Generic, TypeVar

from msgspec import msgpack

from mdcforge.compendium.compendium import Compendium
from mdcforge.support.cache import Cache, StageCache, key_of
from mdcforge.support.diagnostics import Finding
from mdcforge.support.workers import encoded_results
from mdcforge.targets import TARGETS
from mdcforge.targets.markup.images import published_image
from mdcforge.targets.markup.prose import CatalogProse, load_front_trees
from mdcforge.targets.markup.templates import Templates
from mdcforge.targets.output.content import Content, Files
from mdcforge.targets.output.ledger import Batch, Batches

Piece = TypeVar("Piece")


class Target(Generic[Piece]):
    name: str
    piece_type: type[Piece]
    seconds_a_piece: float

    def __init__(self, compendium: Compendium, templates: Templates) -> None:
        self.compendium = compendium
        self.catalog = compendium.catalog
        self.settings = compendium.settings
        self.templates = templates
        self.catalog_prose = CatalogProse(self.catalog)
        self.findings: list[Finding] = []
        self._piece_keys: dict[str, bytes] = {}
        self._ledger: Batches | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.compendium, self.templates)

    def shared_inputs(self) -> object:
        """Whatever else every piece depends on."""
        return None

    def prepare(self) -> None:
        """Do what each worker would otherwise repeat."""

    def piece(self, entry_id: str) -> Piece:
        raise NotImplementedError

    def assemble(self, pieces: dict[str, Piece]) -> Files:
        raise NotImplementedError

    def report(self, rule: str, message: str, help: str, *settings_path: str | int) -> None:
        self.findings.append(Finding(rule, message, help, self.catalog.settings_place(*settings_path)))

    @cached_property
    def shared_key(self) -> bytes:
        return key_of(self.templates.key, self.shared_inputs())

    def piece_keys(self, cache: Cache) -> dict[str, bytes]:
        """By id, in the order of the names."""
        if not self._piece_keys:
            keys = self.compendium.keys_with_odds(cache)
            self._piece_keys = {entry_id: keys[entry_id] + self.shared_key for entry_id in self.compendium.ids}
        return self._piece_keys

    def piece_loader(self, cache: Cache) -> Callable[[str], Piece]:
        """Every piece is made now, but each takes memory only once it is loaded by its id."""
        keys = self.piece_keys(cache)
        jobs = dict(zip(keys.values(), keys, strict=True))
        seconds = self.seconds_a_piece
        stage = StageCache(cache, self.name)
        encoded = encoded_results(self.name, self.piece, jobs, stage, lambda _: seconds, self.prepare)
        decode = msgpack.Decoder(self.piece_type).decode
        return lambda entry_id: decode(encoded[keys[entry_id]])

    def pieces(self, cache: Cache) -> dict[str, Piece]:
        load = self.piece_loader(cache)
        return {entry_id: load(entry_id) for entry_id in self.compendium.ids}

    def made_files(self, cache: Cache) -> Files:
        return self.assemble(self.pieces(cache))

    def files(self, cache: Cache) -> Files:
        load_front_trees(self.settings, cache)
        return self.made_files(cache)

    def changed_files(self, cache: Cache, ledger: Batches) -> Files:
        """As `files`, without those that the output has already and that are known to be right."""
        self._ledger = ledger
        return self.files(cache)

    def kept(self, key: bytes) -> Batch | None:
        if self._ledger is None:
            return None
        return self._ledger.keep(key)

    def made(self, key: bytes, batch: Batch) -> None:
        if self._ledger:
            self._ledger.add_batch(key, batch)

    def unless_kept(self, inputs: object, make: Callable[[], dict[str, Content]]) -> Files:
        """`inputs` must tell these files from the target's others, and hold all that they depend on."""
        key = key_of(inputs)
        if not self.kept(key):
            files = make()
            self.made(key, Batch(list(files)))
            yield from files.items()

    def file_unless_kept(self, name: str, inputs: object, make: Callable[[], Content]) -> Files:
        return self.unless_kept((name, inputs), lambda: {name: make()})

    def changed_images(self, folder: str) -> Files:
        for path in self.compendium.images:
            name = f"{folder}/{published_image(path)}"
            yield from self.file_unless_kept(
                name, self.catalog.image_keys[path], partial(self.catalog.picture_bytes, path)
            )


def target_named(name: str, compendium: Compendium, templates: Templates) -> Target[Any]:
    target: Target[Any] = import_module(TARGETS[name]).TARGET(compendium, templates)
    return target
