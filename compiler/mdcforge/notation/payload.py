"""A payload is free text, which sometimes plainly counts shots."""

import re

_SHOTS = re.compile(
    r"([0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,9})"
    r"(?:[ -](?:\w+ )?(?:shot|round|blast|burst|shell|charge|bolt|missile|rocket|grenade|dart|arrow|slug|use)s?\b\D*)?",
    re.IGNORECASE,
)


def count_of_shots(payload: str | None) -> int:
    """0 unless the text plainly counts shots: `2 drums of 50` is not 2."""
    found = _SHOTS.fullmatch(payload or "")
    return int(found[1].replace(",", "")) if found else 0
