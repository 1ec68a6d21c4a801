"""The site's files from one build to the next, so that a save makes only those that it reaches."""

from msgspec import Struct
from xxhash import xxh3_64_intdigest

from mdcforge.support.spool import Spool
from mdcforge.targets.output.content import Files
from mdcforge.targets.output.ledger import Batch

_MOST_BYTES_HELD = 2_000_000


class _File(Struct):
    """A spool lasts as long as any of its files is in use."""

    digest: int
    content: bytes | Spool


class SiteFiles:
    """Only so much of one build stays in memory. The rest waits in a temporary file, which one thread may read."""

    def __init__(self, last: "SiteFiles | None" = None) -> None:
        self._files: dict[str, _File] = {}
        self._batches: dict[bytes, Batch] = {}
        self._last = last

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def __getitem__(self, name: str) -> bytes:
        content = self._files[name].content
        if isinstance(content, Spool):
            return bytes(content[name.encode()])
        return content

    def digests(self) -> dict[str, int]:
        return {name: file.digest for name, file in self._files.items()}

    def keep(self, key: bytes) -> Batch | None:
        if self._last is None or key not in self._last._batches:
            return None
        batch = self._batches[key] = self._last._batches[key]
        for name in batch.names:
            self._files[name] = self._last._files[name]
        return batch

    def add_batch(self, key: bytes, batch: Batch) -> None:
        self._batches[key] = batch

    def fill(self, files: Files) -> None:
        """With all that is not kept."""
        room = _MOST_BYTES_HELD
        spool = Spool(room=0)
        for name, content in files:
            assert isinstance(content, bytes)
            file = self._files[name] = _File(xxh3_64_intdigest(content), content)
            if len(content) <= room:
                room -= len(content)
            else:
                spool.add(name.encode(), content)
                file.content = spool
        self._last = None
