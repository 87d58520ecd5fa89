"""The answers, forms and buttons of `/game`."""

import json
import re
import zlib
from collections.abc import Collection, Mapping, Sequence

from bot.core.messages.presenter import GamePresenter
from bot.core.messages.telling import estimated
from bot.features.game_files import account
from bot.features.game_files.consequences import Consequences
from bot.features.game_files.documents import NOTE
from bot.features.game_files.templates import TEMPLATES
from bot.features.game_files.translations import spelt
from bot.features.game_files.trial import Trial
from bot.features.scenes.messages import ReadySceneButton, game_key
from bot.text import terms
from bot.text.button_ids import ButtonId
from bot.text.markup import bold, clip, code, dotted, escape, pages, size, small
from bot.text.post import Button, Dialog, Post, TextInput, lines, row
from bot.text.refusals import explain
from bot.text.translator import N_, Translator
from rules.game_file import GameFile
from rules.odds import Odds
from rules.refusals import NoOdds

BOX, BOXES = 4000, 5  # characters in one entry of a form, and entries
MOST_PAGES = 2
_CODE = re.compile(r"`([^`]*)`")
NOTES = {
    "stats": N_("What is typed on a sheet, with its default, min or max."),
    "figures": N_("Worked out from the stats, with no dice."),
    "counters": N_("What every sheet spends and earns."),
    "health": N_("What happens at 0 HP and under."),
    "turns": N_("Who goes first, and how many actions a turn has."),
    "rolls": N_("Rolled once for each attack."),
    "results": N_("The first that holds applies. With none, it is a miss."),
    "check": N_("The roll of a check, with the stat that it is for."),
}


class OwnGameButton(ButtonId, verb="own-game"): ...


class TemplateButton(ButtonId, verb="game-template"):
    template: int  # its place in `TEMPLATES`, which only grows


class EditGameButton(ButtonId, verb="game-edit"):
    campaign: int
    game: int  # the checksum of its id


class GameForm(ButtonId, verb="game-text"):
    campaign: int  # 0 for a channel that has none yet
    game: int  # 0 for a new one
    edition: int  # the checksum of the text that the form opened with


class ConfirmGameButton(ButtonId, verb="game-confirm"):
    draft: int


def checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def templates(t: Translator) -> Post:
    listed = (f"- **{t(each.title)}**: {t(each.about)}" for each in TEMPLATES)
    buttons = [Button(t(each.title), TemplateButton(template=at).id, "primary") for at, each in enumerate(TEMPLATES)]
    advice = t("Pick the one nearest to your rules. It plays at once, and you can change every line of it.")
    rows = tuple(tuple(buttons[at : at + 2]) for at in range(0, len(buttons), 2))
    return Post(
        lines(advice, listed, small(t("If you have a game's file already, use `/game import`."))),
        rows,
        title=t("My own game"),
    )


def form(t: Translator, title: str, submit: GameForm, text: str) -> Dialog | None:
    """Return the text in a form, cut between lines into as many entries as it needs, or None if it does not fit."""
    boxes = [""]
    for line in text.rstrip().splitlines(keepends=True):
        # Each keeps some room to type in, and starts at a line that Discord will not trim.
        boxes += [""] if len(boxes[-1]) + len(line) > BOX - 300 and line.strip() else []
        boxes[-1] += line
    if len(boxes) > BOXES or any(size(box) > BOX for box in boxes):
        return None
    entries = (
        TextInput(f"rules{at}", t("Continued") if at else t("The game's rules"), BOX, not at, long=True, default=box)
        for at, box in enumerate(boxes)
    )
    return Dialog(title, submit.id, tuple(entries))


def text_sent(fields: Mapping[str, str]) -> str:
    return "\n".join(fields[name] for name in sorted(fields) if name.startswith("rules"))


def first_changes(t: Translator, book: GameFile) -> str:
    """Return the comments that open the form of a book that the campaign has not changed."""
    advice = t("Write only what differs from the book, as below without the #. /game export shows every key.")
    return f"\n{NOTE}{advice}\n# [figures]\n# hp = {json.dumps(book.keys['figures.hp'])}\n"


def as_typed(value: object) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, bool | list) else str(value)


def _result_name(t: Translator, game: GamePresenter, name: object) -> str:
    return spelt(t, game, f"results.{name}").partition(".")[2]


def rule_label(t: Translator, game: GamePresenter, key: str, keys: Mapping[str, object]) -> str:
    row_name = keys.get(f"{key.rpartition('.')[0]}.name")
    row_name = row_name and _result_name(t, game, row_name)
    value = "" if key.endswith(".name") else spelt(t, game, as_typed(keys[key]))
    return dotted(terms.rule_key(t, spelt(t, game, key)), row_name, value)


