"""The games that a GM starts from."""

import tomllib

import pytest

from bot.features.game_files import editions, reading, trial
from bot.features.game_files.templates import TEMPLATES
from bot.text.translator import LANGUAGES
from rules.game_file.schema import leaves
from rules.refusals import NoOdds
from tests.table import GAMES

each_template = pytest.mark.parametrize("template", TEMPLATES, ids=lambda template: template.key)


def duel(template, language):
    t, file = GAMES.languages[language], editions.read(GAMES, template.text(language)).stored
    assert list(trial.doubts(t, file, ())) == []
    return trial.duel(t, GAMES.under("own:1", file), {}, lambda: 0.0)


@each_template
def test_it_raises_no_doubt_and_has_the_same_fair_odds_in_each_language(template):
    duels = [duel(template, language) for language in LANGUAGES]
    if template.key == "free":
        assert all(isinstance(odds, NoOdds) for _, odds in duels)
        return
    ((hp, _, damage),) = {(sheet.max_hp, odds.hit, odds.damage) for sheet, odds in duels}
    assert 4 <= hp / damage <= 8


@each_template
def test_its_translations_have_the_same_numbers_and_fit_a_phone(template):
    texts = [template.text(language) for language in LANGUAGES]
    numbers = [["".join(filter(str.isdigit, str(value))) for _, value in leaves(tomllib.loads(each))] for each in texts]
    assert numbers == [numbers[0]] * len(texts)
    for text in texts:
        assert reading.cleaned(text) == text
        assert len(text) < 2000
        assert max(map(len, text.splitlines())) <= 42


@each_template
async def test_a_gm_goes_from_help_to_a_first_attack_in_six_interactions(table, template):
    gm, ana, answers = table.gm, table.ana, [await table.gm("/help")]
    for label in ("📜 My own game", template.title, "🎬 Try it on sample NPCs"):
        answers.append(await gm.click(label, answers[-1]))
    await ana.submit(await ana.click("Join"), name="Iris")
    table.dice(d20=[20, 20, 1], d10=[10, 10, 1], d6=[6, 6, 6, 6, 1, 1])  # the NPCs go first
    answers.append(await gm.click("Begin", answers[-1]))
    if declared := editions.read(GAMES, template.text("en")).stored.declared:
        await ana("/attack target:Henchman 1")
    answers.append(await gm.click("Play NPCs and resolve" if declared else "Play NPCs"))
    assert len(answers) <= 6
    attacks = [
        (event["unit"], event["target"]) for event in (await table.state())["events"] if event["kind"] == "struck"
    ]
    assert ("Henchman 1", "Iris") in attacks
