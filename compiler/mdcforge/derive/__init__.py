"""From authored entries to the records that every output reads."""
