"""Damage: dice, their scale, and any note."""

import re
from functools import lru_cache

from msgspec import Struct

from mdcforge import limits
from mdcforge.mechanics.dice import Dice, Term, combinations_of_totals
from mdcforge.mechanics.terms import Scale
from mdcforge.notation.text import NotationError, explained, past_limit, plain
from mdcforge.words import one_line, quoted


class Damage(Struct, frozen=True, array_like=True):
    """`dice` and `scale` are None when it varies. `partial` means that the note changes the amount."""

    text: str
    dice: Dice | None = None
    scale: Scale | None = None
    note: str | None = None
    partial: bool = False


class SeveralModes(NotationError):
    """One value that holds the damage of several firing modes."""


SCALE = r"(?:(?P<md>m\.? ?d(?:\.? ?c)?|mega[ -]?damage)|s\.? ?d(?:\.? ?c)?)(?![a-z0-9])\.?"
_INTEGER = r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+"
_TIMES = rf" ?(?:[x*]|times) ?({_INTEGER})"
_TERM = re.compile(rf"(?:([0-9]+) ?)?d ?([0-9]+|%)(?:{_TIMES})?|({_INTEGER})", re.I)
_SIGN = re.compile(r" ?([+-]|plus) ?(?=[0-9]|d[0-9%])", re.I)
_BRACKETED = re.compile(rf"\( ?([^()]+?) ?\)(?:{_TIMES})?", re.I)
_SCALE_AFTER = re.compile(rf" ?\(?(?:(?:points?|pts?\.?) (?:of )?)?{SCALE}(?:(?<=[.cde])\))?", re.I)
_SCALE_BEFORE = re.compile(rf"{SCALE}:? ?(?=[0-9(]|d[0-9])", re.I)
_FILLER = re.compile(r"(?: (?:points?|pts?|(?:of )?damage)\b)*", re.I)
_VARIES = re.compile(
    r"(?:varies|variable|various|special|n/?a|n\.a|none|no damage|depends|see|as|same as|by|per)\b|-+$", re.I
)
_FRACTIONAL = re.compile(r"[0-9dDx*+-]*(?:[0-9]\.[0-9]|÷)|[0-9]*[dD][0-9]+ ?/ ?[2-4](?![0-9dD])")
_ANY_SCALE = SCALE.replace("?P<md>", "?:")
AMOUNT = re.compile(
    r"(?<![\w.])(?:[0-9]*d[0-9]+(?: ?[x*] ?[0-9,]*[0-9])?(?:[+-][0-9]+(?:d[0-9]+)?)*"
    r"(?![0-9]| ?(?:%|melee|round|minute|second|hour|day|turn|action|attack|f(?:ee|oo)?t|yard|m\b(?!\.d)|meter|metre))"
    rf"|[0-9]+(?= ?{_ANY_SCALE}))",
    re.I,
)
_ADDITION = re.compile(r"(?:\+|plus|and|additional|extra|another|minus|then) ?(?:an? (?:\w+ )?)?$", re.I)
_ARITHMETIC = re.compile(r"(?:[x*/÷] ?|times |(?:to|or) (?=[0-9,]+$))?[0-9][0-9,.]*(?![\w-]| [a-z])|[x*] ?[0-9]", re.I)
_BONUS_TO_ROLLS = re.compile(r"[+-] ?[0-9]+%? (?:to|on) (?:strike|hit|parry|dodge|initiative|disarm|save)", re.I)
_CHANGES_AMOUNT = re.compile(
    r"\+|^[(\[]?-[0-9]|^- [0-9]|\b[x*] ?[0-9]|[0-9] ?x\b|\bp\.? ?s\b|\b(?:plus|minus|less|adds?|added|bonus\w*|doubled?"
    r"|tripled?|twice|half|halved|times|multipl\w+|level|lvl|strength|additional|extra|increas\w+|reduc\w+"
    r"|hundred|thousand|million|minimum|maximum|min|max|or more|and up)\b(?![- ]barrel)",
    re.I,
)
_RATE = re.compile(r"(?:\bper |\bfor (?:each|every) |^/)([^,;(]*)", re.I)
_ONE_ATTACK = re.compile(
    r"\b(?:blast|shot|hit|strike|burst|round|attack|missile|rocket|grenade|bolt|pulse|volley|shell|bullet|slug"
    r"|dart|arrow|swing|slash|stab|bite|punch|kick|melee|action|beam|mine|target|salvo|blow|throw|use|h\.?p)",
    re.I,
)