def question(t: Translator, title: str, found: Consequences, button: ConfirmGameButton) -> Post:
    def listed(names: Sequence[str]) -> str:
        return terms.short_list(t, [*map(bold, names)])

    text = lines(
        "⚠️ " + t("Change {name} all the same?", name=bold(title)),
        t(
            "It would bring down {names}. A sheet that is in no fight is left just alive.",
            names=listed(found.brought_down),
        )
        if found.brought_down
        else "",
        t("These wounded would be left with less: {names}.", names=terms.short_list(t, [*map(escape, found.weakened)]))
        if found.weakened
        else "",
        t(
            "It drops {names}, which sheets hold. Their numbers come back if you put it back.",
            names=listed(found.dropped),
        )
        if found.dropped
        else "",
        t("This gear names something that the game would no longer have: {names}.", names=listed(found.broken))
        if found.broken
        else "",
        t(
            "These keep a stat that is out of its new bounds, until you edit them: {names}.",
            names=listed(found.out_of_bounds),
        )
        if found.out_of_bounds
        else "",
    )
    return Post(text, row(Button(t("Change the game"), button.id, "danger")))


def _odds(t: Translator, trial: Trial) -> str:
    sheet, odds = trial
    if isinstance(odds, NoOdds):
        return ""
    if not isinstance(odds, Odds):
        return "⚠️ " + t.pair(t("A sheet with the default stats cannot attack another"), explain(t, odds))
    assert sheet
    weapon = sheet.usual_weapon
    armed = weapon and weapon.name and f"{terms.term(t, t.words.gear, weapon.name)} {escape(weapon.damage)}"
    attacks = max(round(sheet.max_hp / odds.damage), 1) if odds.damage else 0
    return lines(
        "🎲 " + dotted(bold(t("One default sheet against another")), t("{hp} HP", hp=sheet.max_hp), armed),
        dotted(
            t.pair(t("Hits"), f"**{t.percent(odds.hit)}**"),
            t.pair(t("Expected damage"), f"**{t.number(odds.damage, 1)}**"),
            attacks and t.n("about {n} attack to bring it down", "about {n} attacks to bring it down", attacks),
        ),
        small(estimated(t, odds.samples)) if odds.samples else "",
    )


def _differences(t: Translator, file: GameFile, book: GameFile) -> account.Section:
    """Return the book's own keys that the campaign has changed. The usual ones are told in words."""
    keys = [key for key in file.keys if key in file.changed and key in file.own]
    told = [
        t(
            "{rule} (the book has {value})",
            rule=code(f"{terms.rule_key(t, key)} = {file.keys[key]}"),
            value=code(str(book.keys[key])),
        )
        if key in book.keys
        else code(f"{terms.rule_key(t, key)} = {file.keys[key]}")
        for key in keys
    ]
    return account.Section("sheet", t("Other changes to the book"), told)


def _in_the_language(t: Translator, game: GamePresenter, file: GameFile, section: account.Section) -> account.Section:
    """Return the section with a book's formulas and results in the reader's words."""
    results = {bold(each.name): bold(_result_name(t, game, each.name)) for each in file.attack.results}

    def line(text: str) -> str:
        head, comma, rest = _CODE.sub(lambda found: f"`{spelt(t, game, found[1])}`", text).partition(",")
        return results.get(head, head) + comma + rest

    return section._replace(lines=[*map(line, section.lines)])


def what_it_does(
    t: Translator, game: GamePresenter, file: GameFile, trial: Trial, doubts: Sequence[str], only: Collection[str]
) -> list[str]:
    """Return a game in words, as blocks. Of a book, only the subjects that the campaign has changed."""
    sections = account.sections(t, file)
    if not file.based_on:
        sections = [each for each in sections if {*only} & {*account.KEYS[each.subject]}] or sections
    if file.based_on and game.rules.schema:
        sections = [each for each in sections if file.differs(*account.KEYS[each.subject])]
        sections.append(_differences(t, file, game.rules.schema.book))
    sections = [_in_the_language(t, game, file, each) for each in sections]
    blocks = [
        line
        for s in sections
        if s.lines
        for line in (f"{bold(s.title)}\n- {s.lines[0]}", *(f"- {each}" for each in s.lines[1:]))
    ]
    by_the_book = [] if blocks else [t("It is played by the book.")]
    return [*by_the_book, *blocks, *(f"💡 {doubt}" for doubt in doubts), _odds(t, trial)]


def answer(t: Translator, game: GamePresenter, campaign: int, blocks: list[str], *, playable: bool) -> Post:
    """Return the answer to a change. `playable` offers to open a fight of the game here."""
    *body, odds = blocks
    kept = pages([clip(block, 900) for block in body])
    more = small(t("`/rules` has the rest.")) if len(kept) > MOST_PAGES else ""
    scene = game.sample_scene(t) if playable else None
    play = (
        None
        if scene is None
        else Button("🎬 " + t("Try it on sample NPCs"), ReadySceneButton(game=game_key(scene)).id, "primary")
    )
    edit = Button(t("Edit the rules"), EditGameButton(campaign=campaign, game=checksum(game.rules.id)).id)
    return Post(lines(kept[:MOST_PAGES], more, odds), row(play, edit), title=escape(game.title))
