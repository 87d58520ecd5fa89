"""A GM's questions and checks in words, and their notices."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.fight_view import FightView
from bot.core.messages.buttons import RollCheckButton, open_desk
from bot.core.messages.telling import Role, Telling, cast_as, told_as, told_by
from bot.storage.records import NOBODY
from bot.text import terms
from bot.text.markup import bold, dotted, escape, mention, small
from bot.text.post import Button, Post, lines, row
from bot.text.translator import N_, Translator
from rules import event_types as ev
from rules.encounter.questions import CheckResult, Question
from rules.events import Who
from rules.views import Report


def names(t: Translator, units: Sequence[Who]) -> str:
    return terms.short_list(t, [bold(who.name) for who in units])


def _against(t: Translator, figure: int | None) -> str:
    return "" if figure is None else t("against {figures}", figures=t.number(figure))


def _verdict(t: Translator, outcome: str | None, success: bool | None) -> str:
    return dotted(
        outcome and f"*{escape(outcome)}*", success is not None and (t("success") if success else t("failure"))
    )


def subject(t: Translator, question: Question) -> str:
    """Return what kind of question it is, with the number that it tests."""
    if not question.is_check:
        return "❓ " + t("A question")
    check = "🎲 " + t.pair(
        t("A secret check") if question.secret else t("A check"), bold(question.term or question.dice)
    )
    return dotted(check, _against(t, question.against))


def result(t: Translator, each: CheckResult) -> str:
    return dotted(f"{bold(each.unit.name)} {t.number(each.total)}", _verdict(t, each.outcome, each.success))


def pings_for(question: Question, quiet: frozenset[int] | set[int]) -> tuple[int, ...]:
    return tuple(player for player in question.players if player != NOBODY and player not in quiet)


def roll_button(t: Translator, camp: int, question: Question) -> Button | None:
    button = Button(t("Roll"), RollCheckButton(fight=camp, question=question.id).id, "primary")
    return button if question.is_check and question.owed else None


def notice(t: Translator, shown: FightView, question: Question) -> Post:
    pings = pings_for(question, shown.away)
    owed = " ".join((t("Waiting for {names}", names=names(t, question.owed)), *map(mention, pings)))
    how = "" if question.is_check else small(t("Your next post here answers it."))
    text = lines(subject(t, question), owed, how)
    return Post(text, row(roll_button(t, shown.fight, question)), pings, request=question.id)


def _waiting(shown: FightView) -> dict[int, Question]:
    return {question.id: question for question in shown.view.questions if question.owed}


def _all_answered(t: Translator, shown: FightView, question: Question, actor: int | None) -> Post:
    pings = (question.asker,) if question.asker and question.asker != NOBODY else shown.gm_pings
    pings = tuple(gm for gm in pings if gm != actor)
    text = " ".join((dotted(subject(t, question), t("Everyone has answered.")), *map(mention, pings)))
    return Post(text, row(open_desk(t) if question.secret else None), pings)


def announcements(
    t: Translator, before: FightView, after: FightView, reports: Sequence[Report], actor: int | None
) -> list[Post]:
    """Return the notices of new questions, and the call to the GM for each that has had its last answer."""
    earlier, ended = _waiting(before), (r.read(ev.AllAnswered).number for r in reports if r.is_a(ev.AllAnswered))
    fresh = (notice(t, after, each) for number, each in _waiting(after).items() if number not in earlier)
    return [*fresh, *(_all_answered(t, after, earlier[number], actor) for number in ended)]


def amendments(t: Translator, before: FightView, after: FightView) -> list[Post]:
    now, posts = _waiting(after), []
    for number, question in _waiting(before).items():
        if number not in now:
            posts.append(Post(small(subject(t, question))))
        elif now[number].owed != question.owed:
            posts.append(notice(t, after, now[number]))
        else:
            continue
        posts[-1] = replace(posts[-1], request=number)
    return posts


def _asked(r: Telling[ev.Questioned]) -> list[str]:
    if not r.facts.term:
        return ["❓ " + r.say(N_("{actor} asks {names}"))]
    return [dotted("🎲 " + r.say(N_("{actor} asks {names} for a check: {term}")), _against(r.t, r.facts.against))]


def _checked(r: Telling[ev.Checked]) -> list[str]:
    check, t = r.facts, r.t
    head = dotted(r.say(N_("{unit} rolls **{total}**")), check.term and escape(check.term))
    return [
        "🎲 " + dotted(head, _verdict(t, check.outcome, check.success)),
        dotted(check.dice, _against(t, check.against)),
    ]


TELLERS = (
    told_by(ev.Checked, _checked),
    *cast_as(
        Role.BOOKKEEPING,
        told_by(ev.Questioned, _asked),
        told_as(ev.CheckedInSecret, "🎲", N_("{unit} rolls, and only the GMs see the result")),
        told_as(ev.AllAnswered, "✅", N_("Everyone has answered.")),
        told_by(
            ev.QuestionClosed,
            lambda r: [
                "❓ "
                + r.say(N_("{actor} no longer waits for {names}") if r.facts.names else N_("{actor} closes a check"))
            ],
        ),
    ),
)
