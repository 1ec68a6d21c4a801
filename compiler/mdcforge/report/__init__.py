"""Diagnostics and results, written for a terminal or for another program."""
