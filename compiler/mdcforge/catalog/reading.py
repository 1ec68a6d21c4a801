"""The contents of a catalog's files, from the cache where it has them."""

from msgspec import msgpack

from mdcforge.catalog import file_contents
from mdcforge.catalog.file_contents import FileContents, StoredContents
from mdcforge.catalog.folder import Sources
from mdcforge.catalog.lints.running import passes_alone
from mdcforge.catalog.mentions import image_uses_of
from mdcforge.support.cache import Cache, StageCache, key_of
from mdcforge.support.workers import encoded_results

_SECONDS_A_BYTE = 2e-7
_SECONDS_A_FILE = 4e-5

_decode = msgpack.Decoder(StoredContents).decode

_Job = tuple[str, bytes, bytes]
"""A file's name and bytes, and the encoded contents of its earlier version, if the cache has one."""


def seconds_to_parse(job: tuple[str, bytes, object]) -> float:
    return _SECONDS_A_FILE + len(job[1]) * _SECONDS_A_BYTE


def _read_job(job: _Job) -> FileContents:
    name, data, encoded = job
    earlier = None
    if encoded:
        earlier = _decode(encoded)
    contents = file_contents.read_file(name, data, earlier)
    for position, entry in enumerate(contents.entries):
        entry.is_clean = entry.is_clean or passes_alone(entry)
        if any(image_uses_of(entry)):
            contents.illustrated.append(position)
    return contents


def read_files(
    sources: Sources, keys: dict[str, bytes], outdated: dict[str, bytes], cache: Cache
) -> dict[str, FileContents]:
    """`outdated` has the earlier bytes of files that may have been edited."""
    stage = StageCache(cache, "reading")
    jobs = {keys[name]: (name, data, b"") for name, data in sources.files.items()}
    for name, data in outdated.items():
        earlier = stage.stored.get(key_of(name, data))
        if earlier and name in keys and keys[name] not in stage.stored:
            jobs[keys[name]] = name, sources.files[name], bytes(earlier)
    encoded = encoded_results("reading", _read_job, jobs, stage, seconds_to_parse, file_contents.prepare)
    return {name: _decode(encoded[key]) for name, key in keys.items()}
