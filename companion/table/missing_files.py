"""Notice that a file which was chosen with the dial or on the host's page is not there."""

from companion.table.core import Table


def missing_files(table: Table) -> dict[str, str]:
    """Return the name of each such file, by its setting. The game then uses its own."""
    changes, missing = table.memory.changes, {}
    for game in table.games if changes else ():
        for kind in game.files:
            key = f"{game.name}.{kind.setting}"
            name = None if key in table.config.flags else changes.get(key)
            # Asking for the one name would have a game read a file of its own before it must.
            if name and name.casefold() not in list(table.files(kind)):
                missing[key] = name
    return missing
