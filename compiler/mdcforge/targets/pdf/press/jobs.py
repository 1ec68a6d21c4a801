"""What a worker can be asked to do. A job holds all that its result depends on, but for the templates and fonts."""

from typing import TYPE_CHECKING, Any

from msgspec import Struct, json
from msgspec.structs import asdict

from mdcforge.targets.pdf.binding.prints import Print, Spot
from mdcforge.targets.pdf.binding.reading import read_print

if TYPE_CHECKING:
    from mdcforge.targets.pdf.press.typesetter import Typesetter

_LAST_LATIN_LETTER = "\u017f"
_PAGE_AFTER_THE_SPECIMEN = 2
_WHAT_A_STEP_TELLS = """(
  reports: query(<report>).map(own => own.value),
  spots: query(<spot>).map(own => {
    let (page, x, y) = own.location().position()
    own.value + (page: page, x: x.pt(), y: y.pt())
  }),
)"""


def unusual_letters(text: str) -> str:
    """Those that a font may lack."""
    return "".join(sorted(letter for letter in set(text) if letter > _LAST_LATIN_LETTER and letter.isprintable()))


class Job(Struct, tag=True):
    weight: float
    """About the milliseconds that it takes. Typst keeps about half a megabyte for each."""

    def done_by(self, typesetter: "Typesetter") -> object:
        raise NotImplementedError


class _Told(Struct):
    reports: Any
    spots: list[Spot]


class Proof(Print):
    """What a step gives. `reports` is JSON."""

    reports: bytes = b""
    letters: str = ""


class Step(Job):
    """One of the templates in steps/, with its `book.json`, and the stand-ins for its pictures."""

    name: str
    data: bytes
    stand_ins: dict[str, bytes]

    def done_by(self, typesetter: "Typesetter") -> Proof:
        typesetter.write(self.stand_ins | {"book.json": self.data})
        pdf, answer = typesetter.set(f"steps/{self.name}.typ", _WHAT_A_STEP_TELLS)
        told = json.decode(answer, type=_Told)
        made = read_print(pdf, told.spots, first_page=_PAGE_AFTER_THE_SPECIMEN)
        return Proof(**asdict(made), reports=json.encode(told.reports), letters=unusual_letters(self.data.decode()))


class FindMissingLetters(Job):
    letters: str

    def done_by(self, typesetter: "Typesetter") -> list[str]:
        return typesetter.missing_letters(self.letters)
