"""A verdict on each picture of a catalog, kept in the cache under the picture's content."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace
from xxhash import xxh3_128_digest

from mdcforge.catalog.catalog import ImageCost
from mdcforge.catalog.pictures.kinds import RASTER_KINDS, kind_by_content, kind_by_name
from mdcforge.catalog.pictures.paths import PictureFinder
from mdcforge.catalog.pictures.verdict import Fault, Unfit, Verdict
from mdcforge.support.cache import Cache, key_of
from mdcforge.support.file_errors import help_for
from mdcforge.support.held_files import Patience, patiently
from mdcforge.support.listings import Item, KeptByStamp, read_whole
from mdcforge.support.workers import run_jobs

_SECONDS_A_FILE = 3e-4
_SECONDS_A_BYTE = 1e-8
_SAVE_AGAIN = "open the picture in an image editor, and save it as a PNG or a JPEG"


class _Job(NamedTuple):
    """It names the file and does not hold it, since a catalog's pictures may not all fit in memory."""

    file: str
    size: int
    key: bytes


def _judge_raster(data: bytes, kind: str) -> Verdict:
    from mdcforge.catalog.pictures.raster import examine

    try:
        raster = examine(data, kind)
    except Unfit as unfit:
        return Verdict(unfit.fault)
    return Verdict(raster.fault, ImageCost(pixels=(raster.pixels,)))


def _misnamed(kind: str) -> Verdict:
    help = f"change the end of its name to .{kind.lower()}, both on the file and here"
    if kind_by_name(f".{kind}") is None:
        help = _SAVE_AGAIN
    return Verdict(Fault(f"is in {kind} format, which its name hides", help))


def _judge(data: bytes, is_named_svg: bool) -> Verdict:
    """Browsers tell the raster types apart by content, but go by the name to tell those from an SVG."""
    kind = kind_by_content(data)
    if not data:
        return Verdict(Fault("is an empty file", "save or download it again"))
    if kind in RASTER_KINDS:
        if is_named_svg:
            return _misnamed(kind)
        return _judge_raster(data, kind)
    if kind == "Git LFS":
        return Verdict(Fault("is only a Git LFS pointer", "fetch the picture with `git lfs pull`"))
    if is_named_svg and kind in (None, "HTML"):
        from mdcforge.catalog.pictures.svg import judge_svg

        return judge_svg(data)
    if kind:
        return Verdict(Fault(f"is in {kind} format, which cannot be shown", _SAVE_AGAIN))
    if b"<svg" in data:
        return _misnamed("SVG")
    return Verdict(Fault("is not a PNG, JPEG, GIF or WebP", _SAVE_AGAIN))


def _unreadable(error: OSError) -> Verdict:
    return Verdict(Fault(f"cannot be read: {error.strerror}", help_for(error, "check the path"), True))


def _key(file: str, data: bytes) -> bytes:
    return key_of(kind_by_name(file), xxh3_128_digest(data))


def _keyed_verdict(file: str, data: bytes, key: bytes) -> Verdict:
    return replace(_judge(data, kind_by_name(file) == "SVG"), key=key)


def _judge_file(job: _Job) -> list[Verdict]:
    """Empty if the file has changed since its key was made, so that no verdict is cached under the wrong content."""
    try:
        data = read_whole(job.file)
    except OSError:
        return []
    if _key(job.file, data) != job.key:
        return []
    return [_keyed_verdict(job.file, data, job.key)]


def _judge_afresh(file: str) -> Verdict:
    try:
        data = patiently(read_whole, file)
    except OSError as error:
        return _unreadable(error)
    return _keyed_verdict(file, data, _key(file, data))


def _seconds(job: _Job) -> float:
    return _SECONDS_A_FILE + job.size * _SECONDS_A_BYTE


def _key_of_file(item: Item) -> bytes:
    return _key(item.name, read_whole(item))


def judge_pictures(finder: PictureFinder, paths: Iterable[str], cache: Cache) -> dict[str, Verdict]:
    patience = Patience()
    kept = KeptByStamp(finder.listings, cache, "picture-keys")
    verdicts: dict[str, Verdict] = {}
    wanted: dict[str, _Job] = {}
    for path in dict.fromkeys(paths):
        try:
            found = finder.file(path)
            if isinstance(found, Fault):
                verdicts[path] = Verdict(found)
                continue
            key = patience.call(kept.get, path, found, _key_of_file)
            wanted[path] = _Job(found.path, found.stat().st_size, key)
        except OSError as error:
            verdicts[path] = _unreadable(error)
    kept.save()
    if not wanted:
        return verdicts
    jobs = {job.key: job for job in wanted.values()}
    judged = run_jobs("checking-pictures", _judge_file, jobs, list[Verdict], cache, _seconds)
    by_key = dict(zip(jobs, judged, strict=True))
    for path, job in wanted.items():
        if by_key[job.key]:
            verdicts[path] = by_key[job.key][0]
        else:
            finder.listings.is_sure = False
            verdicts[path] = _judge_afresh(job.file)
    return verdicts
