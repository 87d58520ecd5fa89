"""The games of an archive. Each text is read as a typed one would be, and is known only by the digest that it gives."""

import re
from collections.abc import Mapping

from bot.core.messages.presenter import GamePresenter
from bot.core.registry import Registry
from bot.features.archives import archive
from bot.features.archives.archive import GameLine
from bot.features.archives.soundness import distinct, require
from bot.features.game_files import reading
from bot.storage.recent import BoundedDict
from bot.storage.workers import yield_to_others
from rules import limits
from rules.game import family
from rules.game_file import GameFile
from rules.names import fold
from rules.sheet import Sheet

AT_HAND = 16  # files; one takes many times its text in memory
MOST_READ = 4 * archive.GAME_BYTES  # in all, since steps could have the same few texts read again without end
_NUMBERED = re.compile(r"\w+:[1-9][0-9]{0,8}")


class ArchivedGames:
    def __init__(self, installed: Registry, current: Mapping[str, str]) -> None:
        """`current` has the digest of each game that the campaign has written or changed, by id."""
        self._installed, self._current = installed, current
        self._texts: dict[str, tuple[str, str]] = {}  # by digest, the id of the code that plays it and the text
        self._latest: dict[str, str] = {}  # by that id, a digest
        self._files = BoundedDict[str, GameFile](AT_HAND)
        self._games = BoundedDict[tuple[str, str], GamePresenter](AT_HAND)
        self._bytes = self._read = 0
        require(all(current.values()) and sum(map(self.is_own, current)) <= limits.GAMES)

    def is_own(self, system: str) -> bool:
        """Return whether the id is of a campaign's own game. Refuse one that no game could have."""
        own = self._installed[family(system)] is self._installed.own
        require(_NUMBERED.fullmatch(system) if own else system == family(system))
        return own

    def playable(self, system: str) -> bool:
        """Return whether the campaign has the game. One that an undo has removed is still in its log."""
        return not self.is_own(system) or system in self._current

    def add(self, line: GameLine) -> str:
        """Check a text, and return it."""
        text = "".join(line.text)
        self._bytes += len(text.encode())
        archive.check_room_for_games(len(self._texts) + 1, self._bytes)
        require(line.digest not in self._texts)
        file = self._parse(text)
        require(file.digest == line.digest)
        code = file.based_on or (self._installed.own or self._installed.default).rules.id
        self._texts[file.digest], self._latest[code] = (code, text), file.digest
        return text

    def _parse(self, text: str) -> GameFile:
        yield_to_others()
        self._read += len(text)
        require(self._read <= MOST_READ)
        file = reading.read(self._installed, text)
        self._files[file.digest] = file
        return file

    def check_edition(self, system: str, digest: str) -> None:
        """Refuse a digest whose text is not there, or is of another game. A book that is unchanged has none."""
        require(self._texts[digest][0] == family(system) if digest else not self.is_own(system))

    def check_change(self, system: str, before: str, after: str) -> None:
        require(self.is_own(system) or system in self._installed.codecs.books)
        for digest in (before or after, after):
            self.check_edition(system, digest)

    def under(self, system: str, digest: str) -> GamePresenter:
        """Return the game in that edition."""
        self.check_edition(system, digest)
        game = self._installed[family(system)]
        if digest:
            kept = self._games.get((system, digest))
            game = kept or game.under(system, self._files.get(digest) or self._parse(self._texts[digest][1]))
            self._games[system, digest] = game
        return game

    def now(self, system: str) -> GamePresenter:
        return self.under(system, self._current.get(system, ""))

    def was_changed(self, sheet: Sheet) -> bool:
        """Return whether the sheet's game has had any text, so that an edition other than the book may have made it."""
        return family(sheet.system) in self._latest

    def with_its_game(self, sheet: Sheet) -> Sheet:
        """Return a sheet under its game's file or, if an undo has removed that game, under any of its kind."""
        system = self._installed.system_of(sheet)
        require(family(system) == self._installed.of_kind[sheet.KIND].rules.id)
        game = self.now(system) if self.playable(system) else self.under(system, self._latest[family(system)])
        return sheet.under(file) if (file := game.rules.game_file) else sheet

    def check_current(self) -> None:
        games = [self.now(system) for system in self._current]
        distinct(fold(game.title) for game in games)
