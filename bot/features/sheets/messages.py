"""A sheet on one card, and the campaign's list of them."""

from collections.abc import Iterable

from bot.core.messages.presenter import GamePresenter
from bot.core.messages.telling import health
from bot.text import terms
from bot.text.button_ids import ButtonId, PageButton
from bot.text.markup import bold, dotted, escape, mention, timestamp
from bot.text.post import Post, lines
from bot.text.refusals import Refused
from bot.text.translator import N_, Translator
from rules.forms import Form
from rules.gear import Item, Weapon
from rules.sheet import Death, Sheet


class SheetsPage(PageButton, verb="sheets"): ...


class SamplesButton(ButtonId, verb="bestiary"): ...


class SheetSecret(Refused):
    WORDS = N_("{name} is fighting on another side, so that sheet is closed to you until the fight ends.")
    name: str


class NotAMember(Refused):
    WORDS = N_("Name the new owner with an @mention, or type `npc`.")


def _gear_line(t: Translator, game: GamePresenter, piece: Form) -> str:
    details: Iterable[object]
    if isinstance(piece, Weapon):
        icon, details = (
            "🗡️",
            [
                escape(piece.damage),
                piece.mba != 1 and f"{t('MBA')} {piece.mba}",
                terms.term(t, terms.TYPES, piece.type),
                piece.left is not None and f"{t('Ammunition')} {piece.left}/{piece.ammo}",
                piece.broken and t("broken"),
            ],
        )
    elif isinstance(piece, Item):
        icon, details = (
            "🧰",
            [
                piece.heal and t.pair(t("Temporary HP") if piece.temporary else t("Heals"), escape(piece.heal)),
                piece.moves and t("moves its user"),
                piece.left is not None and f"{t('Uses')} {piece.left}/{piece.uses}",
            ],
        )
    else:
        icon, details = game.gear_line(t, piece)
    return f"{icon} " + dotted(f"**{terms.term(t, t.words.gear, piece.name)}**", *details)


def _epitaph(t: Translator, death: Death) -> str:
    return dotted(
        f"☠️ **{t('Dead')}** {timestamp(death.at, 'D')}",
        death.struck_by and t("struck by {unit}", unit=bold(death.struck_by)),
        death.approved_by and t("Approved by {actor}", actor=mention(death.approved_by)),
        death.survivor and t("pilot ejected"),
    )


def role(t: Translator, owner: int | None, *, lasting: bool) -> str:
    return mention(owner) if owner is not None else t("unique NPC") if lasting else t("NPC template")


def card(t: Translator, game: GamePresenter, sheet: Sheet) -> Post:
    pools = {"hp": sheet.hp, "max_hp": sheet.max_hp, "temp_hp": sheet.temp_hp}
    wound = sheet.wound and not sheet.death and terms.term(t, t.words.wounds, sheet.wound)
    text = lines(
        dotted(terms.term(t, t.words.kinds, sheet.KIND), role(t, sheet.owner, lasting=sheet.lasting)),
        _epitaph(t, sheet.death) if sheet.death else dotted(health(t, sheet.KIND, sheet.band, pools), wound),
        game.statistics(t, sheet),
        (_gear_line(t, game, piece) for piece in sheet.gear),
    )
    return Post(text, title=escape(sheet.name), picture=sheet.portrait)


def list_line(t: Translator, name: str, kind: str, owner: int | None, *, lasting: bool, dead: bool, busy: bool) -> str:
    state = f"☠️ {t('Dead')}" if dead else t("in a fight") if busy else ""
    return dotted(bold(name), terms.term(t, t.words.kinds, kind), role(t, owner, lasting=lasting), state)
