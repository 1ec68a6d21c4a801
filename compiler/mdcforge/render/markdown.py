"""Plain text inside Markdown, for GitHub's dialect and Obsidian's."""

import re
from functools import lru_cache

_MARKUP = re.compile(r"[\\`*_\[\]|#~$]|&(?=#?\w+;)|(?<=%)%|(?<==)=")


@lru_cache(maxsize=8192)
def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text).replace("<", "&lt;").replace("\n", " ")
