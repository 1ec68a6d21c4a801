"""The two rulesets as pure functions on integers."""
