"""A catalog together with its templates and its cache."""

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from mdcforge.support.cache import Cache
from mdcforge.support.errors import Failure
from mdcforge.support.listings import Listings

# A `check` of a catalog that has not changed needs neither, and importing them would double its time.
if TYPE_CHECKING:
    from mdcforge.catalog.check import Checked
    from mdcforge.targets.markup.templates import Templates


class Project(Struct, frozen=True):
    catalog: Path
    cache: Cache
    own_templates: Path | None = None
    required_folders: set[Path] = set()
    """Those that `requires` named at the latest check, for whoever watches the project."""

    @property
    def folder(self) -> Path:
        return self.catalog.resolve().parent

    @property
    def templates_folder(self) -> Path:
        return self.own_templates or self.folder / "templates"

    def templates(self) -> "Templates":
        from mdcforge.catalog.check import shown_path
        from mdcforge.catalog.folder import is_inside
        from mdcforge.targets.markup.templates import Templates

        folder = self.templates_folder
        if not self.own_templates and not is_inside(folder, folder.parent):
            raise Failure(
                f"{folder} is a link that leads out of the project", "name it with --templates if it is yours"
            )
        return Templates(folder, shown_path(folder))

    def check(self, listings: Listings | None = None) -> "Checked":
        from mdcforge.catalog.check import check_catalog
        from mdcforge.targets.foundry.systems import missing_mappings

        checked = check_catalog(self.catalog, self.cache, listings=listings)
        self.required_folders.clear()
        self.required_folders.update(checked.required_folders)
        if checked.catalog.settings.foundry.get("systems"):
            checked.diagnostics += checked.located(
                missing_mappings(checked.catalog, self.templates()), self.cache, "locating-systems"
            )
        return checked
