"""`python -m bot.locales [package.module:GAME …]` lists what the catalogues lack, and what they no longer need."""

import pkgutil
import sys

from bot.games.registry import installed_games
from bot.locales.messages import translated, wanted
from bot.text.translator import LANGUAGES

for folder, needed in wanted([*installed_games(), *map(pkgutil.resolve_name, sys.argv[1:])]).items():
    for language in LANGUAGES[1:]:
        present, where = {message.id for message in translated(folder, language)}, folder / language.replace("-", "_")
        for key, user in needed.items():
            if key not in present:
                print(f"{where} lacks ({user}): {key!r}")
        for unused in present - needed.keys():
            print(f"{where} no longer needs: {unused!r}")
