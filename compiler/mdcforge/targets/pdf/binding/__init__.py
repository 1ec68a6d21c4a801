"""Joining the parts that Typst sets into one PDF."""
