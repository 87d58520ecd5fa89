"""No player's character dies without a GM's decision on that death."""

import re


def _decides(beat, number, sheet):
    if beat.move.command == "gm approve":
        return beat.options["request"] == sheet.name
    requests = [
        f"{fight}:{request.id}"
        for fight, state in beat.before.states.items()
        for request in state.requests
        if request.kind == "death" and request.unit.id == number
    ]
    buttons = (rf"desk-die:\d+:{number}", *(f"(desk-)?approve:{key}" for key in requests))
    return re.match(f"rk:({'|'.join(buttons)})(:|$)", beat.custom_id)


async def a_character_dies_only_by_decision(table, beat):
    for number, sheet in beat.before.sheets.items():
        now = beat.after.sheets.get(number)
        if sheet.owner is not None and not sheet.death and now and now.death:
            assert beat.move.who in table.gms and _decides(beat, number, sheet), (
                f"{sheet.name} died with no decision on it"
            )