def _integer(digits: str) -> int:
    return int(digits.replace(",", ""))


def _dice_for_span(low: int, high: int) -> str:
    if low and high % low == 0 and high // low in (2, 3, 4, 6, 8, 10, 12, 20, 100):
        return f"{low}d{high // low}"
    return Dice((Term(1, high - low + 1),), low - 1).written("d") if high > low else "2d6"


def _read_sum(line: str) -> tuple[Dice, str]:
    """The dice that start the line, and the rest of it."""
    terms: list[Term] = []
    bonus, sign, position = 0, 1, 0
    if bracketed := _BRACKETED.match(line):
        inner, unread = _read_sum(bracketed[1])
        if unread:
            raise _not_damage(line)
        factor = _integer(bracketed[2] or "1")
        terms = [Term(term.count, term.sides, term.multiplier * factor) for term in inner.terms]
        bonus, position = inner.bonus * factor, bracketed.end()
    while True:
        if position:
            if not (operator := _SIGN.match(line, position)):
                return Dice(tuple(terms), bonus), line[position:]
            sign, position = -1 if operator[1] == "-" else 1, operator.end()
        if not (found := _TERM.match(line, position)):
            raise _not_damage(line)
        count, sides, multiplier, constant = found.groups()
        if constant and sign < 0 and not terms:
            dice = _dice_for_span(bonus, _integer(constant))
            raise NotationError(f"{quoted(line)} is a span, not dice", f"write the dice, such as `{dice}`")
        if constant:
            bonus += sign * _integer(constant)
        else:
            term = Term(int(count or 1), 100 if sides == "%" else int(sides), sign * _integer(multiplier or "1"))
            if sign < 0 and term.count * term.sides * -term.multiplier >= Dice(tuple(terms), bonus).highest_sum:
                raise _several_modes(line)
            terms.append(term)
        position = found.end()


def _checked(dice: Dice, text: str) -> Dice:
    if any(0 in (term.count, term.sides, term.multiplier) for term in dice.terms):
        raise NotationError(f"{quoted(text)} has a zero in its dice", "write dice such as `2D6` or `1D4x10`")
    if sum(term.count for term in dice.terms) > limits.DICE:
        raise past_limit("the number of dice", limits.DICE)
    if any(term.sides > limits.DIE_SIDES for term in dice.terms):
        raise past_limit("the number of a die's sides", limits.DIE_SIDES)
    if max(dice.highest_sum, -dice.lowest_sum) > limits.DAMAGE:
        raise past_limit("the greatest damage", limits.DAMAGE)
    if combinations_of_totals(dice) > limits.DICE_TOTALS:
        raise past_limit("the number of totals that these dice can roll", limits.DICE_TOTALS)
    return dice


def _not_damage(text: str) -> NotationError:
    return NotationError(
        f"cannot read {quoted(text)} as damage",
        "write dice and their scale, such as `2D6 M.D.` or `1D4x10+5 S.D.C.`, or start with `varies` or `special`",
    )


def _alternatives(text: str) -> list[re.Match[str]]:
    """The amounts that are not added to an earlier one. `and` adds only if no words name a mode before it."""
    amounts, end = [], 0
    for found in AMOUNT.finditer(text):
        scale = _SCALE_AFTER.match(text, end)
        between = text[scale.end() if scale else end : found.start()]
        if not _ADDITION.search(between) or re.fullmatch(r".*\w.* and ", between):
            amounts.append(found)
        end = found.end()
    return amounts


