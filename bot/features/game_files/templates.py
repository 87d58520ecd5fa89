"""The games that a GM starts from. Each is a file in `starters/` for each language, which explains itself."""

from pathlib import Path
from typing import NamedTuple

from bot.text.translator import N_


class Template(NamedTuple):
    key: str
    title: str
    about: str

    def text(self, language: str) -> str:
        return (Path(__file__).with_name("starters") / f"{self.key}.{language}.toml").read_text(encoding="utf-8")


TEMPLATES = (
    Template("d20", N_("d20 against a defence"), N_("roll a d20 and a stat, and reach the target's AC")),
    Template("opposed", N_("Opposed rolls"), N_("both sides roll, and the higher wins")),
    Template("table", N_("A table on one die"), N_("each face has its result, and there are no stats")),
    Template("under", N_("Rolling under"), N_("roll a d100 under your skill")),
    Template("pool", N_("A pool of successes"), N_("roll several dice, and count the good ones")),
    Template("free", N_("No dice rules"), N_("the bot keeps turns and HP, and the GM rules on each attack")),
)
