"""Plain words for YAML's syntax errors, and a way past the common ones."""

import re

from msgspec import Struct
from ruamel.yaml.error import MarkedYAMLError

from mdcforge.diagnostics import Span
from mdcforge.source.builder import FALSE_SPACES, Text

STAND_IN = "\ue000"
"""Takes the place of a character that YAML refuses, so that the rest of the file can still be checked."""


class SyntaxFault(Struct, frozen=True):
    message: str
    help: str
    span: Span
    mendable: bool = False
    """Whether the file reads on once the character at `span` is replaced."""


def _in_quotes(line: str) -> str:
    key, _, value = line.strip().partition(": ")
    return f'put the value in quotes: {key}: "{value.strip()[:80]}"'


def describe(error: MarkedYAMLError, text: Text) -> SyntaxFault:
    mark = error.problem_mark or error.context_mark
    problem, context = error.problem or "", error.context or ""
    line, column = text.line(mark.line), mark.column
    here, before = line[column : column + 1], line[:column]
    span = text.span(mark.line, column)
    follows_key = bool(re.search(r"\S: ", before))

    if here == "\t" or "\t" in line[: len(line) - len(line.lstrip())]:
        return SyntaxFault("YAML does not allow a tab here", "indent with spaces, two for each level", span)
    if line.startswith("```"):
        return SyntaxFault(
            "this is Markdown's mark for a block of code, not YAML", "delete this line and its twin", span
        )
    for near in (mark.line, max(0, mark.line - 1)):
        if false_space := re.search(f":[{FALSE_SPACES}]", text.line(near)):
            message = "a no-break space follows this colon, as in text copied from a web page"
            return SyntaxFault(message, "delete it and type a space", text.span(near, false_space.end() - 1))
    if seal := re.match(r"@@?(?=\s*(?:$|[,}#]))", line[column:]):
        word = "sealed" if seal[0] == "@@" else "full"
        help = f'write it in quotes, "{seal[0]}", or write `{word}`'
        return SyntaxFault(
            "in YAML a value cannot start with `@`", help, text.span(mark.line, column, len(seal[0])), True
        )
    if follows_key and here == "-" and "sequence entries" in problem:
        help = 'leave the field out if there is none, or put the value in quotes: "-"'
        return SyntaxFault("YAML takes a lone `-` for the start of a list", help, span, True)
    if follows_key and here == ":" and "mapping values" in problem:
        help = _in_quotes(line)
        if re.match(r"\s*damage:", line, re.IGNORECASE):
            help = "write the dice first, as in `damage: 2D6 M.D.`; a type goes in `damage_type`, a mode in `modes`"
        return SyntaxFault("YAML takes this second colon for another key", help, span, True)
    if here and "cannot start any token" in problem:
        return SyntaxFault(f"in YAML a value cannot start with `{here}`", _in_quotes(line), span, follows_key)
    if "escape" in problem or "hexdecimal" in problem:
        help = "use single quotes, or `/` in a path"
        return SyntaxFault("inside double quotes a backslash starts an escape", help, span)

    opened = text.span(error.context_mark.line, error.context_mark.column) if error.context_mark else span
    if "quoted scalar" in context:
        return SyntaxFault("this quote is never closed", "add the closing quote", opened)
    if "flow" in context and ("node" not in context or "stream end" in problem):
        help = "close the bracket, and put any text that has a comma, colon or bracket in quotes"
        return SyntaxFault("cannot tell where this bracket closes", help, opened)
    if "simple key" in context:
        return SyntaxFault("this line has no `key: value`", "add a colon and a space, or indent it further", opened)
    if follows_key:
        return SyntaxFault("YAML cannot read the rest of this value", _in_quotes(line).replace('"', "'"), span)
    if "block" in context or "mapping values" in problem:
        help = "line it up with the fields beside it, and check that the line above has a space after its colon"
        return SyntaxFault("this line's indentation does not fit the lines above", help, span)
    return SyntaxFault(f"this is not valid YAML: {problem}", "check the quotes, brackets and indentation here", span)
