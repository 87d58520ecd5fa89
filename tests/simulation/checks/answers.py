"""A refusal changes nothing, and no interaction fails or goes unanswered."""

from bot.core.messages.game_file_refusals import REFUSALS as WORDS
from bot.text.terms import rule_key
from rules.refusals import FormulaLacksName
from tests.simulation.homebrews import MAY_FAIL
from tests.table import GAMES


def unlucky(beat, refusal):
    """Whether it names a formula of the game that fails on some dice, or gear that reads what the game has dropped."""
    if any(t.template(WORDS[FormulaLacksName]).rpartition("{text}")[2] in refusal for t in GAMES.languages):
        return True
    formulas = (formula for file in beat.before.games.values() for formula in file.formulas())
    rules = (rule_key(t, formula.rule) for formula in formulas if MAY_FAIL in formula.text for t in GAMES.languages)
    return any(rule in refusal for rule in rules)


async def nothing_fails(table, beat):
    """Every apology is logged. Its sign would not do, since advice on a sheet has the same one."""
    assert not beat.errors, "\n".join(beat.errors)
    assert beat.answered, "the interaction was never answered"


async def a_refusal_changes_nothing(table, beat):
    """But the GM is told of a formula that failed."""
    if beat.refused:
        told = unlucky(beat, beat.answers[0].text)
        changed = [name for name, rows in beat.after.rows.items() if rows != beat.before.rows[name]]
        assert not changed or (told and changed == ["notes"]), f"a refusal wrote to {changed}"
        assert all(m.reader or unlucky(beat, m.text) for m in beat.messages), "a refusal showed in the channel"
