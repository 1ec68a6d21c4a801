"""Cost, weight and range: a leading amount or span, then any note."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from mdcforge.notation.numbers import Exact, Number, read_number, spell_out_fractions, tidy
from mdcforge.notation.text import NotationError, explained, misprint, plain, unscanned
from mdcforge.words import one_line, quoted, suggestion

CONVERSION_TOLERANCE = Fraction(1, 10)


class Cost(Struct, frozen=True):
    """In credits. `max` is null for an open end, and both are null for prose."""

    text: str
    min: int | float | None
    max: int | float | None
    note: str | None = None


class Weight(Struct, frozen=True):
    """In pounds. `lb` is the low end of a span, and null for prose."""

    text: str
    lb: int | float | None
    lb_max: int | float | None = None
    note: str | None = None


class Range(Struct, frozen=True):
    """In feet. `ft` is the low end of a span, and null for prose."""

    text: str
    ft: int | float | None
    ft_max: int | float | None = None
    note: str | None = None


class Unit(NamedTuple):
    size: Exact
    metric: bool = False


class Measure(NamedTuple):
    example: str
    units: dict[str, Unit]
    money: bool = False


class Reading(NamedTuple):
    low: Exact
    high: Exact | None
    unit: Unit
    rest: str


def _units(*rows: tuple[str, Exact, bool]) -> dict[str, Unit]:
    return {name: Unit(size, metric) for names, size, metric in rows for name in names.split(",")}


_KILOGRAM = Fraction(100_000_000, 45_359_237)
_METRE = Fraction(10_000, 3_048)
_CREDIT = Unit(1)
_COST = Measure("12,000 credits", _units(("credit,cr,cred,crd,c,uc,universal credit,¢,₡,$", 1, False)), True)
_WEIGHT = Measure(
    "6 lbs",
    _units(
        ("lb,pound", 1, False),
        ("oz,ounce", Fraction(1, 16), False),
        ("ton,short ton", 2_000, False),
        ("kg,kilo,kilogram,kilogramme", _KILOGRAM, True),
        ("g,gram,gramme", _KILOGRAM / 1_000, True),
        ("tonne,metric ton,metric tonne", _KILOGRAM * 1_000, True),
    ),
)
_RANGE = Measure(
    "1,200 ft",
    _units(
        ("ft,feet,foot,'", 1, False),
        ('in,inch,inche,"', Fraction(1, 12), False),
        ("yd,yard", 3, False),
        ("mi,mile", 5_280, False),
        ("nautical mile", _METRE * 1_852, False),
        ("m,meter,metre", _METRE, True),
        ("cm,centimeter,centimetre", _METRE / 100, True),
        ("km,kilometer,kilometre,klick", _METRE * 1_000, True),
    ),
)

_ROUGHLY = re.compile(r"(?:(?:about|approx\.?|approximately|roughly|around|circa|ca?\.|typically|usually) |~ ?)*")
_AT_LEAST = re.compile(r"(?:from|at least|over|more than|starting at|starts at|upwards of) |> ?")
_AT_MOST = re.compile(r"(?:up to|max\.?|maximum|between) ")
_CURRENCY_FIRST = re.compile(r"(?:[$¢₡]|credits:? |cr\.?) ?(?=[0-9])")
_UNIT = re.compile(r"""[ -]?((?:metric |short |nautical |universal )?[a-z]+|['"$¢₡])""")
_SPAN = re.compile(r"\.? ?(?:-+|~|to |or |and (?=[0-9]))[ $]*")
_OPEN_END = re.compile(r"\.? ?\+(?! ?[0-9])|\.?,? (?:and|or) (?:up|more|above|higher|over)\b| plus\.?$| minimum\b")
_FORMULA = re.compile(r"[^;(]*(?:per |/ ?|each |every )(?:\w+ ){0,2}(?:level|lvl|point|p\.?p\.?e|i\.?s\.?p)")
_DICE = re.compile(r"[0-9]*d[0-9]")
_ARITHMETIC = re.compile(r"\.? ?(?:[x*^÷] ?|times |e\+?)[0-9]|\.? ?[0-9]|[.,][0-9]| and a (?:half|quarter)")
_NOTE_AFTER_BARE_COST = re.compile(
    r"$|[.,;:](?: |$)| ?[(\[]| - |/[a-z]| (?:each|apiece|per|an?|for|on|at|in|if|when|with|without|new|used"
    r"|plus|including|or|and|but|black|retail|standard|base|fully)\b"
)
_OTHER_MONEY = re.compile(r" ?(?:gold|silver|copper|gp|sp|dollars?|euros?|pesos?|yen|marks?|coins?)\b")
_AND = re.compile(r"\.?,? ?(?:and )?")
_NEGATIVE = re.compile(r"-+ ?[0-9]")
_CONVERSION = re.compile(r"\.? ?[(\[/=] ?")


def _read_unit(number: Number, measure: Measure) -> tuple[Unit | None, str]:
    if word := _UNIT.match(number.rest):
        unit = measure.units.get(word[1]) or measure.units.get(word[1].removesuffix("s"))
        if unit:
            return unit, number.rest[word.end() :]
    return None, number.rest


def _read_amount(text: str, measure: Measure) -> tuple[Number, Unit | None, str] | None:
    """One number with its unit. `5 lbs 8 oz` is one amount."""
    number = read_number(text, measure.money)
    if number is None:
        return None
    if number.has_decimal_comma and re.match(r"[0-9]+,[0-9]{2}", text) and not _is_metric(number, measure):
        raise NotationError(
            f"the comma in {quoted(text)} could mark thousands or decimals",
            "group thousands in threes (12,500), and write decimals with a dot (12.5)",
        )
    unit, rest = _read_unit(number, measure)
    joint = _AND.match(rest) if rest else None
    if unit and joint and (smaller := read_number(rest[joint.end() :], measure.money)):
        smaller_unit, after = _read_unit(smaller, measure)
        if smaller_unit and smaller_unit.metric == unit.metric and smaller.value * smaller_unit.size < unit.size:
            return Number(number.value + Fraction(smaller.value * smaller_unit.size, unit.size), after), unit, after
    return number, unit, rest


def _is_metric(number: Number, measure: Measure) -> bool:
    unit = _read_unit(number, measure)[0]
    return unit is not None and unit.metric


def _low_end(low: Number, high: Number, text: str) -> Exact:
    """In `1.4-2 million` the low end borrows the high end's word."""
    if low.magnitude == 1 and low.value * high.magnitude <= high.value and high.magnitude > 1:
        return low.value * high.magnitude
    clipped = high.value % 1_000 == 0 and 1 < low.value < 1_000 and low.value * 1_000 < high.value
    if low.magnitude == 1 and clipped:
        raise NotationError(
            f"the span {quoted(text)} could start at {tidy(low.value)} or at {tidy(low.value * 1_000):,}",
            "write both ends in full, each with its unit",
        )
    return low.value


def _unknown_unit(text: str, rest: str, measure: Measure) -> NotationError:
    word = _UNIT.match(rest)
    if word is None and not measure.money and not re.match(r"\.? ?[^\s.,;(]", rest):
        unit = measure.example.split()[-1]
        return NotationError(f"{quoted(text)} has no unit", f"add the unit, as in `{text.split()[0]} {unit}`")
    how = f"write the amount and its unit first, as in `{measure.example}`; a note may follow in brackets"
    if word is None:
        return NotationError(f"cannot tell which amount {quoted(text)} means", how)
    known = [name for name in (*measure.units, "thousand", "million", "billion") if len(name) > 1]
    return NotationError(f"{quoted(word[1])} in {quoted(text)} is not a known unit", suggestion(word[1], known, how))


def _read(text: str, measure: Measure) -> Reading | None:
    """The leading amount, or None for prose."""
    line = spell_out_fractions(plain(text).lower())
    line = line[_ROUGHLY.match(line).end() :]  # type: ignore[union-attr]
    is_open = bool(opener := _AT_LEAST.match(line))
    if opener := opener or (_AT_MOST.match(line) if not measure.money or line.startswith("b") else None):
        line = line[opener.end() :]
    if measure.money and (currency := _CURRENCY_FIRST.match(line)):
        line = line[currency.end() :]
    if _NEGATIVE.match(line):
        raise NotationError(f"{quoted(text)} is negative", f"drop the minus sign, as in `{measure.example}`")
    if _DICE.match(line) or _FORMULA.match(line):
        return None
    first = _read_amount(line, measure)
    if first is None:
        if unscanned(lead := text.split()[0]) != lead:
            raise misprint(text, unscanned(text))
        if line[:1].isnumeric():
            raise NotationError(f"cannot read the digits of {quoted(text)}", "write them with 0 to 9")
        return None
    low, unit, rest = first
    low_value, high_value, high_unit = low.value, low.value, unit

    if not unit and (plus := _OPEN_END.match(rest)):
        is_open = True
        number = read_number("1" + rest[plus.end() :], measure.money) or low
        high_unit, rest = unit, _ = _read_unit(number, measure)
        low_value = high_value = low.value * number.magnitude
    elif (joint := _SPAN.match(rest)) and (second := _read_amount(rest[joint.end() :], measure)):
        high, its_unit, after = second
        aside = unit and (joint[0].strip(". $") in ("or", "and") or (not its_unit and re.match(" [a-z]", after)))
        if not aside:
            low_value = low.value if unit else _low_end(low, high, text)
            high_value, high_unit, rest, is_open = high.value, its_unit or unit, after, False
            unit = unit or its_unit
    if plus := _OPEN_END.match(rest):
        is_open, rest = True, rest[plus.end() :]
        if not unit:
            high_unit, rest = unit, _ = _read_unit(Number(high_value, rest), measure)

    if not unit or not high_unit:
        if not line[0].isdigit() and line[0] != "." and not (measure.money and low.magnitude > 1):
            return None
        if measure.money and _OTHER_MONEY.match(rest):
            return None
        if not measure.money or not _NOTE_AFTER_BARE_COST.match(rest) or re.match(r"[.,] [0-9]{3}\b", rest):
            raise _unknown_unit(text, rest, measure)
        unit = high_unit = _CREDIT
    if _ARITHMETIC.match(rest):
        raise NotationError(
            f"the rest of {quoted(text)} changes its amount", f"write the total first, as in `{measure.example}`"
        )
    if high_value * high_unit.size < low_value * unit.size:
        raise NotationError(f"the span {quoted(text)} runs backwards", "write the lower end first")
    return Reading(low_value * unit.size, None if is_open else high_value * high_unit.size, unit, rest)


def _figures(text: str, measure: Measure) -> tuple[str, int | float | None, int | float | None, str | None]:
    try:
        reading = _read(text, measure)
    except NotationError as error:
        raise explained(error, text, lambda repaired: _read(repaired, measure)) from None
    if reading is None:
        return one_line(text), None, None, None
    rest = reading.rest
    if conversion := _conversion(reading, measure):
        rest = conversion.rest.lstrip(".)]")
    note = rest.strip(" .,;:-")
    if note and (typed := re.search(re.escape(note), plain(text), re.IGNORECASE)):
        note = typed[0]
    return (one_line(text), tidy(reading.low), None if reading.high is None else tidy(reading.high), note or None)


def _conversion(reading: Reading, measure: Measure) -> Reading | None:
    """The same quantity in the other system of units, as in `6 lbs (2.7 kg)`."""
    opener = _CONVERSION.match(reading.rest)
    if not opener or not reading.rest[opener.end() :]:
        return None
    try:
        other = _read(reading.rest[opener.end() :], measure)
    except NotationError:
        return None
    return other if other and other.unit.metric != reading.unit.metric else None


@lru_cache(maxsize=16_384)
def parse_cost(text: str) -> Cost:
    return Cost(*_figures(text, _COST))


@lru_cache(maxsize=16_384)
def parse_weight(text: str) -> Weight:
    return Weight(*_figures(text, _WEIGHT))


@lru_cache(maxsize=16_384)
def parse_range(text: str) -> Range:
    return Range(*_figures(text, _RANGE))


def _are_close(first: Exact, second: Exact) -> bool:
    return first >= second * (1 - CONVERSION_TOLERANCE) and second >= first * (1 - CONVERSION_TOLERANCE)


def mismatched_conversion(value: Weight | Range) -> int | float | None:
    """What the bracketed conversion comes to in pounds or feet, if it is far from the first figure."""
    measure = _WEIGHT if isinstance(value, Weight) else _RANGE
    reading = _read(value.text, measure) if _CONVERSION.search(value.text) else None
    other = _conversion(reading, measure) if reading else None
    if reading and other and not _are_close(reading.low, other.low):
        return tidy(other.low)
    return None
