"""The `roundkeeper` command. Each subcommand imports what it needs, so `--help` is quick and `run` stays small."""

import asyncio
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

if TYPE_CHECKING:
    from bot.config import Config
    from bot.core.registry import Registry

DEFAULT_FILE = Path("config.toml")
LARGEST_ID = (1 << 63) - 1


class Language(StrEnum):
    ENGLISH = "en"
    FRENCH = "fr"
    PORTUGUESE = "pt-BR"


ConfigOption = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="The configuration. Default: config.toml, here.")
]
LanguageOption = Annotated[Language, typer.Option(case_sensitive=False, help="The table's language.")]

# Typer's own tracebacks would go round the log's filter.
app = typer.Typer(
    help="Combat for play-by-post campaigns on Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _id_option(meaning: str) -> Any:
    return typer.Option(min=1, max=LARGEST_ID, metavar="ID", help=meaning)


@app.callback()
def _replace_unprintable() -> None:
    # Redirected output on Windows is cp1252 or the like, which has no emoji and few of the world's names.
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.encoding.lower().startswith("utf"):
        sys.stdout.reconfigure(errors="replace")


def _fail(line: str, code: int = 2) -> NoReturn:
    typer.echo(line, err=True)
    raise typer.Exit(code)


@contextmanager
def _reporting_failures() -> Iterator[None]:
    """Report a failure that a host can mend as one line, and any other with a safe traceback; then exit."""
    import discord

    from bot.hosting import failures, logs

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # there is no voice
    try:
        yield
    except (typer.Exit, typer.Abort):
        raise
    except Exception as error:
        if explained := failures.explain(error):
            _fail(*explained)
        typer.echo(f"Stopped by an unexpected error.\n{logs.safe_traceback(error)}", err=True)
        raise typer.Exit(failures.EXIT_TEMPORARY) from None


def _load_config(path: Path | None) -> "Config":
    from bot.config import load_config

    if path and not path.exists():
        _fail(f"{path}: no such file. `roundkeeper setup --config {path}` writes it.")
    return load_config(path or DEFAULT_FILE)


def _require_extra(extra: str) -> None:
    if not find_spec("simcord"):  # which is all that either extra adds
        _fail(f'This needs the {extra} extra. In Roundkeeper\'s folder, run: pip install ".[{extra}]"')


@app.command()
def run(config: ConfigOption = None) -> None:
    """Connect to Discord and serve until stopped."""
    from bot.client import Roundkeeper
    from bot.hosting.failures import NO_TOKEN

    with _reporting_failures():
        settings = _load_config(config)
        token = settings.discord.token.get_secret_value() or _fail(NO_TOKEN)
        Roundkeeper(settings).run(token)


@app.command()
def setup(config: ConfigOption = None) -> None:
    """Ask for the bot's token, write the configuration and print the invite link."""
    from bot.discord_io.permissions import invite_link
    from bot.hosting import first_run

    path = config or DEFAULT_FILE
    typer.echo("At https://discord.com/developers/applications press New Application, then Bot, then Reset Token.")
    token = typer.prompt("Paste the token (it will not show)", hide_input=sys.stdin.isatty()).strip()
    with _reporting_failures():
        application = first_run.application_id(token)
        first_run.save_token(path, token)
    typer.echo(f"\nSaved in {path}. Add the bot to your server with this link:\n{invite_link(application)}")
    typer.echo(f"Then start it with: roundkeeper run{f' --config {config}' if config else ''}")
    typer.echo(
        "\nIt reads no chat. To let GMs add ordinary messages to the story, turn on Message Content Intent on the same"
        " page of the portal, set read_messages = true in that file, and give the bot Manage Messages."
    )


@app.command()
def demo(language: LanguageOption = Language.ENGLISH) -> None:
    """Print a story in three fights, played by the real bot on a simulated server. Needs no token."""
    _require_extra("demo")
    from bot.demo import show

    show.main(language.value)


@app.command()
def playground(
    language: LanguageOption = Language.ENGLISH,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Default: any free port.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Play a short guided scene in the browser, on a simulated server. Needs no token."""
    _require_extra("playground")
    from bot.demo import playground

    playground.main(language.value, port, browser)


@app.command()
def game(
    file: Annotated[Path, typer.Argument(help="A game's file, in TOML.")], language: LanguageOption = Language.ENGLISH
) -> None:
    """Check a game's file, and print what it does or its mistakes. Needs no token."""
    from bot.features.game_files import reading, terminal

    try:
        with file.open("rb") as opened:
            content = opened.read(reading.LARGEST_UPLOAD + 1)
    except OSError as error:
        _fail(f"{file}: {error.strerror}.")
    with _reporting_failures():
        games = _games()
        verdict = terminal.check(games, games.languages[language.value], content)
    typer.echo(verdict.text)
    raise typer.Exit(0 if verdict.playable else 1)


@app.command()
def doctor(
    channel: Annotated[int | None, _id_option("Also try there all that play needs, then clean up.")] = None,
    config: ConfigOption = None,
) -> None:
    """Check the configuration, database, backups, token and permissions. Its report holds no secret."""
    from bot.hosting.doctor import examine
    from bot.hosting.self_test import SelfTest

    async def report(settings: "Config") -> int:
        code = 0
        self_test = SelfTest(channel, _games(), reading=settings.discord.read_messages) if channel else None
        async for finding in examine(config or DEFAULT_FILE, settings, self_test):
            typer.echo(f"{finding.level:<5}{finding.text}")
            code = max(code, finding.exit_code)
        return code

    with _reporting_failures():
        raise typer.Exit(asyncio.run(report(_load_config(config))))


@app.command()
def backup(config: ConfigOption = None) -> None:
    """Write a backup and print its path. Safe while the bot runs."""
    from bot.hosting.backups import Backups

    with _reporting_failures():
        typer.echo(asyncio.run(Backups(_load_config(config)).take("manual")))


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="A backup.")], config: ConfigOption = None) -> None:
    """Replace the database with a backup, keeping a copy of what it held. Stop the bot first."""
    from bot.hosting.backups import Backups
    from bot.hosting.restore import restore

    with _reporting_failures():
        kept = asyncio.run(restore(Backups(_load_config(config)), file, _games()))
    typer.echo(f"Restored {file}." + (f" What it replaced is in {kept}." if kept else ""))
    typer.echo("Whoever or whatever was erased since that backup is back: erase them again.")


