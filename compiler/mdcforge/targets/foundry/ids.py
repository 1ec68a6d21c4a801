"""Document ids and pack names. Worlds link to these, so no release may change how they are made."""

from functools import lru_cache
from hashlib import sha256

JOURNAL_PACK = "journal"
TABLE_PACK = "tables"


def item_pack(system: str) -> str:
    return f"items-{system}"


def actor_pack(system: str) -> str:
    return f"actors-{system}"


def document_id(module: str, *parts: str) -> str:
    return sha256("\n".join((module, *parts)).encode()).hexdigest()[:16]


@lru_cache(maxsize=16_384)
def journal_id(module: str, first_id: str) -> str:
    return document_id(module, "journal", first_id)


def journal_uuid(module: str, first_id: str) -> str:
    return f"Compendium.{module}.{JOURNAL_PACK}.JournalEntry.{journal_id(module, first_id)}"


def chapter_id(module: str, chapter: str) -> str:
    return document_id(module, "chapter", chapter)


def chapter_uuid(module: str, chapter: str) -> str:
    return f"Compendium.{module}.{JOURNAL_PACK}.JournalEntry.{chapter_id(module, chapter)}"


def item_id(module: str, system: str, first_id: str, key: str) -> str:
    return document_id(module, "item", system, first_id, key)


def item_uuid(module: str, system: str, item: str) -> str:
    return f"Compendium.{module}.{item_pack(system)}.Item.{item}"


def actor_id(module: str, system: str, first_id: str) -> str:
    return document_id(module, "actor", system, first_id)


def actor_uuid(module: str, system: str, first_id: str) -> str:
    return f"Compendium.{module}.{actor_pack(system)}.Actor.{actor_id(module, system, first_id)}"


def owned_id(actor: str, item: str, place: str, number: int) -> str:
    """For an Actor's copy of an Item, from the ids of both."""
    return document_id(actor, "owned", item, place, str(number))


@lru_cache(maxsize=64)
def folder_id(module: str, pack: str, name: str) -> str:
    return document_id(module, "folder", pack, name)
