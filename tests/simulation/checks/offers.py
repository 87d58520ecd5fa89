"""Every choice that a fresh form or chooser offers is accepted."""

import re

from bot.core.messages.refusals import REFUSALS
from bot.core.refusals import NoChange
from rules.refusals import StillDown
from tests.simulation import dry_run
from tests.simulation.checks.answers import unlucky
from tests.simulation.moves import games
from tests.simulation.moves.clicks import entry
from tests.simulation.screen import MENU
from tests.table import GAMES

JAMMED = ("jammed", "enrayé", "emperrado")
SHEET_FORMS = ("rk:card-edit", "rk:card-add", "rk:card-count")
MOST = 6  # dry runs for one form or panel; beyond that, a sample


def _sample(table, tries):
    return table.chance("offers").sample(tries, min(len(tries), MOST))


def _ill_matched(beat, refusal, values):
    """A form's menus cannot depend on one another, so a weapon or a move may not go with the target that is chosen.

    Nor can a unit attack from a zone that jams it, as the zone's label warns.
    """
    by_form = beat.form or beat.move.verb == "submit"
    jams = any(word in str(values.get("to")) and "⚠️" in str(values.get("to")) for word in JAMMED)
    far = re.search(r"dist[aâ]nc\w+\W+\d", refusal)
    return by_form and beat.before.state and beat.before.state.zones and (far or jams)


def _is_still_down(refusal):
    return any(
        t.template(REFUSALS[StillDown]).rpartition("{name}")[2].split("`")[0] in refusal for t in GAMES.languages
    )


async def a_fresh_choice_is_accepted(table, beat):
    """A game's form offers nothing, nor does a sheet's: what is in them is typed."""
    if beat.fresh and beat.refused and not beat.custom_id.startswith((games.FORM, *SHEET_FORMS)):
        refusal = beat.answers[0].text
        held = beat.custom_id.startswith("rk:join") and _is_still_down(refusal)
        excused = held or _ill_matched(beat, refusal, beat.move.values) or unlucky(beat, refusal)
        assert excused, f"offered, then refused: {refusal}"


async def every_choice_of_a_form_is_accepted(table, beat):
    """Each choice of each menu, beside the defaults of the others."""
    if not beat.form or beat.form.custom_id.startswith(SHEET_FORMS):
        return
    controls, rng = beat.form.controls, table.chance("entries")
    menus = [control for control in controls if control.kind == MENU]
    usual = {menu.custom_id: list(menu.defaults) or menu.labels[:1] for menu in menus}
    entries = [control for control in controls if control.kind != MENU and (control.required or control.defaults)]
    usual |= {each.custom_id: "".join(each.defaults) or entry(each, 0, rng) for each in entries}
    others = [usual | {menu.custom_id: [label]} for menu in menus for label in menu.labels]
    for values in [usual, *_sample(table, [values for values in others if values != usual])]:
        refusal = await dry_run.submit(table, beat.form, values)
        unchanged = refusal and beat.form.custom_id.startswith(games.FORM) and refusal.startswith(NoChange.CODE)
        assert (
            not refusal
            or unchanged
            or unlucky(beat, refusal)
            or (values is not usual and _ill_matched(beat, refusal, values))
        ), f"the form offers {values}, which is refused: {refusal}"


async def every_control_of_a_panel_is_accepted(table, beat):
    tries = [
        (message, control, labels)
        for message in beat.answers
        for control in message.controls
        for labels in [[label] for label in control.labels] or [[]]
    ]
    for message, control, labels in _sample(table, tries):
        refusal = await dry_run.click(table, message, control, labels)
        # Join is for everyone who is not in the fight. Its answer says if their character is held elsewhere, or down.
        held = control.verb == "join" and refusal and refusal.startswith(("sheet-busy", "still-down"))
        assert not refusal or held or unlucky(beat, refusal), (
            f"a panel offers [{control.label}] {labels}, which is refused: {refusal}"
        )
