"""`python -m bot.locales [package.module:GAME …]` lists what the catalogues lack, and what they no longer need."""

import pkgutil
import sys
from io import BytesIO

from babel.messages import Catalog
from babel.messages.pofile import write_po

from bot.games.registry import installed_games
from bot.locales.messages import translated, wanted
from bot.text.translator import LANGUAGES

faults = 0
for folder, needed in wanted([*installed_games(), *map(pkgutil.resolve_name, sys.argv[1:])]).items():
    for language in LANGUAGES[1:]:
        present, where = {message.id for message in translated(folder, language)}, folder / language.replace("-", "_")
        blanks = Catalog(locale=where.name)
        for key in (key for key in needed if key not in present):
            blanks.add(key)
        if len(blanks):
            write_po(entries := BytesIO(), blanks, width=0, omit_header=True)
            print(f"Add to {where / 'play.po'}, and translate:\n\n{entries.getvalue().decode()}")
        for unused in present - needed.keys():
            print(f"{where} no longer needs: {unused!r}")
        faults += len(present ^ needed.keys())
sys.exit(bool(faults))
