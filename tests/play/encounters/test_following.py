import pytest

from encounters import SKIRMISH, Game
from mdcforge.support.errors import BadRequest


def notices(game):
    return [line for event in game.view["notices"] for line in event["outcome"]]


def test_a_new_capacity_is_told_and_the_damage_is_kept(game):
    hit = game.hit("Gunner", "30")
    game.edit("main body: 80", "main body: 100")
    assert notices(game) == [
        "Suit: main body is now 100 MDC (was 80 MDC)",
        "Gunner’s Suit (main body) keeps its damage: 78 of 100 MDC, DR 8 (was 58 of 80 MDC, DR 6)",
    ]
    assert game.view["log"][1] == hit
    game.do("read", event=game.view["events"])
    game.restart()
    assert (notices(game), game.text("Gunner", "Suit: main body")) == ([], "78 of 100 MDC, DR 8")


def test_looking_writes_nothing_so_a_slip_that_is_mended_leaves_no_trace(game):
    game.hit("Gunner", "30")
    before = game.view, game.path.read_bytes()
    game.edit("main body: 80", "main body: 8")
    assert game.text("Gunner", "Suit: main body") == "destroyed"
    game.edit("main body: 8", "main body: 80")
    assert (game.view, game.path.read_bytes()) == before


def test_damage_outlasts_a_capacity_that_was_too_small_for_a_while(game):
    game.hit("Gunner", "30")
    game.edit("main body: 80", "main body: 8")
    game.hit("Gunner", "1")
    game.edit("main body: 8", "main body: 80")
    assert game.text("Gunner", "Suit: main body") == "58 of 80 MDC, DR 6"


def test_what_was_destroyed_stays_destroyed(game):
    game.hit("Guard", "40")
    game.edit("mdc: 30", "mdc: 300")
    assert game.text("Guard", "Screen: main body") == "destroyed"


def test_the_old_figures_can_be_kept_until_the_catalog_changes_again(game):
    game.hit("Gunner", "30")
    game.edit("main body: 80", "main body: 100")
    game.do("undo", event=game.view["events"])
    game.restart()
    assert (notices(game), game.text("Gunner", "Suit: main body")) == ([], "58 of 80 MDC, DR 6")
    game.edit("main body: 100", "main body: 90")
    assert game.text("Gunner", "Suit: main body") == "68 of 90 MDC, DR 7"


@pytest.mark.parametrize("old", ["suit", "rack", "dart", "gunner"])
def test_a_renamed_entry_is_followed(game, old):
    game.hit("Gunner", by=("Gunner", "Rack, Dart"))
    before = game.readings("Gunner")
    game.project.run("rename", old, "middle")
    game.project.run("rename", "middle", "newest")
    game.read_catalog()
    assert [line.partition(": ")[2] for line in notices(game)] == [f"id is now newest (was {old})"]
    assert game.readings("Gunner") == before
    assert game.hit("Gunner", by=("Gunner", "Rack, Dart"))["outcome"][-2:] == ["Rack: 2 of 4 loaded", "Dart: 3 left"]
    game.undo()
    game.undo()
    assert game.text("Gunner", "Dart: Carried") == "5"


def test_more_of_a_renamed_entry_joins_the_same_stock(game):
    game.project.run("rename", "dart", "bolt")
    game.read_catalog()
    game.do("give", who=game.who("Gunner"), entry="bolt", count="2")
    assert game.text("Gunner", "Dart: Carried") == "7"


def test_a_renamed_location_keeps_its_damage(game):
    game.hit("Gunner", "14", at="head")
    game.hit("Gunner", "12", at="arms 2")
    game.edit("helmet: 40, arms: 20 each", "head: 40, left arm: 20, right arm: 20")
    assert [game.text("Gunner", f"Suit: {pool}")[:2] for pool in ("head", "left arm", "right arm")] == [
        "30",
        "20",
        "10",
    ]


