from bot.core.messages.presenter import GamePresenter
from bot.games.cybersuit.presenter import CybersuitPresenter
from bot.games.ronde.presenter import RondePresenter

PRESENTERS: dict[str, GamePresenter] = {"cybersuit": CybersuitPresenter(), "ronde": RondePresenter()}
