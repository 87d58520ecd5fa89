"""Nothing is made from nothing."""

from collections import Counter


def _holdings(stored, numbers):
    """All that these sheets hold together: each counter that a GM added, and each piece of gear with its wear."""
    total = Counter()
    for sheet in (stored.sheets[number] for number in numbers):
        total.update(sheet.added_counters)
        total.update(piece for piece in sheet.gear if piece.name not in sheet.issued)
    return total


def _gifts(steps):
    return [event for step in steps for event in step.record.events if event.kind == "given"]


async def wealth_is_conserved_but_for_a_gm(table, beat):
    """A gift between characters, and its undo, leave the sum as it was. No other move of a player's raises money."""
    steps = [*beat.steps, *(step for step in beat.before.steps if step.id in beat.undone)]
    numbers = beat.before.sheets.keys() & beat.after.sheets.keys()
    before, after = _holdings(beat.before, numbers), _holdings(beat.after, numbers)
    kinds = {event.kind for step in steps for event in step.record.events} - {"approved", "undone", "lapsed"}
    parties = [who for gift in _gifts(steps) for who in (gift.unit, gift.target)]
    between_characters = all(who and who.players and who.id > 0 for who in parties)  # an NPC's copy has no sheet
    counts = sum(event.kind == "counted" for step in steps for event in step.record.events)
    if _gifts(steps) and between_characters and kinds <= {"given", "counted"} and counts <= 2 * len(_gifts(steps)):
        only_gifts = len({id(step) for step in steps if step.record.sheets}) == 1
        assert before == after or not only_gifts, f"a gift made {after - before}, and lost {before - after}"
    elif beat.move.who not in table.gms and not beat.undone:
        money = {name: gain for name, gain in (after - before).items() if isinstance(name, str)}
        assert not money, f"{beat.move.who} made {money} from nothing"
