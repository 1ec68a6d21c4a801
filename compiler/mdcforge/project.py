"""A catalog together with its templates and its cache."""

from pathlib import Path

from msgspec import Struct

from mdcforge.cache import Cache
from mdcforge.errors import Failure
from mdcforge.foundry.systems import missing_mappings
from mdcforge.load import Checked, check_catalog, shown_path
from mdcforge.render.templates import Templates
from mdcforge.source.files import is_inside


class Project(Struct, frozen=True):
    catalog: Path
    cache: Cache
    own_templates: Path | None = None

    @property
    def templates_folder(self) -> Path:
        return self.own_templates or self.catalog.resolve().parent / "templates"

    def templates(self) -> Templates:
        folder = self.templates_folder
        if not self.own_templates and not is_inside(folder, folder.parent):
            raise Failure(
                f"{folder} is a link that leads out of the project", "name it with --templates if it is yours"
            )
        return Templates(folder, shown_path(folder))

    def check(self) -> Checked:
        checked = check_catalog(self.catalog, self.cache)
        if checked.catalog.settings.foundry.get("systems"):
            checked.diagnostics += checked.located(
                missing_mappings(checked.catalog, self.templates()), self.cache, "locating-systems"
            )
        return checked
