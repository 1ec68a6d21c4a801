from pathlib import Path

import click

from mdcforge.cli import common
from mdcforge.words import counted


@click.command("balance")
@common.catalog_option
@click.option(
    "--limit", type=click.IntRange(0), default=8, help="Findings to show of each kind; 0 for all. [default: 8]"
)
@click.option("--strict", is_flag=True, help="Fail if there is any finding.")
@common.json_option
def command(catalog: Path, limit: int, strict: bool, as_json: bool) -> None:
    """Find gear that is outclassed, useless or oddly priced."""
    from mdcforge.balance.survey import TITLES, survey
    from mdcforge.compendium import Compendium

    compendium = Compendium(common.valid_catalog(catalog))
    found = survey(compendium)
    shown = {rule: findings[: limit or None] for rule, findings in found.items()}
    if as_json:
        keys = ("rule", "id", "name", "other", "reason")
        listed = [{key: getattr(each, key) for key in keys} for findings in shown.values() for each in findings]
        common.emit_json({"findings": listed, "totals": {rule: len(findings) for rule, findings in found.items()}})
    else:
        for rule, findings in shown.items():
            click.secho(f"{TITLES[rule]} [{rule}]", bold=True)
            common.say("\n".join(f"  {each.name} ({each.id})\n    {each.reason}" for each in findings))
            more = len(found[rule]) - len(findings)
            common.say(f"  And {more:,} more; --limit 0 shows all.\n" if more else "")
        total = counted(sum(map(len, found.values())), "finding") if found else "no findings"
        common.say(f"Weighed {counted(len(compendium.ids), 'entry', 'entries')}: {total}.")
        if found:
            common.say("If one is meant, waive it on the entry, as in `allow: [dominated]`.")
    if strict and found:
        raise click.exceptions.Exit(common.FAULTS)
