from bot.core.messages.presenter import Face
from bot.games.cybersuit.presenter import CybersuitFace
from bot.games.ronde.presenter import RondeFace

FACES: dict[str, Face] = {"cybersuit": CybersuitFace(), "ronde": RondeFace()}
