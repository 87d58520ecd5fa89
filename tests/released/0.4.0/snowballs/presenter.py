"""The game as the bot sees it. `GAME` is what `create_bot` or an entry point is given."""

from typing import ClassVar

from bot.core.messages.presenter import GamePresenter
from bot.core.messages.telling import Telling, check, told_by
from bot.text.refusals import Wording
from bot.text.settings import ChoiceSetting
from bot.text.translator import N_
from bot.text.vocabulary import Vocabulary

from .rules import SNOW, AlreadyDucking, Snowballs, Threw


def _threw(r: Telling[Threw]) -> list[str]:
    head = N_("{unit}'s snowball hits {target} for **{damage}**") if r.facts.hit else N_("{unit} misses {target}")
    return ["❄️ " + r.say(head), check(r.t, "d6", r.facts.d6, r.facts.aim, r.facts.total)]


TELLERS = (told_by(Threw, _threw),)
REFUSALS: Wording = {AlreadyDucking: N_("{unit} is already ducking.")}


class SnowballsPresenter(GamePresenter):
    rules = Snowballs()
    title = "Snowballs"
    words = Vocabulary(kinds={"child": N_("child")}, fields={"aim": N_("Aim")})
    settings = (
        ChoiceSetting(SNOW, N_("Snowballs: the snow"), {"powder": N_("A hit deals 2"), "slush": N_("A hit deals 3")}),
    )
    die = 6
    newcomer: ClassVar = {"aim": N_("From 0 to 3, added to your d6")}


GAME = SnowballsPresenter()
