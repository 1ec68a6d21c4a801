"""A project's own copies of the book's bundled templates."""

from driver import REPOSITORY


def redefine(project, name, line):
    """It returns the number of the `line`, which is added at the end."""
    source = (REPOSITORY / "templates/pdf" / name).read_text(encoding="utf-8")
    project.write(f"templates/pdf/{name}", f"{source}{line}\n")
    return len(source.splitlines()) + 1


def change(project, name, old, new):
    redefine(project, name, "")
    project.replace(f"templates/pdf/{name}", old, new)
