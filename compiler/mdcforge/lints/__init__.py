"""Every rule that a diagnostic can name. Importing a module registers its rules."""

from mdcforge.lints import armor, balance, completeness, loadouts, reading, references, settings, weapons  # noqa: F401
from mdcforge.lints.registry import RULES, Context, Rule, passes_alone, run_checks

__all__ = ["RULES", "Context", "Rule", "passes_alone", "run_checks"]
