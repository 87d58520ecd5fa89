"""Remarks on a change of sheet: its result, and what may not work as its author expects."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches

from bot.core.messages import effects
from bot.core.messages.presenter import GamePresenter
from bot.core.work import UnitOfWork
from bot.text import terms
from bot.text.markup import bold, escape, small
from bot.text.post import Post, lines
from bot.text.translator import Translator
from rules.commands import Refit
from rules.forms import Form, Value
from rules.gear import EXPLOSIVE, Item, Weapon
from rules.gear.modifiers import EVERY_TYPE, Definition, NamedModifiers, applies, defined
from rules.names import fold
from rules.roster.refits import edited_form, is_relative
from rules.sheet import Sheet

MOST_TYPES, MOST_CANDIDATES = 5, 200  # in the search for what a misspelt type meant


def with_remarks(work: UnitOfWork, reply: Post | None, remarks: Sequence[str]) -> Post | None:
    """Return the private reply with the remarks added. After a public answer, send them as a follow-up."""
    if reply:
        return replace(reply, text=lines(reply.text, remarks))
    if remarks:
        work.followups.append(Post(lines(remarks)))
    return None


def format_value(t: Translator, value: Value) -> str:
    if isinstance(value, bool):
        return t("yes") if value else t("no")
    return t.number(value) if isinstance(value, int | float) else escape(value or "—")


def results(t: Translator, old: Sheet, new: Sheet, command: Refit) -> Iterator[str]:
    """Yield what a change came to, where the user could not tell from what they typed."""
    if command.do in ("set", "amend"):
        form, (part, *_) = edited_form(old, command), command.parts
        before, after = form.part(old.all_custom).values, edited_form(new, command).part(old.all_custom).values
        for name in (
            name for name, value in part.values.items() if is_relative(form.blank(name, old.all_custom), value)
        ):
            label = terms.term(t, terms.fields_of(t, form.KIND), name)
            yield t.pair(label, f"{format_value(t, before[name])} → **{format_value(t, after[name])}**")
    armed = command.do == "add" and command.parts[0].kind == Weapon.KIND
    if (usual := new.usual_weapon) and (armed or not old.usual_weapon or old.usual_weapon.name != usual.name):
        name = terms.term(t, t.words.gear, usual.name)
        yield t("`/attack` will use **{weapon}** unless you name another weapon.", weapon=name)
        if usual.thrown is None and fold(usual.type) == EXPLOSIVE and len(new.weapons) > 1:
            yield t("If it is only for throwing, set its `thrown` to yes with `/sheet edit`.")


def explained(t: Translator, sheet: Sheet, piece: Form, conditions: Iterable[Definition]) -> Iterator[str]:
    """Yield what a piece of gear will do in play, where its fields do not say it plainly."""
    if isinstance(piece, Item):
        yield effects.ability(t, piece)
    if isinstance(piece, Weapon | Item) and (meaning := defined(conditions, piece.condition)):
        yield small(effects.defined(t, meaning))
    if isinstance(piece, NamedModifiers) and piece.modifiers:
        yield "🔩 " + t.pair(bold(piece.name), effects.modifiers(t, piece.modifiers))
        weapons = (*sheet.arsenal, *(item.as_weapon for item in sheet.items))
        if piece.only and not any(applies(piece, weapon) for weapon in weapons):
            yield "⚠️ " + t("Nothing on this sheet has the name or the type {name} yet.", name=bold(piece.only))


def needs_warnings(sheet: Sheet, piece: Form, names: Iterable[str]) -> bool:
    """Whether an edit of these blanks calls for the warnings below."""
    warned_of = {"type", *(field.name for field in sheet.all_custom if field.idle)}
    return any(name in warned_of or piece.blank(name, sheet.all_custom).type == "words" for name in names)


def ignored_field_warnings(t: Translator, game: GamePresenter, pieces: Iterable[Form]) -> Iterator[str]:
    """Yield a warning for each custom field that is filled in, and that this game never reads."""
    found: dict[str, dict[str, None]] = {}
    for piece in pieces:
        for field in piece.custom_fields(game.rules.sheets[0].CUSTOM):
            if field.idle and field.name in piece.custom:
                found.setdefault(field.name, {})[piece.name] = None
    for name, holders in found.items():
        yield "⚠️ " + t(
            "{field} does nothing in {game}, so it is ignored for: {names}.",
            field=terms.term(t, t.words.fields, name),
            game=game.title,
            names=terms.short_list(t, [*map(bold, holders)]),
        )


def _dealt(pieces: Iterable[Form]) -> set[str]:
    return {piece.type for piece in pieces if isinstance(piece, Weapon | Item | NamedModifiers) and piece.type}


def _covered(pieces: Iterable[Form]) -> set[str]:
    lists = {getattr(piece, blank.slot) for piece in pieces for blank in piece.BLANKS if blank.type == "words"}
    return {word.strip() for listed in lists for word in listed.split(",")} - {"", EVERY_TYPE}


def types_on(pieces: Collection[Form]) -> set[str]:
    return _dealt(pieces) | _covered(pieces)


def lone_types(pieces: Collection[Form]) -> list[str]:
    """Return the uncommon types of damage, except those that one piece deals and another covers."""
    met = {*map(fold, _dealt(pieces))} & {*map(fold, _covered(pieces))}
    return sorted(word for word in types_on(pieces) if fold(word) not in met and fold(word) not in terms.TYPES)


def unmatched(t: Translator, words: Iterable[str], known: Iterable[str]) -> Iterator[str]:
    """Yield a warning, with likely spellings, if any of these damage types is not among the `known`."""
    common = {spelt: t(shown) for word, shown in terms.TYPES.items() for spelt in terms.spellings(t, word, shown)}
    others = {fold(word): word for word in known}
    unknown = [word for word in words if fold(word) not in others]
    if not unknown:
        return
    shown, candidates = [], common | others
    for word in unknown[:MOST_TYPES]:
        near = get_close_matches(fold(word), list(candidates)[:MOST_CANDIDATES], n=1, cutoff=0.8)
        name = bold(word)
        shown.append(t("{name} (or {near}?)", name=name, near=escape(candidates[near[0]])) if near else name)
    yield "⚠️ " + t(
        "No other gear that you can see in this campaign has this type of damage: {names}. "
        "The usual types are {types}.",
        names=terms.short_list(t, [*shown, *map(bold, unknown[MOST_TYPES:])]),
        types=t.listed(map(t, terms.TYPES.values())),
    )
