"""Jinja's sandbox as we set it up. The build of the wheel uses it too, so it imports no library but Jinja."""

from collections.abc import Callable, Mapping, MutableMapping
from typing import Any

from jinja2 import BaseLoader, BytecodeCache, StrictUndefined, pass_context
from jinja2.exceptions import SecurityError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

_LARGEST_REPEAT = 10_000_000
_LARGEST_EXPONENT = 100
_REPEATABLE = (str, list, tuple)


def _size(operand: Any) -> Any:
    if isinstance(operand, _REPEATABLE):
        return len(operand)
    return operand


def _is_too_large(operator: str, left: Any, right: Any) -> bool:
    if operator == "**":
        return bool(abs(right) > _LARGEST_EXPONENT or abs(left) > _LARGEST_REPEAT)
    if isinstance(left, _REPEATABLE) or isinstance(right, _REPEATABLE):
        return bool(_size(left) * _size(right) > _LARGEST_REPEAT)
    return False


def _at_render_time(function: Callable[..., Any]) -> Callable[..., Any]:
    """Jinja would apply a filter to a constant once, as it compiles, but ours depend on the page."""
    return pass_context(lambda _, value: function(value))


class Sandbox(ImmutableSandboxedEnvironment):
    """`write` turns whatever a template prints into safe markup."""

    intercepted_binops = frozenset(("*", "**"))

    def __init__(
        self,
        write: Callable[[Any], str],
        filters: Mapping[str, Callable[..., Any]],
        loader: BaseLoader | None = None,
        compiled: BytecodeCache | None = None,
    ) -> None:
        def finalize(value: Any) -> Markup:
            if type(value) is Markup:
                return value
            # This runs for every printed value, and takes under half the time of `Markup(...)`.
            return str.__new__(Markup, write(value))

        super().__init__(
            loader=loader,
            undefined=StrictUndefined,
            autoescape=True,
            finalize=finalize,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            bytecode_cache=compiled,
        )
        self.filters.update({name: _at_render_time(function) for name, function in filters.items()})
        # These two would make a build differ from the last.
        del self.filters["random"]
        del self.globals["lipsum"]

    def getattr(self, obj: Any, attribute: str) -> Any:
        # A record's own fields are plain data, and most of what a template reads.
        if attribute in getattr(type(obj), "__struct_fields__", ()):
            return getattr(obj, attribute)
        return super().getattr(obj, attribute)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Each render copies these, which is far quicker from a dict than from Jinja's chain of two.
        return {**self.globals, **(d or {})}

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        if _is_too_large(operator, left, right):
            raise SecurityError("this would make too large a value")
        return super().call_binop(context, operator, left, right)
