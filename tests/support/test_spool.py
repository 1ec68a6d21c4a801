import pytest

from mdcforge.support import cache
from mdcforge.support.cache import Cache
from mdcforge.support.spool import Spool
from mdcforge.support.workers import run_jobs


@pytest.fixture(autouse=True)
def little_room(monkeypatch):
    monkeypatch.setattr(cache, "Spool", lambda: Spool(room=40))
    monkeypatch.setattr(cache, "MOST_BYTES_HELD", 40)


def test_what_does_not_fit_in_memory_comes_back_the_same():
    values = {bytes([number]): bytes([number]) * number for number in range(30)}
    held = Spool(room=40)
    for key, value in values.items():
        held.add(key, value)
        assert held[b"\0"] == b"" and held[key] == value
    assert dict(held) == values


def run(folder, numbers):
    """The numbers that were not in the cache."""
    made = []

    def square(number):
        made.append(number)
        return [number * number] * 9

    jobs = {b"%d" % number: number for number in numbers}
    results = run_jobs("squares", square, jobs, list[int], Cache(folder), lambda _: 0)
    assert results == [[number * number] * 9 for number in numbers]
    return made


def test_a_large_cache_is_read_from_its_file_through_small_and_large_changes(tmp_path):
    assert len(run(tmp_path, range(50))) == 50
    assert run(tmp_path, range(1, 51)) == [50]
    assert run(tmp_path, range(20, 70)) == list(range(51, 70))
    assert run(tmp_path, range(19, 70)) == [19]
    assert run(tmp_path, range(19, 70)) == []


@pytest.mark.parametrize("damage", [lambda data: data[:-1], lambda data: data[:99] + b"!" + data[100:]])
def test_a_large_cache_that_is_damaged_is_made_again(tmp_path, damage):
    run(tmp_path, range(50))
    (tmp_path / "squares").write_bytes(damage((tmp_path / "squares").read_bytes()))
    assert len(run(tmp_path, range(50))) == 50
