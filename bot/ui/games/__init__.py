from bot.ui.games.cybersuit import CybersuitFace
from bot.ui.games.face import Face
from bot.ui.games.ronde import RondeFace

FACES: dict[str, Face] = {"cybersuit": CybersuitFace(), "ronde": RondeFace()}
