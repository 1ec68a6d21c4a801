"""Made-up words, sentences and Markdown."""

from random import Random

WORDS = """
    amber ash barge basalt beacon bolt bramble brass brine cable canyon chalk cinder clay copper crane delta drift dune
    ember fathom ferry flint fog forge gale glass granite gravel harbor hollow iron kiln lantern ledge marsh mesa moss
    needle ochre pike quarry reed ridge rivet rust salt shale signal silt slate sluice spindle storm tallow thorn tide
    timber vault warden wharf willow winch
""".split()  # noqa: SIM905


def words(chance: Random, count: int) -> str:
    return " ".join(chance.choices(WORDS, k=count))


def sentences(chance: Random, least: int, most: int) -> str:
    count = chance.randint(least, most)
    return " ".join(f"{words(chance, chance.randint(6, 12)).capitalize()}." for _ in range(count))


def _table(chance: Random) -> str:
    rows = [f"| {roll} | {words(chance, 2).title()} | {words(chance, 5)} |" for roll in range(1, 7)]
    return "\n".join(["| Roll | Place | Found there |", "|--:|---|---|", *rows])


def passage(chance: Random, linked_id: str) -> str:
    """A heading with about 200 words under it, of the kinds that a chapter has."""
    bullets = "\n".join(f"- **{words(chance, 2).title()}.** {sentences(chance, 1, 1)}" for _ in range(4))
    note = f"> [!note] {words(chance, 2).title()}\n> {sentences(chance, 2, 3)}"
    blocks = [
        f"## {words(chance, 3).capitalize()}",
        f"{sentences(chance, 3, 8)} Ask for the *{words(chance, 1)}* [{words(chance, 2)}](entry:{linked_id}).",
        chance.choice((bullets, note, _table(chance))),
        sentences(chance, 4, 10),
    ]
    return "\n\n".join(blocks)
