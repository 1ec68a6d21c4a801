"""Pasted stat blocks and spreadsheets, to catalog YAML."""