def split_modes(text: str) -> list[tuple[str, str]]:
    """(amount with its scale, the words around it) for each alternative in one line of damage."""
    line = plain(text)
    starts = _alternatives(line)
    cuts = [0]
    for earlier, later in zip(starts, starts[1:], strict=False):  # noqa: RUF007
        joints = list(re.finditer(r"[,;/(]| or | and |\. (?=[A-Z])", line[earlier.end() : later.start()]))
        cuts.append(earlier.end() + joints[-1].start() if joints else later.start())
    modes = []
    for found, start, end in zip(starts, cuts, [*cuts[1:], len(line)], strict=False):
        scale = _SCALE_AFTER.match(line[:end], found.end())
        stop = scale.end() if scale else found.end()
        words = one_line(f"{line[start : found.start()]} {line[stop:end]}").strip(" ,;:./()-")
        modes.append((line[found.start() : stop].strip(), re.sub(r"^(?:or|and)\b ?| (?:or|and)$", "", words)))
    return modes


def _several_modes(text: str) -> NotationError:
    modes = split_modes(text)
    scale = found[0].strip() if (found := re.search(rf"(?<![a-z]){SCALE}", text, re.I)) else "M.D."
    rows = [
        f"  {words or f'mode {number}'}: {amount}{'' if _SCALE_AFTER.search(amount) else ' ' + scale}"
        for number, (amount, words) in enumerate(modes if len(modes) > 1 else [("2D6", "low"), ("4D6", "high")], 1)
    ]
    return SeveralModes(
        f"{quoted(text)} holds more than one damage",
        "\n".join(["give each firing mode a line of its own, in place of `damage`:", "modes:", *rows]),
    )


def _changes_amount(note: str) -> bool:
    note = _BONUS_TO_ROLLS.sub("", note)
    per_something_else = any(not _ONE_ATTACK.search(rate[1]) for rate in _RATE.finditer(note))
    return per_something_else or bool(_CHANGES_AMOUNT.search(note) or AMOUNT.search(note))


def _parse(text: str) -> Damage:
    line = plain(text)
    if _VARIES.match(line):
        return Damage(one_line(text))
    scale = _SCALE_BEFORE.match(line)
    if _FRACTIONAL.match(line):
        help = "write whole numbers, with commas for thousands; for half a die, write a smaller one such as `1D3`"
        raise NotationError(f"{quoted(text)} has a fraction or a division in it", help)
    line = re.sub(r"^([0-9]+) to (?=[0-9]+(?![0-9dD]))", r"\1-", line)
    try:
        dice, rest = _read_sum(line[scale.end() if scale else 0 :])
    except NotationError:
        if len(split_modes(line)) > 1:
            raise _several_modes(line) from None
        raise
    if not scale and (scale := _SCALE_AFTER.match(rest)):
        rest = rest[scale.end() :]
    elif scale and re.match(r"[^\s.,;]", rest):
        raise _not_damage(text)
    note = rest[_FILLER.match(rest).end() :].strip(" .,;")  # type: ignore[union-attr]
    if _alternatives(note) or re.match(rf"(?:/|or |to )\s*[0-9,]+ ?{_ANY_SCALE}", note, re.I):
        raise _several_modes(line)
    if not scale:
        if re.match(r"[^\s.,;]|[.,][0-9]| [0-9x*]", rest) or re.search(rf"\b{_ANY_SCALE}", rest, re.I):
            raise _not_damage(text)
        amount = line.removesuffix(rest)
        raise NotationError(
            f"{quoted(text)} does not say whether it is mega-damage", f"write `{amount} M.D.` or `{amount} S.D.C.`"
        )
    if _ARITHMETIC.match(note) or re.match(rf"(?:/ ?|or )?{_ANY_SCALE}", note, re.I):
        raise NotationError(
            f"what follows the scale in {quoted(text)} changes its meaning",
            "write the whole amount first and one scale after it, as in `2D6x10 M.D.`",
        )
    written_note = note + "." if re.search(r"\b\w\.\w$", note) else note
    return Damage(
        one_line(text), _checked(dice, text), "md" if scale["md"] else "sd", written_note or None, _changes_amount(note)
    )


@lru_cache(maxsize=16_384)
def parse_damage(text: str) -> Damage:
    try:
        return _parse(text)
    except NotationError as error:
        raise explained(error, text, _parse) from None
