"""A sheet on one card, and the campaign's list of them."""

from collections.abc import Iterable, Iterator, Sequence

from bot.core.messages import effects
from bot.core.messages.presenter import GamePresenter
from bot.core.messages.sheets import counters_line, figures, file_figures, lasting_sources
from bot.core.messages.telling import health, mention_or_someone, status, with_parts
from bot.storage.records import SheetSummary
from bot.text import terms
from bot.text.button_ids import ButtonId, PageButton
from bot.text.markdown import plain
from bot.text.markup import bold, clip, dotted, escape, mention, size, small, timestamp
from bot.text.post import Button, Post, lines
from bot.text.refusals import Refused
from bot.text.translator import N_, Translator
from rules.forms import Form
from rules.game_file import GameFile
from rules.gear import Item, Weapon, modifiers
from rules.gear.modifiers import Affliction, Modification
from rules.notes import Note
from rules.sheet import Death, Sheet
from rules.views import UnitView

EXCERPTS, EXCERPT = 2, 110  # notes that a card quotes, and characters of each
PIECES, GEAR_ROOM = 6, 600  # that a brief card describes, and their characters


class SheetsPage(PageButton, verb="sheets"): ...


class SamplesButton(ButtonId, verb="bestiary"): ...


class MakeNpcsButton(ButtonId, verb="make-npcs"):
    """Makes NPCs of the clicker's own sheets among those numbered from `first` to `last`."""

    campaign: int
    first: int
    last: int


class SheetSecret(Refused):
    WORDS = N_("{name} is fighting on another side, so that sheet is closed to you until the fight ends.")
    name: str


class NotAMember(Refused):
    WORDS = N_("Name the new owner with an @mention, or type `npc`.")


class NoFigure(Refused):
    WORDS = N_("{field} has no figure of its own yet, so there is nothing to add to. Give a number with no sign.")
    field: str


def _weapon_figures(t: Translator, sheet: Sheet, weapon: Weapon) -> Iterator[str]:
    """Yield its damage and custom fields with the sheet's lasting modifiers, and the bonuses that only it gets."""
    sources = lasting_sources(sheet)
    if weapon.damage:
        yield f"{escape(weapon.damage)} {effects.shares(t, modifiers.shares(sources, 'damage', weapon))}".strip()
    for field in weapon.custom_fields(sheet.all_custom):
        raised = modifiers.shares(sources, field.name, weapon)
        if (raised or field.name in weapon.custom) and not field.idle:
            total = field.of(weapon) + modifiers.summed(raised)
            yield with_parts(t, f"{terms.term(t, t.words.fields, field.name)} {max(total, 0)}", total, raised)
    if aimed := modifiers.shares((source for source in sources if source.only), "attack", weapon):
        yield f"{t('attack')} {effects.shares(t, aimed)}"


def gear_line(t: Translator, game: GamePresenter, sheet: Sheet, piece: Form) -> str:
    details: Iterable[object]
    if isinstance(piece, Item):
        return effects.ability(t, piece)
    if isinstance(piece, Affliction):
        name = effects.named(t, piece.name)
        return "🩹 " + dotted(f"**{name}**", t("lasting"), effects.modifiers(t, piece.modifiers))
    if isinstance(piece, Weapon):
        icon = "🗡️"
        details = [
            *_weapon_figures(t, sheet, piece),
            terms.term(t, terms.TYPES, piece.type),
            piece.condition and t("puts on {condition}", condition=effects.inflicted(t, piece)),
            effects.reach(t, piece),
            piece.left is not None and f"{t('Ammunition')} {piece.left}/{piece.ammo}",
            piece.thrown is not None and (t("for throwing") if piece.thrown else t("not for throwing")),
            piece.broken and t("broken"),
        ]
    elif isinstance(piece, Modification):
        icon, details = "🔩", [effects.modifiers(t, piece.modifiers)]
    else:
        icon, details = game.sheets.gear_line(t, piece)
    return f"{icon} " + dotted(f"**{terms.term(t, t.words.gear, piece.name)}**", *details)


def _fate(t: Translator, kind: str, death: Death, owner: int | None) -> tuple[str, str, str]:
    """Return an icon, what became of the sheet, and what became of whoever got out. An NPC may have been empty."""
    if not death.survivor:
        return "☠️", t("Destroyed") if kind in t.words.machines and not t.words.survivors.get(kind) else t("Dead"), ""
    return "💥", t("Destroyed"), t(t.words.survivors[kind]) if owner is not None and kind in t.words.survivors else ""


def _epitaph(t: Translator, kind: str, death: Death, owner: int | None) -> str:
    icon, fate, survivor = _fate(t, kind, death, owner)
    return dotted(
        f"{icon} **{fate}** {timestamp(death.at, 'D')}",
        survivor,
        death.struck_by and t("struck by {unit}", unit=bold(death.struck_by)),
        death.approved_by and t("Approved by {actor}", actor=mention_or_someone(t, death.approved_by)),
    )


def role(t: Translator, owner: int | None, *, lasting: bool) -> str:
    return mention(owner) if owner is not None else t("unique NPC") if lasting else t("NPC template")


def _kind(t: Translator, kind: str, file: GameFile | None) -> str:
    """Return what a sheet is: its kind or, in a campaign's own game, which has only one, that game's name."""
    return escape(file.name) if file and not file.based_on else terms.term(t, t.words.kinds, kind)


def _unfit(t: Translator, game: GamePresenter, sheet: Sheet, unit: UnitView | None) -> str:
    """Return what keeps a living sheet from fighting."""
    if sheet.death:
        return ""
    alone = terms.status(t, sheet.KIND, sheet.status)
    causes = dotted(status(t, unit), *game.units.absences(t, unit)) if unit else alone
    return f"⚠️ **{causes}**" if causes else ""


