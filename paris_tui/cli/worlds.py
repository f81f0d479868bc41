from paris_tui.cli.options import Json
from paris_tui.cli.output import console, print_json
from paris_tui.text import plain

EXAMPLE = "Example: paris worlds, and then paris --world senate-114"


def worlds(as_json: Json = False) -> None:
    """List the worlds that have names. Each real one downloads on first use."""
    from rich.table import Column, Table

    from paris_tui.worlds.catalogue import cache_folder, named_worlds

    listed = named_worlds()
    if as_json:
        print_json({"worlds": [each._asdict() for each in listed], "cache": str(cache_folder())})
        return
    table = Table(
        Column("World", style="bold", no_wrap=True), "What it is", "Here", box=None, pad_edge=False
    )
    credits: dict[str, list[str]] = {}
    for each in listed:
        table.add_row(each.name, each.description, "yes" if each.cached else "no")
        if each.credit:
            credits.setdefault(each.credit, []).append(each.name)
    out = console()
    out.print(table)
    out.print("\nsenate-N and house-N work for any congress N.")
    out.print(plain(f"Downloads are kept in {cache_folder()}"), soft_wrap=True, end="\n\n")
    for credit, names in credits.items():
        out.print(f"{', '.join(names)}: {credit}", style="dim", soft_wrap=True)
