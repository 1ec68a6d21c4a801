"""Text as authors type it, to values."""