def _in_the_fight(t: Translator, unit: UnitView | None) -> str:
    """Return the unit's passing conditions, with the AC that they leave it."""
    passing = [held for held in unit.conditions if held.name not in unit.facts.get("lasting", ())] if unit else []
    if not (unit and passing):
        return ""
    ac = "ac" in unit.facts and t("AC {ac}", ac=unit.facts["ac"])
    return "🌀 " + dotted(*(effects.condition_label(t, unit, held) for held in passing), ac)


def _excerpt(t: Translator, note: Note) -> str:
    words = escape(clip(" ".join(plain(" ".join(note.text.split())[: 3 * EXCERPT]).split()), EXCERPT))
    covered = note.secret or "||" in note.text  # a card may be shown to a friend
    return ("🔒 " if note.secret else "📖 ") + t.pair(bold(note.name), f"||{words}||" if covered else words)


def _and_more(t: Translator, names: Sequence[str]) -> str:
    shown = [*names[:3], t.n("{n} other", "{n} others", len(names) - 3)] if len(names) > 4 else names
    return small("+ " + t.listed(shown)) if names else ""


def _gear(t: Translator, game: GamePresenter, sheet: Sheet, *, brief: bool) -> list[str]:
    """Return the gear's lines. In brief, the usual weapon and what else fits, then the rest by name."""
    usual = sheet.usual_weapon
    pieces = [usual, *sheet.gear] if usual and usual.name and usual not in sheet.weapons else sheet.gear
    told = {piece: gear_line(t, game, sheet, piece) for piece in pieces}
    if usual in told and len(sheet.weapons) > 1:
        told[usual] = dotted(told[usual], t("usual weapon"))
    kept, room = set[Form](), GEAR_ROOM
    for piece in sorted(told, key=lambda piece: piece != usual):
        room -= size(told[piece])
        if not (brief and kept) or (room >= 0 and len(kept) < PIECES):
            kept.add(piece)
    rest = [terms.term(t, t.words.gear, piece.name) for piece in told if piece not in kept]
    return [*(line for piece, line in told.items() if piece in kept), _and_more(t, rest)]


def card(
    t: Translator, game: GamePresenter, sheet: Sheet, unit: UnitView | None = None, *, brief: bool = False
) -> Post:
    """Return a sheet's card. `unit` is the sheet as it stands in a fight. A `brief` one fits a phone's screen."""
    pools = (unit.facts if unit else {}) | {"hp": sheet.hp, "max_hp": sheet.max_hp, "temp_hp": sheet.temp_hp}
    notes = sheet.notes if brief else ()
    wound = sheet.wound and not sheet.death and terms.term(t, t.words.wounds, sheet.wound)
    text = lines(
        dotted(_kind(t, sheet.KIND, sheet.game_file), role(t, sheet.owner, lasting=sheet.lasting)),
        _epitaph(t, sheet.KIND, sheet.death, sheet.owner)
        if sheet.death
        else dotted(health(t, sheet.KIND, sheet.band, pools), wound),
        _unfit(t, game, sheet, unit),
        _in_the_fight(t, unit),
        (_excerpt(t, note) for note in notes[:EXCERPTS]),
        _and_more(t, ["🔒 " * note.secret + escape(note.name) for note in notes[EXCERPTS:]]),
        game.sheets.statistics(t, sheet) or figures(t, {name: sheet.part().values[name] for name in game.newcomer}),
        file_figures(t, sheet, schema.book if (schema := game.rules.schema) and schema.book_id else None),
        counters_line(t, sheet),
        dotted(
            *(f"👥 {terms.term(t, t.words.parts, station)} {mention(user)}" for station, user in sheet.crew.items())
        ),
        _gear(t, game, sheet, brief=brief),
    )
    return Post(text, title=escape(sheet.name), picture=sheet.portrait)


def next_step(t: Translator, sheet: Sheet, *, own: bool) -> str:
    if not own:
        return t("Next: `/init add` puts it in a fight.")
    if Weapon in sheet.RACKS and not any(weapon.name in sheet.issued for weapon in sheet.weapons):
        return t("Next: `/sheet weapon` to arm it, `/init join` to fight.")
    return t("Next: `/init join` to fight.")


def list_line(t: Translator, sheet: SheetSummary, file: GameFile | None, death: Death | None) -> str:
    state = "" if sheet.encounter is None else t("in a fight")
    if death:
        icon, fate, survivor = _fate(t, sheet.kind, death, sheet.owner)
        state = dotted(f"{icon} {fate}", survivor)
    kind = _kind(t, sheet.kind, file)
    return dotted(bold(sheet.name), kind, role(t, sheet.owner, lasting=sheet.lasting), state)


def npc_offer(t: Translator, count: int, button: MakeNpcsButton) -> tuple[str, Button]:
    """Return a warning and a button for a GM who did not say whose the new sheets are."""
    warning = t.n(
        "The new sheet is your own character: players can read it, and it joins their side. Is it an NPC?",
        "The new sheets are your own characters: players can read them, and they join their side. Are they NPCs?",
        count,
    )
    return f"⚠️ {warning}", Button(t.n("Make it an NPC", "Make them NPCs", count), button.id, "primary")


def made_npcs(t: Translator, names: Sequence[str], fighting: Sequence[str]) -> str:
    stay = t(
        "Already in a fight, so now a unique NPC there, and out of the party: {names}. "
        "For a template, set `unique` to no with `/sheet edit` afterwards.",
        names=terms.short_list(t, [*map(bold, fighting)]),
    )
    done = t.pair(t("Now NPCs, which players cannot read"), terms.short_list(t, [*map(bold, names)]))
    return lines(f"👾 {done}" if names else "", small(stay) if fighting else "")
