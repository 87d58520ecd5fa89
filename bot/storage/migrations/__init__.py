"""The schema's revisions. Each is a file `versions/NNNN_what.py` whose `revision` is NNNN."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, inspect

from bot.storage.errors import StorageError

FOLDER = Path(__file__).parent
LONG = 1000  # steps
log = logging.getLogger(__name__)


def known() -> list[str]:
    """Return the revisions, oldest first. They are read from file names, so most starts never load Alembic."""
    return sorted(path.name[:4] for path in (FOLDER / "versions").glob("[0-9][0-9][0-9][0-9]_*.py"))


def stamp(connection: Connection) -> str | None:
    """Return the revision that the database says it has, or None for a new database."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("select version_num from alembic_version").scalar()


def revision(connection: Connection) -> str | None:
    """Return the database's revision, or refuse one that this code does not know."""
    found = stamp(connection)
    if found is not None and found not in known():
        raise StorageError(
            f"This data was written by a newer Roundkeeper (schema {found}; this one knows up to {known()[-1]})"
            " and was left untouched. Upgrade Roundkeeper, or restore an older backup."
        )
    return found


def upgrade(connection: Connection, to: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, to)


@contextmanager
def progress(total: int) -> Iterator[Callable[[int], None]]:
    """Yield a function that counts steps as done. A terminal gets a bar, and a log a line for each tenth."""
    from rich.console import Console
    from rich.progress import Progress

    console, done = Console(stderr=True), 0
    with Progress(console=console, disable=not console.is_terminal, transient=True) as bar:
        task = bar.add_task("Upgrading the database", total=total)

        def advance(steps: int) -> None:
            nonlocal done
            before, done = done, done + steps
            bar.advance(task, steps)
            if not console.is_terminal and total >= LONG and done * 10 // total > before * 10 // total:
                log.info("Upgrading the database: %d of %d steps", done, total)

        yield advance