def _games() -> "Registry":
    from bot.core.registry import Registry
    from bot.games.registry import installed_games

    return Registry(installed_games())


@app.command()
def export_campaign(
    campaign: Annotated[int, typer.Argument(min=1, max=LARGEST_ID, help="The number that /campaign export gave.")],
    file: Annotated[Path, typer.Argument(help="The archive to write.")],
    config: ConfigOption = None,
) -> None:
    """Write a campaign's archive, however large. Safe while the bot runs."""
    from bot.hosting import archives

    with _reporting_failures():
        typer.echo(asyncio.run(archives.export(_load_config(config).database.url, _games(), campaign, file)))


@app.command()
def import_campaign(
    file: Annotated[Path, typer.Argument(help="A campaign's archive.")],
    server: Annotated[int, typer.Option(min=1, max=LARGEST_ID, metavar="ID", help="The server that it goes to.")],
    gm: Annotated[int, typer.Option(min=1, max=LARGEST_ID, metavar="ID", help="The user who will run it.")],
    config: ConfigOption = None,
) -> None:
    """Read a campaign's archive, however large. With SQLite before 3.51.3, stop the bot first."""
    from bot.hosting import archives

    with _reporting_failures():
        typer.echo(asyncio.run(archives.import_(_load_config(config).database.url, _games(), file, server, gm)))


@app.command("list")
def list_(
    server: Annotated[int | None, _id_option("Only this one, with its people.")] = None, config: ConfigOption = None
) -> None:
    """List the servers and campaigns that are held. Safe while the bot runs."""
    from bot.hosting import holdings

    with _reporting_failures():
        typer.echo("\n".join(asyncio.run(holdings.listing(_load_config(config).database.url, _games(), server))))


@app.command()
def erase(
    campaign: Annotated[int | None, _id_option("Its number in `roundkeeper list`.")] = None,
    server: Annotated[int | None, _id_option("All of it or, with --user, where they are forgotten.")] = None,
    user: Annotated[int | None, _id_option("Someone to forget, as /privacy forget does.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    config: ConfigOption = None,
) -> None:
    """Erase a campaign, a server or a person. Stop the bot first."""
    from bot.hosting import holdings
    from bot.hosting.backups import Backups

    def confirm(question: str) -> bool:
        return yes or typer.confirm(question, abort=True)

    if not (campaign or server or user) or (campaign and user):
        _fail("Give one of --campaign, --server and --user. With --user, --server keeps to that server.")
    with _reporting_failures():
        settings = _load_config(config)
        if user:
            typer.echo(asyncio.run(holdings.forget(settings.database.url, _games(), user, server, confirm)))
        else:
            typer.echo(asyncio.run(holdings.erase_campaigns(Backups(settings), _games(), server, campaign, confirm)))


@app.command()
def copy_db(
    url: Annotated[str, typer.Argument(help="The new database, as postgresql+asyncpg://user@host/name.")],
    config: ConfigOption = None,
) -> None:
    """Copy everything into an empty database, to move to PostgreSQL or back. Stop the bot first."""
    from bot.config import absolute_url, checked_url
    from bot.hosting.transfer import move

    try:
        target = absolute_url(checked_url(url), Path.cwd())
    except ValueError as error:
        _fail(f"URL: {error}")
    with _reporting_failures():
        rows = asyncio.run(move(_load_config(config).database.url, target))
    typer.echo(f"Copied {rows} rows. Set database.url to the new database, then start the bot.")