def test_a_fight_plays_on_when_all_that_it_used_is_deleted(game):
    game.hit("Gunner", "30")
    game.project.entries("gear: {suit: {name: Sunday Suit}}")
    game.restart()
    assert "Suit is no longer in the catalog, so it keeps the figures that it had" in notices(game)
    assert game.hit("Gunner", by=("Guard", "Rifle, pulse"))["outcome"][0] == "Suit (main body): 34 of 80 MDC, DR 4"
    game.do("give", who=game.who("Gunner"), entry="suit")
    assert game.text("Gunner", "Sunday Suit: Carried") == "1"


def test_a_fight_plays_on_while_the_catalog_has_errors(game):
    game.records = None
    assert game.hit("Gunner", by=("Guard", "Rifle, pulse"))["outcome"][0] == "Suit (main body): 58 of 80 MDC, DR 6"
    with pytest.raises(BadRequest, match="the catalog has errors"):
        game.add("guard")


def test_a_fight_plays_on_when_the_book_drops_its_rules(game):
    game.project.settings("rulesets: [d20]")
    game.read_catalog()
    assert "Suit no longer has Overton stats, so it keeps those that it had" in notices(game)
    assert game.hit("Gunner", "30")["outcome"][0] == "Suit (main body): 58 of 80 MDC, DR 6"


def test_new_settings_hold_from_then_on(game):
    game.project.settings("overton: {ratio: 10}")
    game.read_catalog()
    assert notices(game) == ["The rules: ratio is now 10 (was 20)"]
    assert game.hit("Gunner", "100sd")["outcome"] == ["Suit (main body): 78 of 80 MDC, DR 8"]


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("single: 10 M.D.", "single: 11 M.D.", "Rifle: single damage is now 11 M.D., ion"),
        ("name: Beam", "name: Ray", "Beam: name is now Ray (was Beam)"),
        ("wears: [screen, suit]", "wears: [suit]", "those who are in the encounter keep their own gear"),
        ("half_damage_from: laser", "dr: 20", "Suit: DR rating is now 20% (was 10%); what it halves is now nothing"),
    ],
)
def test_a_change_is_told(game, old, new, told):
    game.edit(old, new)
    [notice] = notices(game)
    assert told in notice


def test_a_change_that_no_fight_can_feel_is_not_told(game):
    game.edit("name: Suit", "name: Suit\n    cost: 900\n    description: Roomy.")
    game.edit("protection: 16/6 (40)", "protection: 17/7 (40)")
    assert notices(game) == []
    game.do("settle", rules="d20")
    assert game.text("Gunner", "Suit: armor") == "17/7, Wear 0 of 2"


def test_an_entry_that_moves_to_a_required_book_is_followed(project):
    project.entries(SKIRMISH)
    game = Game(project)
    game.add("suit")
    game.hit("Suit", "30")
    project.write("base/supplement.yaml", "id: base\ntitle: Base\nversion: 1\n")
    project.write("base/gear.yaml", SKIRMISH.replace("main body: 80", "main body: 90"))
    project.settings("requires: [../base]")
    project.entries("gear: {rope: {name: Rope}}")
    game.read_catalog()
    assert game.text("Suit", "Suit: main body") == "68 of 90 MDC, DR 7"


def test_renamed_modes_keep_their_rounds(game):
    game.hit("Gunner", by=("Guard", "Rifle, grenade"))
    game.edit("grenade: {damage", "shell: {damage")
    assert game.text("Guard", "Rifle: Rifle, shell") == "1 of 2 loaded"


def test_a_new_payload_is_told_once(game):
    game.edit("7 shots", "9 shots")
    assert notices(game) == ["Rifle: payload is now 9 rounds and 2 rounds (was 7 rounds and 2 rounds)"]


def test_the_catalog_is_not_gone_through_again_for_each_hit(game, monkeypatch):
    game.hit("Gunner", "30")
    monkeypatch.setattr("mdcforge.project.preview.table.followed", pytest.fail)
    game.hit("Gunner", "30")
    assert game.text("Gunner", "Suit: main body") == "34 of 80 MDC, DR 4"


def test_an_older_copy_of_the_file_is_brought_up_to_the_catalog(game):
    older = game.path.read_bytes()
    game.edit("main body: 80", "main body: 100")
    game.hit("Gunner", "30")
    game.path.write_bytes(older)
    assert game.text("Gunner", "Suit: main body") == "100 of 100 MDC, DR 10"
