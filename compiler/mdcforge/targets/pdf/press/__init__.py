"""Running Typst, a small job at a time."""
