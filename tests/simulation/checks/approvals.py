"""A GM's approval does what the GM was shown, and Approve all takes only what is routine."""

import re

from tests.simulation.figures import Figures, changed_sheets, has_rested, is_refreshed
from tests.simulation.promises import Promise
from tests.simulation.sitting import GM

APPROVE = re.compile(r"rk:(?:desk-)?approve:(\d+):(\d+)")
APPROVE_ALL = "rk:desk-all:"
PLAY = ("obeyed", "round", "resolving", "turn-ended", "recharged")


def _set_off_play(beat):
    """Play changes sheets too. So does a new turn, in a game that has counters."""
    was, now = beat.before.state, beat.after.state
    if was and now and was.moment != now.moment and beat.after.games[now.system].counters:
        return True
    return any(event.kind in PLAY for event in beat.events) or any(step.record.automatic for step in beat.steps)


def _items(table, message):
    """By its fight and number, each request that the message offers to approve: its language, and its text."""
    for control in message.controls:
        if found := APPROVE.match(control.custom_id):
            t = next(t for t in table.bot.games.languages if t("Approve") in control.label)
            yield (int(found[1]), int(found[2])), (t, message.beside(control))


def _requests(stored):
    return {(fight, request.id): request for fight, state in stored.states.items() for request in state.requests}


def _approved(beat):
    """The players' requests that it approved; or None if that cannot be told, since others lapsed with them."""
    waiting, approvals = _requests(beat.after), sum(event.kind == "approved" for event in beat.events)
    gone = {key: request for key, request in _requests(beat.before).items() if key not in waiting and request.petition}
    if not approvals:
        return {}
    if clicked := APPROVE.match(beat.custom_id):
        return {key: request for key, request in gone.items() if key == (int(clicked[1]), int(clicked[2]))}
    return gone if len(gone) == approvals else None


def _hides_numbers(beat, changes):
    """Whether the channel may not read the figures of all that changed."""
    sides = {unit.side for step in beat.before.steps for unit in step.state.units if unit.players}
    return any(before.sheet.owner is None for before, _ in changes) or sides - {"party"}


def _differences(table, beat, requests, promise):
    changes, joins = list(changed_sheets(beat).values()), [each for each in requests if each.kind == "join"]
    if _set_off_play(beat) or any(has_rested(table, was.sheet) or is_refreshed(beat, was.sheet) for was, _ in changes):
        return []
    if not joins:
        return list(promise.broken_by(changes))
    if len(requests) > 1 or any(event.kind == "triggered" for event in beat.events):
        return []
    return list(promise.broken_by_joining(Figures(beat.after.sheets[joins[0].unit.id])))


async def an_approval_changes_what_was_shown(table, beat):
    """A button answers for the text beside it, and `/gm approve` for any that the request has had."""
    seen = table.notes.setdefault("requests", {})
    typed, by_all = beat.move.command == "gm approve", beat.custom_id.startswith(APPROVE_ALL)
    if beat.move.who == GM and (typed or by_all or APPROVE.match(beat.custom_id)) and (approved := _approved(beat)):
        if typed:
            readings = [[item] for item in seen.get(*approved, ())]
        else:
            items = dict(_items(table, beat.clicked))
            named_below = by_all and re.search(r"^\*\*\d+\.\*\* ", beat.clicked.blocks[-1][0], re.MULTILINE)
            assert named_below or approved.keys() <= items.keys(), "it approved a request that was not shown"
            readings = [[items[key] for key in approved]] if approved.keys() <= items.keys() else []
        promises = [Promise(items[0][0], [text for _, text in items]) for items in readings]
        public = typed or beat.clicked.reader is None
        if promises and not (public and _hides_numbers(beat, changed_sheets(beat).values())):
            wrong = [_differences(table, beat, list(approved.values()), promise) for promise in promises]
            assert not all(wrong), f"the approval did other than was shown: {wrong[-1]}\n{promises[-1].text}"
    for message in beat.messages:
        for key, item in _items(table, message):
            seen.setdefault(key, []).append(item)


async def a_request_that_is_not_approved_is_shown_again(table, beat):
    """If its Approve is not refused. Nothing else happens."""
    clicked = APPROVE.match(beat.custom_id)
    if clicked and not beat.refused and (key := (int(clicked[1]), int(clicked[2]))) in _requests(beat.after):
        assert not beat.steps, "the request still waits, yet its Approve took a step"
        assert any(key in dict(_items(table, message)) for message in beat.answers), "Approve did nothing, silently"


async def approve_all_takes_only_what_is_routine(table, beat):
    if not beat.custom_id.startswith(APPROVE_ALL):
        return
    played = _set_off_play(beat)
    for before, after in changed_sheets(beat).values():
        was = before.sheet
        assert after, f"Approve all deleted {was.name}"
        assert was.owner is None or was.death or not after.sheet.death, f"Approve all killed {was.name}"
        eased = after.sheet.hp > was.hp or after.sheet.hp * was.max_hp > was.hp * after.sheet.max_hp
        assert played or not (eased and was.wound in ("serious", "grave")), f"Approve all eased {was.name}'s wound"
