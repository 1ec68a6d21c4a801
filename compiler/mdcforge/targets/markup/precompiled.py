"""The bundled templates as Python source, which a wheel and the download carry and a checkout does not.

A file is named after all that it was made from, so an author's own template or another Jinja finds none.
"""

from hashlib import sha256
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType

import jinja2
from jinja2.nodes import Filter

from mdcforge.targets.markup.sandbox import Sandbox

FOLDER = "precompiled"


def _file_name(name: str, text: str) -> str:
    made_from = ascii((jinja2.__version__, name, text))
    return f"template_{sha256(made_from.encode()).hexdigest()[:16]}.py"


def _as_python(name: str, text: str) -> str:
    """Our filters are looked up as a page is rendered, so here only their names matter."""
    bare = Sandbox(str, {})
    tree = bare.parse(text, name, name)
    ours = {each.name: str for each in tree.find_all(Filter) if each.name not in bare.filters}
    return Sandbox(str, ours).compile(text, name, name, raw=True)


def precompile(templates: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for path in templates.rglob("*.j2"):
        name = path.relative_to(templates).as_posix()
        text = path.read_text(encoding="utf-8")
        (folder / _file_name(name, text)).write_bytes(_as_python(name, text).encode())


def precompiled(folder: Path, name: str, text: str) -> CodeType | None:
    path = folder / _file_name(name, text)
    if not path.is_file():
        return None
    # Python keeps its bytecode as it does any module's.
    code = SourceFileLoader(path.stem, str(path)).get_code(path.stem)
    # Jinja reports errors under this name.
    return code and code.replace(co_filename=name)
