"""The French and Brazilian Portuguese catalogues. `python -m bot.locales` lists what they lack."""
