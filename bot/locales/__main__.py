from bot.locales.messages import translated, wanted
from bot.text.translator import LANGUAGES

needed = wanted()
for language in LANGUAGES[1:]:
    present = {message.id for message in translated(language)}
    for key, where in needed.items():
        if key not in present:
            print(f"{language} lacks ({where}): {key!r}")
    for unused in present - needed.keys():
        print(f"{language} no longer needs: {unused!r}")
