"""The questions, answers and refusals of `/undo`."""

from collections.abc import Sequence

from bot.core.messages.presenter import GamePresenter
from bot.narration.events import Created, GameChanged
from bot.narration.narration import headlines
from bot.storage.records import NOBODY, Step
from bot.text import terms
from bot.text.button_ids import ButtonId
from bot.text.markup import bold, dotted, escape, small, timestamp
from bot.text.post import Button, row
from bot.text.refusals import Refused
from bot.text.translator import N_, Translator
from rules.event_types import Deleted, Edited, HealthChanged, Obeyed, WordsReturned
from rules.views import Report

LOGS = (None, "fight", "campaign")  # the values of `of`, as a button numbers them
ON_SHEETS = (Created, Edited, Deleted)
NAMED = 100  # sheets in one warning


class RewindButton(ButtonId, verb="rewind"):
    """Confirms an undo. It is valid while `/undo` would take back the same steps, named by the ids at either end."""

    of: int
    steps: int
    newest: int
    oldest: int

    @property
    def which(self) -> str | None:
        return dict(enumerate(LOGS)).get(self.of)


class NothingToUndo(Refused):
    WORDS = N_("There is nothing left to undo here.")


class UndoTooFar(Refused):
    WORDS = N_("The most that can be undone here is {limit}. Give a smaller `steps`.")
    limit: int


class UndoNotYours(Refused):
    WORDS = N_("The last step is not yours. Ask a GM to undo it.")


class UndoNeedsGm(Refused):
    """A refusal with one wording for every cause, since the cause may be a step that the player cannot see."""

    WORDS = N_("Only a GM can undo that step: it rolled dice, revealed something, or cannot be taken back alone.")


class UndoMovedOn(Refused):
    WORDS = N_(
        "That reaches a fight in another channel, which has since moved on. Undo there first, "
        "or use `of` to keep to this channel's fight or to the campaign's log."
    )


class UndoChannelBusy(Refused):
    WORDS = N_(
        "That would reopen a fight in a channel where another is running. End that one first, "
        "or use `of` to keep to this channel's fight or to the campaign's log."
    )


class UndoRequestChanged(Refused):
    WORDS = N_("That step's request has since been dealt with in another channel. Undo that first.")


class UndoSheetChanged(Refused):
    WORDS = N_("The sheet of {name} has since changed elsewhere. Undo that first, or correct it by hand.")
    name: str


class UndoSettingChanged(Refused):
    WORDS = N_("Campaign settings have since changed elsewhere. Use `/campaign set` instead.")


class UndoGameChanged(Refused):
    WORDS = N_("That game has since been changed in another channel. Undo that first, or use `/game set`.")


class UndoGameInUse(Refused):
    WORDS = N_(
        "That would remove the game {name}, which has sheets, fights or scenes. Undo or delete those first, or "
        "rewrite the game with `/game edit`."
    )
    name: str


class UndoGameGone(Refused):
    WORDS = N_("The sheet of {name} cannot come back, since its game has been removed.")
    name: str


class UndoOrderInUse(Refused):
    WORDS = N_("That would change `turns.order` while a fight of {name} is under way. End it first.")
    name: str


class UndoOrderChanged(Refused):
    WORDS = N_(
        "That fight cannot go on, since `turns.order` of {name} has changed since it ended. Put that back first."
    )
    name: str


class UndoBringsDown(Refused):
    WORDS = N_(
        "The earlier rules would bring down {name}, who has been hurt since. Heal them first, or make the change "
        "with `/game set`, which asks."
    )
    name: str


class UndoFigureFails(Refused):
    WORDS = N_(
        "By the earlier rules, the formula of {rule} could not be worked out for {name}. Change that sheet first."
    )
    rule: str
    name: str


