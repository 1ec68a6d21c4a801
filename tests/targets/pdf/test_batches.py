from random import Random

from mdcforge.targets.pdf.batches import in_batches


def batches_of(weights):
    return [tuple(batch) for batch in in_batches(weights, 100, str, weights.get)]


def weights_of(count):
    pick = Random(1).uniform
    return {f"item-{number}": pick(1, 9) for number in range(count)}


def test_batches_keep_the_order_and_weigh_about_the_usual():
    weights = weights_of(2_000)
    batches = batches_of(weights)
    assert [name for batch in batches for name in batch] == list(weights)
    assert all(60 <= sum(map(weights.get, batch)) <= 140 for batch in batches[:-1])


def test_a_very_heavy_item_has_a_batch_to_itself():
    assert batches_of({"a": 1, "b": 500, "c": 1}) == [("a",), ("b",), ("c",)]


def test_a_new_item_changes_few_batches():
    items = list(weights_of(2_000).items())
    before = set(batches_of(dict(items)))
    changed = [
        len(set(batches_of(dict([*items[:at], ("new", 5), *items[at:]]))) - before) for at in range(0, 2_000, 40)
    ]
    assert min(changed) == 1
    assert sum(changed) / len(changed) < 1.6
