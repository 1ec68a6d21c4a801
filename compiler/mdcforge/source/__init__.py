"""Finding a catalog's files, reading their YAML, and finding a value's line and column."""
