"""What `build` can write. A target is a module, imported when it is wanted, that fits `base.Target`."""

TARGETS = {
    "json": "mdcforge.targets.json",
    "markdown": "mdcforge.targets.markdown",
    "foundry": "mdcforge.targets.foundry",
    "site": "mdcforge.targets.site",
    "pdf": "mdcforge.targets.pdf",
}
DEFAULT_TARGETS = ("json", "markdown", "foundry", "site")