def headline(t: Translator, told: Sequence[tuple[GamePresenter, Report]], actor: int | None, most: int) -> str:
    """Return a step's reports on one line. What a unit did is preferred to the fact that it had orders."""
    telling = [(game, report) for game, report in told if not report.is_a(Obeyed, HealthChanged, WordsReturned)] or told
    telling = sorted(telling, key=lambda each: not each[1].is_a(GameChanged))  # before the settings that it changed
    groups: dict[str | int, list[tuple[GamePresenter, Report]]] = {}
    for place, (game, report) in enumerate(telling):
        groups.setdefault(report.kind if report.is_a(*ON_SHEETS) else place, []).append((game, report))
    # One import may make some sheets and change others, and each kind must show.
    shown = [key for place, key in enumerate(groups) if place < most or isinstance(key, str)]
    named = {who.id for key in shown for _, report in groups[key] for who in (report.unit, report.target) if who}
    untold = [groups[key][0][1] for key in groups if key not in shown]
    more = any(most > 1 or (report.unit and report.unit.id not in named) for report in untold)
    found = (_group_line(t, groups[key], actor) for key in shown)
    return dotted(*found, more and "…") or t("A step with nothing to tell")


def _group_line(t: Translator, alike: Sequence[tuple[GamePresenter, Report]], actor: int | None) -> str:
    game, first = alike[0]
    line = headlines(t, game, [first], actor)[0].removeprefix("-# ")
    _, *others = {report.unit.id: report.unit.name for _, report in alike if report.unit}.values() or [""]
    return (
        t("{step} (likewise {names})", step=line, names=terms.short_list(t, [*map(bold, others)])) if others else line
    )


def struck(line: str) -> str:
    return small(f"~~{line}~~")


def list_item(line: str, by: str, *, public: bool) -> str:
    return f"- {'' if public else '🔒 '}{line}" + (f" ({escape(by)})" if by else "")


def question(t: Translator, count: int, someone_elses: Step | None) -> str:
    if count > 1 or someone_elses is None:
        return "↩️ " + t.n("Take back {n} step?", "Take back {n} steps?", count)
    if someone_elses.actor is None:
        return "↩️ " + t("The last step was automatic. Take it back?")
    if someone_elses.actor == NOBODY:
        return "↩️ " + t("The last step was by someone who has been forgotten. Take it back?")
    return "↩️ " + t("The last step was {name}'s. Take it back?", name=escape(someone_elses.actor_name))


def age_note(t: Translator, at: int) -> str:
    return small(t("That was {when}.", when=timestamp(at)))


def not_a_step(t: Translator, kind: str) -> str:
    return {
        "absence": t("`/undo` does not change an absence: for that, use `/away`."),
        "pause": t("`/undo` does not change a pause: for that, use `/campaign pause` or `/campaign resume`."),
    }.get(kind, t("`/undo` does not reach links, GMs, reminders, portraits, saved scenes or changes to a post."))


def deletes(t: Translator, names: Sequence[str]) -> str:
    if not names:
        return ""
    rest = [t.n("{n} other", "{n} others", len(names) - NAMED)] if len(names) > NAMED else []
    listed = t.listed([*map(bold, names[:NAMED]), *rest])
    return "🗑️ " + t.n(
        "This deletes {n} sheet for good: {names}.",
        "This deletes {n} sheets for good: {names}.",
        len(names),
        names=listed,
    )


def confirm_buttons(t: Translator, button: RewindButton, *, deletes: bool) -> tuple[tuple[Button, ...], ...]:
    return row(Button(t("Undo and delete") if deletes else t("Undo it"), button.id, "danger"))


def passed_over(t: Translator, authors: Sequence[str]) -> str:
    if not authors:
        return ""
    names = terms.short_list(t, [escape(name) or t("someone") for name in dict.fromkeys(authors)])
    return small(
        t("Left as it is: work on sheets outside the fight, by {names}. `of:campaign` reaches it.", names=names)
    )


def taken_back(t: Translator, count: int, *, private: bool) -> str:
    head = "↩️ " + t.n("You took back {n} step.", "You took back {n} steps.", count)
    return f"{head} {t('The channel is told nothing of those marked 🔒.')}" if private else head


class ImportUndone(Refused):
    WORDS = N_("That import is already undone.")


class ImportNotLast(Refused):
    WORDS = N_("That import is no longer the last step here. `/undo` goes back a step at a time.")


class UndoPaidFor(Refused):
    WORDS = N_("Only a GM can undo a gift or a payment that someone else has posted after.")
