"""mdcforge as its users have it. An editable install would be timed compiling its own source."""

import sys
import venv
from pathlib import Path

from timing import Refused, run


def install(checkout: Path, folder: Path) -> Path:
    """Build the checkout's wheel, install it with its bytecode in a new venv, and return its command."""
    print(f"Installing a wheel of {checkout} ...", file=sys.stderr)
    venv.create(folder / "venv", with_pip=True, symlinks=True)
    programs = folder / "venv/bin"
    try:
        run([programs / "pip", "wheel", "--no-deps", "--wheel-dir", "wheels", checkout.resolve()], folder)
        [wheel] = (folder / "wheels").iterdir()
        run([programs / "pip", "install", "--compile", f"{wheel}[pdf]"], folder)
    except Refused as refusal:
        sys.exit(str(refusal))
    return programs / "mdcforge"
