"""Rendering Jinja templates, with every printed value escaped for its markup and every error located."""

import re
from collections import defaultdict
from collections.abc import Callable
from traceback import walk_tb
from types import CodeType
from typing import Any

from jinja2 import Environment, FunctionLoader, Template, TemplateNotFound, TemplateSyntaxError
from jinja2.bccache import Bucket, BytecodeCache
from jinja2.exceptions import SecurityError

from mdcforge.support.bundled import bundled, manual_page
from mdcforge.support.diagnostics import Rejected
from mdcforge.targets.markup.precompiled import FOLDER, precompiled
from mdcforge.targets.markup.sandbox import Sandbox
from mdcforge.targets.markup.templates import Templates


class _Compiled(BytecodeCache):
    """Templates that came compiled, and the rest, kept in memory from one build of a watch to the next."""

    def __init__(self) -> None:
        self._by_name: dict[str, tuple[str, CodeType | None]] = {}

    def get_bucket(self, environment: Environment, name: str, filename: str | None, source: str) -> Bucket:
        bucket = super().get_bucket(environment, name, filename, source)
        if bucket.code is None:
            bucket.code = precompiled(bundled(FOLDER), name, source)
        return bucket

    def load_bytecode(self, bucket: Bucket) -> None:
        checksum, code = self._by_name.get(bucket.key, ("", None))
        if checksum == bucket.checksum:
            bucket.code = code

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._by_name[bucket.key] = bucket.checksum, bucket.code


# Each kind of renderer has filters of its own, which compiled code may depend on.
_compiled_by_filters: dict[tuple[str, ...], _Compiled] = defaultdict(_Compiled)


class Renderer:
    """`write` turns whatever a template prints into safe markup."""

    def __init__(self, templates: Templates, write: Callable[[Any], str], **filters: Callable[..., Any]) -> None:
        self._templates = templates
        self._compiled: dict[str, Template] = {}
        self._environment = Sandbox(write, filters, FunctionLoader(self._load), _compiled_by_filters[tuple(filters)])

    def _load(self, name: str) -> tuple[str, str, Callable[[], bool]] | None:
        if name not in self._templates.files:
            return None
        return self._templates.text(name), name, lambda: True

    def compile(self, name: str) -> Template:
        if name not in self._compiled:
            try:
                self._compiled[name] = self._environment.get_template(name)
            except Rejected:
                raise
            except Exception as error:
                raise self._located(error, name) from None
        return self._compiled[name]

    def render(self, name: str, /, **variables: Any) -> str:
        template = self.compile(name)
        try:
            return template.render(variables)
        except Rejected:
            raise
        except Exception as error:
            raise self._located(error, name) from None

    def _located(self, error: Exception, name: str) -> Rejected:
        line = 1
        for frame, frame_line in walk_tb(error.__traceback__):
            if frame.f_code.co_filename in self._templates.files:
                name = frame.f_code.co_filename
                line = frame_line
        message = str(error) or type(error).__name__
        page = manual_page("templates")
        help = f"{page} lists what each template can use; delete the file to go back to the bundled one"
        message = re.sub(r"'mdcforge\.[\w.]*\.(\w+) object'", r"a \1", message)
        if isinstance(error, TemplateSyntaxError):
            name = error.name or name
            line = error.lineno
            message = error.message or message
        elif isinstance(error, TemplateNotFound):
            message = f"there is no template `{error.name}`"
        elif isinstance(error, SecurityError):
            help = "templates run in a sandbox, and may only read the values that they are given"
        return self._templates.fault(name, line, message, help)
