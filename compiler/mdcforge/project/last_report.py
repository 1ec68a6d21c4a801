"""What `check` last printed. It stands while no folder that the check looked into has changed."""

import os
import sys
from contextlib import suppress

from msgspec import Struct

from mdcforge.project.project import Project
from mdcforge.support.bundled import bundled
from mdcforge.support.cache import key_of
from mdcforge.support.listings import Listings

_FILE = "last-report"


class Report(Struct):
    """That of a catalog with no errors. Advice on an error may rest on any file."""

    text: str
    has_warnings: bool


class _Saved(Struct):
    """Paths are bytes, since one may not be valid text."""

    occasion: bytes
    folders: dict[bytes, bytes]
    real_paths: dict[bytes, bytes]
    report: Report


class LastReport:
    """Ask for what is `standing`, and failing that, check through `listings` and `save` the new one."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.listings = Listings(wants_stamps=project.cache.folder is not None)

    def _list_tree(self, folder: str) -> None:
        for item in self.listings.items(folder):
            if item.is_dir(follow_symlinks=False) and not item.name.startswith("."):
                self._list_tree(item.path)

    def _list_templates(self) -> None:
        """They say which game systems have a mapping."""
        for folder in (bundled("templates") / "foundry", self._project.templates_folder):
            self.listings.real_path(folder)
            if folder.is_dir():
                self._list_tree(str(folder))

    def _occasion(self) -> bytes:
        """Messages give paths from the working folder, and commands as they must be typed."""
        project = self._project
        named = [project.catalog, project.own_templates or "", os.getcwd()]
        started = [sys.argv[0], sys.executable, os.environ.get("PATH", "")]
        return key_of([os.fsencode(each) for each in (*named, *started)], project.templates_folder.is_dir())

    def _is_unchanged(self, saved: _Saved) -> bool:
        """It stops at the first change, after which the other folders may be none of the catalog's business."""
        for folder, key in saved.folders.items():
            self.listings.items(os.fsdecode(folder))
            if self.listings.keys[os.fsdecode(folder)] != key:
                return False
        return all(os.path.realpath(path) == real for path, real in saved.real_paths.items())

    def standing(self) -> Report | None:
        if not self.listings.is_sure:
            return None
        saved = self._project.cache.load_value(_FILE, _Saved)
        with suppress(OSError):
            self._list_templates()
            if saved and saved.occasion == self._occasion() and self._is_unchanged(saved) and self.listings.is_sure:
                return saved.report
        return None

    def save(self, report: Report) -> None:
        if not self.listings.is_sure:
            return
        folders = {os.fsencode(folder): key for folder, key in self.listings.keys.items()}
        real_paths = {os.fsencode(path): os.fsencode(real) for path, real in self.listings.real_paths.items()}
        self._project.cache.save_value(_FILE, _Saved(self._occasion(), folders, real_paths, report))
