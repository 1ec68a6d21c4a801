"""Filling pages, from the sizes of pieces alone. Lengths are in points."""
