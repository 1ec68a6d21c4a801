import pytest

from driver import RIFLE, linux_only, many_weapons

BOMB = "x-a0: &a0 [lol, lol, lol]\n" + "".join(
    f"x-a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12)
)
CHAIN = RIFLE.replace("rifle", "w0") + "".join(f"  w{n + 1}: {{name: W{n}, extends: w{n}}}\n" for n in range(3_000))

PAST_A_LIMIT = {
    "size": RIFLE + "#" * 16_000_000,
    "flow nesting": "weapons: " + "[" * 200_000,
    "block nesting": "- " * 200_000 + "a",
    "aliases": BOMB,
    "extends": CHAIN,
    "inherited text": f"{RIFLE}    description: {'word ' * 200_000}\n"
    + "".join(f"  w{n}: {{name: W{n}, extends: rifle}}\n" for n in range(3_000)),
    "name": RIFLE.replace("Rifle", "x" * 2_000),
    "dice": RIFLE.replace("3D6", "999999999D6"),
    "sides": RIFLE.replace("3D6", "1D999999999"),
    "totals": RIFLE.replace("3D6", "200D1000"),
    "digits": RIFLE + f"    cost: {'9' * 5_000}\n",
    "capacity": "armor:\n  a: {name: A, overton: {mdc: 999999999999}}\n",
}


def one_gigabyte():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))


@linux_only
@pytest.mark.parametrize("kind", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused_with_its_place(project, kind):
    project.entries(PAST_A_LIMIT[kind].encode())
    done = project.process("build", preexec_fn=one_gigabyte)
    assert done.returncode == 1
    assert done.stderr.startswith(b"error[limit]")
    assert b"--> catalog/gear.yaml:" in done.stderr
    assert b"Stopped: 1 error." in done.stderr


def test_odds_past_their_limit_are_refused_but_still_build(project, monkeypatch):
    monkeypatch.setattr("mdcforge.support.limits.BREACH_STEPS", 1_000)
    project.settings("reference: [gun]")
    project.entries("""
        armor:
          wall: {name: Wall, overton: {mdc: 4321, dr: 1}}
        weapons:
          gun: {name: Gun, damage: 7D10 M.D.}
    """)
    assert "limit of 1,000 steps" in project.run("odds", "gun", "wall", status=1).stderr
    project.build("markdown")
    assert "too many to work out" in project.read("dist/markdown/armor/wall.md")


def test_a_catalog_too_large_for_one_book_is_refused(project):
    project.entries(many_weapons(20_001))
    assert "limit of 20,000 entries" in project.build("pdf", status=1).stderr


def test_a_book_that_is_set_whole_has_a_lower_limit(project):
    project.entries(many_weapons(3_001))
    project.write("templates/pdf/cards.typ", "Cards")
    assert "a `cards.typ` of your own can set at most 3,000 entries" in project.build("pdf", status=1).stderr


def test_whether_odds_are_past_their_limit_does_not_depend_on_earlier_work(project, monkeypatch):
    monkeypatch.setattr("mdcforge.support.limits.BREACH_STEPS", 60_000)
    walls = "".join(f"  wall-{mdc}: {{name: Wall, overton: {{mdc: {mdc}, dr: 2}}}}\n" for mdc in range(100, 2_100, 100))
    project.entries(f"armor:\n{walls}weapons:\n  gun: {{name: Gun, damage: 7D9+40 M.D.}}\n")
    statuses = [project.run("odds", "gun", f"wall-{mdc}", status=None).exit_code for mdc in range(100, 2_100, 100)]
    assert statuses[0] == 0
    assert statuses[-1] == 1
    assert statuses == sorted(statuses)
