"""A sheet on one card, and the campaign's list of them."""

from collections.abc import Iterable

from bot.core.messages.telling import health, modifiers
from bot.games.faces import PRESENTERS
from bot.games.registry import GAME_OF
from bot.text import terms
from bot.text.button_ids import ButtonId, PageButton
from bot.text.markup import bold, dotted, escape, mention, timestamp
from bot.text.post import Post, lines
from bot.text.refusals import Refused
from bot.text.translator import N_, Translator
from rules.forms import Form
from rules.gear import Item, Weapon
from rules.sheet import Death, Sheet

_ICONS = {"weapon": "🗡️", "item": "🧰", "armour": "🦺", "mod": "🔩"}


class SheetsPage(PageButton, verb="sheets"): ...


class SamplesButton(ButtonId, verb="bestiary"): ...


class SheetSecret(Refused):
    WORDS = N_("{name} is fighting on another side, so that sheet is closed to you until the fight ends.")
    name: str


class NotAMember(Refused):
    WORDS = N_("Name the new owner with an @mention, or type `npc`.")


def _details(t: Translator, piece: Form) -> Iterable[object]:
    if isinstance(piece, Weapon):
        yield escape(piece.damage)
        yield piece.mba != 1 and f"{t('MBA')} {piece.mba}"
        yield terms.term(t, terms.TYPES, piece.type)
        yield piece.left is not None and f"{t('Ammunition')} {piece.left}/{piece.ammo}"
        yield piece.broken and t("broken")
    elif isinstance(piece, Item):
        yield piece.heal and t.pair(t("Temporary HP") if piece.temporary else t("Heals"), escape(piece.heal))
        yield piece.moves and t("moves its user")
        yield piece.left is not None and f"{t('Uses')} {piece.left}/{piece.uses}"
    else:
        values = piece.part().values
        if "quality" in values:
            covers = [terms.term(t, terms.TYPES, word.strip()) for word in str(values["covers"]).split(",") if word]
            yield terms.term(t, terms.QUALITIES, str(values["quality"]))
            yield t.percent(float(values["condition"] or 0) / 100)
            yield t.pair(t("Covers"), ", ".join(covers) or t("everything"))
            yield values["maker"] and t.pair(t("Maker"), escape(str(values["maker"])))
        yield modifiers(t, {stat: int(values.get(stat) or 0) for stat in ("attack", "ac", "mba")})


def _epitaph(t: Translator, death: Death) -> str:
    return dotted(
        f"☠️ **{t('Dead')}** {timestamp(death.at, 'D')}",
        death.struck_by and t("struck by {unit}", unit=bold(death.struck_by)),
        death.approved_by and t("Approved by {actor}", actor=mention(death.approved_by)),
        death.survivor and t("pilot ejected"),
    )


def role(t: Translator, owner: int | None, *, lasting: bool) -> str:
    return mention(owner) if owner is not None else t("unique NPC") if lasting else t("NPC template")


def card(t: Translator, sheet: Sheet) -> Post:
    pools = {"hp": sheet.hp, "max_hp": sheet.max_hp, "temp_hp": sheet.temp_hp}
    wound = sheet.wound and not sheet.death and terms.term(t, terms.WOUNDS, sheet.wound)
    text = lines(
        dotted(terms.term(t, terms.KINDS, sheet.KIND), role(t, sheet.owner, lasting=sheet.lasting)),
        _epitaph(t, sheet.death) if sheet.death else dotted(health(t, sheet.KIND, sheet.band, pools), wound),
        PRESENTERS[GAME_OF[sheet.KIND].id].statistics(t, sheet),
        (
            f"{_ICONS.get(piece.KIND, '•')} "
            + dotted(f"**{terms.term(t, terms.GEAR, piece.name)}**", *_details(t, piece))
            for piece in sheet.gear
        ),
    )
    return Post(text, title=escape(sheet.name), picture=sheet.portrait)


def list_line(t: Translator, name: str, kind: str, owner: int | None, *, lasting: bool, dead: bool, busy: bool) -> str:
    state = f"☠️ {t('Dead')}" if dead else t("in a fight") if busy else ""
    return dotted(bold(name), terms.term(t, terms.KINDS, kind), role(t, owner, lasting=lasting), state)
