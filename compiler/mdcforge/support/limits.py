"""Bounds on input, far above real use. docs/limits.md states each of them."""

FILE_BYTES = 16_000_000
IMAGE_BYTES = 32_000_000
WORKBOOK_BYTES = 200_000_000
WORKBOOK_TAGS = 3_000_000
SHEET_CELLS = 5_000_000
REPEATED_CELLS = 200_000
IMPORTED_ROWS = 500
"""For one entry: its rows, cells or weapon systems."""
IMPORTED_FILES = 100_000
IMPORTED_BYTES = 200_000_000
NESTING = 32
ALIAS_CHARACTERS = 10_000_000
EXTENDS_DEPTH = 100
USUAL_ENTRY_BYTES = 4_000
INHERITED_BYTES = 10_000_000
BOOK_ENTRIES = 20_000
OWN_TEMPLATE_ENTRIES = 3_000
REQUIRED_BOOKS = 20
CHAPTERS = 500
CHAPTER_BYTES = 1_000_000
ALL_CHAPTERS_BYTES = 4_000_000
ID_LENGTH = 80
VALUE_LENGTH = 1_000
LIST_LENGTH = 1_000
LOADS = 200
COUNT = 1_000_000
VOLLEY = 100
LEVEL = 1_000

DICE = 200
DIE_SIDES = 1_000
DICE_TOTALS = 20_000
DAMAGE = 100_000_000
CAPACITY = 100_000_000
QUANTITY = 10**15

# A step of work on odds takes about as long as one multiplication and one addition.
BREACH_STEPS = 30_000_000
"""For the hits to breach one layer."""
VOLLEY_STEPS = 100_000_000
"""For the odds of one volley."""
ODDS_STEPS = 50_000_000
"""For a whole build or table, before what its entries or rows add."""
ODDS_STEPS_AN_ENTRY = 20_000
ODDS_STEPS_A_TABLE_ROW = 8_000
ODDS_ROWS = 10_000
"""For the long tables of odds on a build's sheets, before what its entries add."""
ODDS_ROWS_AN_ENTRY = 16
SURE_ODDS_STEPS = 100_000
SURE_ODDS_ROWS = 16
"""A sheet within these two, in steps and in rows under each ruleset, has its odds whatever the rest need."""
ODDS_STEPS_AT_THE_TABLE = 10_000_000
"""For one combatant's weapons against one target."""

ENCOUNTERS = 1_000
ENCOUNTER_BYTES = 16_000_000
ENCOUNTER_EVENTS = 5_000
COMBATANTS = 200
COMBATANT_ITEMS = 200
ITEM_POOLS = 500
TYPED_NAME_LENGTH = 80
