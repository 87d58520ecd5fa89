from bot.core.messages.presenter import GamePresenter
from bot.core.messages.refusals import REFUSALS
from bot.games.cybersuit import refusals as cybersuit
from bot.games.cybersuit.presenter import CybersuitPresenter
from bot.games.ronde import refusals as ronde
from bot.games.ronde.presenter import RondePresenter

PRESENTERS: dict[str, GamePresenter] = {"cybersuit": CybersuitPresenter(), "ronde": RondePresenter()}


WORDING = {refusal.CODE: words for refusal, words in {**REFUSALS, **cybersuit.REFUSALS, **ronde.REFUSALS}.items()}
