"""Changing a campaign's games, each change as one step."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import count

from bot.core.computing import computed, time_limit
from bot.core.fight import FightContext, load_camp, load_fight
from bot.core.lookup import game_meant
from bot.core.messages.presenter import GamePresenter
from bot.core.refusals import GmOnly, NoChange, Stale, UnknownName
from bot.core.suggestions import Choices, Filled
from bot.core.work import ReadOnlyWork, UnitOfWork
from bot.features.campaigns import service as campaigns
from bot.features.game_files import consequences, documents, editions, messages, refusals, trial
from bot.features.game_files.consequences import Consequences
from bot.features.game_files.editions import Edition
from bot.features.game_files.messages import ConfirmGameButton, EditGameButton, GameForm, checksum
from bot.features.game_files.templates import TEMPLATES
from bot.features.game_files.translations import spelt
from bot.narration.events import GameChanged, SettingChanged
from bot.play import drafts, steps
from bot.storage import campaigns as campaign_rows
from bot.storage import fights, game_files
from bot.storage.codec import Codec
from bot.storage.records import Campaign, Record
from bot.text.markup import bold, clip, dotted
from bot.text.post import Dialog, File, Post
from bot.text.translator import Translator
from rules import limits
from rules.game_file import GameFile
from rules.game_file.schema import same_value
from rules.names import fold, identifier, valid_name
from rules.refusal import Refusal

ODDS_SECONDS = 1.0


@dataclass(frozen=True)
class Pending:
    """A change that a GM has been asked about."""

    campaign: int
    system: str
    text: str
    before: int  # the checksum of the text that it changes
    asked: Consequences


PENDING: Codec[Pending] = Codec("game change", Pending)


async def campaign_here(work: UnitOfWork) -> Campaign | None:
    if fight := await fights.running(work.db, work.caller.channel):
        return fight.campaign
    covering = await campaign_rows.covering(work.db, work.caller.scope)
    return covering[0] if covering else None


async def admit(work: UnitOfWork) -> Campaign | None:
    """Return this channel's campaign, or refuse a caller who is not its GM. With none, anyone may become one."""
    if (campaign := await campaign_here(work)) and not work.caller.runs(campaign):
        raise GmOnly()
    return campaign


def _file(game: GamePresenter) -> GameFile:
    if game.rules.game_file is None:
        raise refusals.NotFromAFile(name=game.title)
    return game.rules.game_file


def _settings(campaign: Campaign | None) -> Mapping[str, str]:
    return campaign.options.settings if campaign else {}


async def _text(work: UnitOfWork, campaign: Campaign | None, game: GamePresenter) -> str:
    return await computed(editions.text_of, work.games, _file(game), _settings(campaign))


def _own(campaign: Campaign) -> dict[str, GameFile]:
    return {system: file for system, file in campaign.games.items() if not file.based_on}


async def _system_for(work: UnitOfWork, campaign: Campaign, file: GameFile, edited: str | None) -> str:
    """Return the id of the game that the file replaces: the one edited, else that of its name, else a new one."""
    own = _own(campaign)
    namesake = next((system for system, each in own.items() if fold(each.name) == fold(file.name)), None)
    if edited and file.based_on != campaign.games[edited].based_on:
        raise refusals.OtherGame(name=campaign.games[edited].name)
    if file.based_on:
        return file.based_on
    if edited is not None and namesake not in (None, edited):
        raise refusals.GameNameTaken(name=file.name)
    if not (edited or namesake) and len(own) >= limits.GAMES:
        raise refusals.TooManyGames(limit=limits.GAMES)
    assert work.games.own
    # An undo can bring back the sheets of a game that it removed, and they must not pass for this one's.
    used = {*own, *(camp.state.system for camp in await fights.camps(work.db, campaign.id))}
    return edited or namesake or next(each for n in count(1) if (each := f"{work.games.own.rules.id}:{n}") not in used)


async def change(
    work: UnitOfWork, text: str, edited: str | None = None, agreed: Consequences | None = None
) -> Post | None:
    """Play a game by this text from now on, or ask first. `edited` is its id, or empty for a game that must be new."""
    campaign = await admit(work)
    edition = await computed(editions.read, work.games, text)
    campaign = campaign or await campaigns.create_here(work, None)
    system, settings = await _system_for(work, campaign, edition.stored, edited), campaign.options.settings
    before = campaign.games.get(system)
    was = {name: work.games.settings[name].of(settings) for name in edition.settings}
    # An export of a book comes back in another order, and is no change for that.
    alike = before and before.based_on and edited is None and not _changed_rules(before, edition.stored)
    if before and (alike or before.digest == edition.stored.digest) and was == edition.settings:
        raise NoChange()
    found = await consequences.of_change(work, campaign, system, edition.stored) if before else Consequences()
    if found and found != agreed:
        game = work.games.of_campaign(campaign, system)
        pending = Pending(campaign.id, system, text, checksum(await _text(work, campaign, game)), found)
        button = ConfirmGameButton(draft=await drafts.save(work, PENDING, pending))
        return messages.question(work.t, game.title, found, button)
    await _store(
        work, campaign, system, edition, {name: old for name, old in was.items() if old != edition.settings[name]}
    )
    changed = {rule["rule"].partition(".")[0] for rule in _changed_rules(before, edition.stored)} if before else set()
    work.panel = partial(_answer, system=system, only=changed if len(changed) == 1 else ())
    return None


def _changed_rules(before: GameFile, after: GameFile) -> list[dict[str, str]]:
    """Return the keys that differ, with its value if there is one alone. A row of a list goes by its name."""
    every = {**before.keys, **after.keys}
    keys = [key for key in every if not same_value(before.keys.get(key), after.keys.get(key))]

    def named(key: str, *, whole_row: bool) -> str:
        heading, place, field = (*key.split(".", 2), "", "")[:3]
        if heading not in documents.LISTS or not (name := every.get(f"{heading}.{place}.name")):
            return clip(f"{heading}.{place}" if whole_row and heading in ("stats", "counters") else key, limits.NOTE)
        return f"{heading}.{name}" if whole_row else f"{heading}.{name}.{field}"

    if len(keys) == 1:
        value = clip(messages.as_typed(after.keys[keys[0]]), limits.NOTE) if keys[0] in after.keys else "–"
        return [{"rule": named(keys[0], whole_row=False), "value": value}]
    return [{"rule": rule} for rule in dict.fromkeys(named(key, whole_row=True) for key in keys)][: limits.RESULTS]


async def _store(work: UnitOfWork, campaign: Campaign, system: str, edition: Edition, was: dict[str, str]) -> None:
    options, file, before = campaign.options, edition.stored, campaign.games.get(system)
    await game_files.add(work.db, campaign.id, file)
    digests = {each: digest for each, digest in (options.games | {system: file.digest}).items() if digest}
    settings = options.settings | {name: edition.settings[name] for name in was}
    fight = await fights.running(work.db, work.caller.channel)
    # A new game, or the first to be touched, becomes the one that `/init start` and `/game` mean.
    last = system if not fight and (before is None or not await fights.any_in(work.db, campaign.id)) else options.system
    after = await campaigns.amend(work, campaign, games=digests, settings=settings, system=last)
    after = await campaign_rows.with_games(work.db, after)
    events = [SettingChanged(setting=name, value=settings[name]).about() for name in was]
    if before is None or before.digest != file.digest:
        t, game = work.games.translator_for(campaign), work.games.under(system, file)
        changes = _changed_rules(before, file) if before else []
        rules = [{part: spelt(t, game, text) for part, text in change.items()} for change in changes]
        events.append(GameChanged(system=file.based_on or file.name, added=before is None, rules=rules).about())
    # Not in the camp of a game that is new, since an undo would leave that with none.
    here = await (load_fight(work, fight.id) if fight else load_camp(work, after, options.system))
    record = Record(settings=was, games={system: (before.digest if before else "", file.digest)})
    await steps.store_events(here, *events, was=record, answer=False)
    for other in await fights.open_in(work.db, campaign.id):
        if other.state.system == system and not other.is_camp:
            work.refresh_tracker(other)
            if any(u.status in ("active", "disabled") and u.status != u.sheet.status for u in other.state.units):
                await steps.store_events(FightContext(work, other), answer=False)


def describe(
    t: Translator,
    game: GamePresenter,
    file: GameFile,
    settings: Mapping[str, str],
    conditions: list[str],
    only: Collection[str] = (),
) -> list[str]:
    """Return what a game does, or `only` some of its headings, with its odds, which take a second at most."""
    tried = trial.duel(t, game, settings, time_limit(ODDS_SECONDS))
    return messages.what_it_does(
        t, game, file, tried, [*trial.doubts(t, file, [*conditions, *t.words.conditions])], only
    )


async def _answer(work: ReadOnlyWork, system: str, only: Collection[str]) -> Post:
    campaign = await work.campaign()
    game, settings = work.games.of_campaign(campaign, system), campaign.options.settings
    file = await computed(editions.as_shown, work.games, _file(game), settings)
    conditions = [each.name for each in campaign.options.conditions]
    blocks = await computed(describe, work.t, game, file, settings, conditions, only)
    playable = not file.based_on and await work.fight_here() is None
    return messages.answer(work.t, game, campaign.id, blocks, playable=playable)


async def confirm(work: UnitOfWork, button: ConfirmGameButton) -> Post | None:
    campaign, pending = await work.campaign_as_gm(), await drafts.pop(work, PENDING, button.draft)
    if campaign.id != pending.campaign or pending.system not in campaign.games:
        raise Stale()
    game = work.games.of_campaign(campaign, pending.system)
    if checksum(await _text(work, campaign, game)) != pending.before:
        raise refusals.HandedBack(cause=refusals.ChangedMeanwhile(name=game.title), text=pending.text)
    return await change(work, pending.text, pending.system, pending.asked)


async def set_rule(work: UnitOfWork, rule: str, value: str, typed_game: str | None) -> Post | None:
    campaign = await admit(work)
    game = await game_meant(work, campaign, typed_game)
    text = await computed(editions.with_rule, work.games, _file(game), _settings(campaign), rule, value)
    try:
        return await change(work, text, game.rules.id)
    except refusals.BadGame as bad:
        raise refusals.BadRule(found=bad.found) from None


def _from_template(work: UnitOfWork, campaign: Campaign | None, template: int, name: str = "") -> str:
    """Return a template in the caller's language, under that name or else its own, numbered if that is taken."""
    text = TEMPLATES[template].text(work.caller.language)
    base = name or documents.name_of(text)
    taken = {fold(file.name) for file in campaign.games.values()} if campaign else set()
    free = next(each for n in count(1) if fold(each := base if n == 1 else f"{base} {n}") not in taken)
    return documents.renamed(text, free)


async def start_from(work: UnitOfWork, template: int) -> Post | None:
    if not 0 <= template < len(TEMPLATES):
        raise Stale()
    return await change(work, _from_template(work, await admit(work), template), "")


async def edit(work: UnitOfWork, typed: str | EditGameButton | None) -> Dialog:
    """Return a game's text in a form. A name that no game has starts one, from the first template."""
    campaign = await admit(work)
    number = campaign.id if campaign else 0
    try:
        game = (
            _game_of(work, campaign, typed)
            if isinstance(typed, EditGameButton)
            else await game_meant(work, campaign, typed)
        )
        title, text = game.title, await _text(work, campaign, game)
        submit = GameForm(campaign=number, game=checksum(game.rules.id), edition=checksum(text))
        if _file(game).based_on and not _file(game).text:
            text += messages.first_changes(work.t, _file(game))
    except UnknownName:
        title = valid_name(str(typed))
        text, submit = _from_template(work, campaign, 0, title), GameForm(campaign=number, game=0, edition=0)
    if (dialog := messages.form(work.t, title, submit, text)) is None:
        raise refusals.TooLongForAForm(name=title)
    return dialog


def _game_of(work: UnitOfWork, campaign: Campaign | None, button: EditGameButton | GameForm) -> GamePresenter:
    named = [game for game in work.games.all_of(campaign) if checksum(game.rules.id) == button.game]
    if not named or button.campaign not in (0, campaign and campaign.id):
        raise Stale()
    return named[0]


async def edited(work: UnitOfWork, form: GameForm) -> Post | None:
    text = messages.text_sent(work.caller.fields)
    try:
        campaign = await admit(work)
        game = _game_of(work, campaign, form) if form.game else None
        if game and checksum(await _text(work, campaign, game)) != form.edition:
            raise refusals.ChangedMeanwhile(name=game.title)
        asked = await change(work, text, game.rules.id if game else "")
        return asked and refusals.with_the_text(work.t, asked, text)
    except NoChange:
        raise
    except Refusal as refusal:
        raise refusals.HandedBack(cause=refusal, text=text) from None


async def export(work: UnitOfWork, typed: str | None) -> Post:
    campaign, t = await campaign_here(work), work.t
    game = await game_meant(work, campaign, typed)
    file, text = _file(game), await _text(work, campaign, game)
    if file.based_on:
        notes = {key: t(note) for key, note in {**messages.NOTES, **game.key_notes}.items()}
        text = await computed(documents.whole, text, editions.schema_of(work.games, file), notes)
    advice = t(
        "The whole file of {name}. A GM can change it, and send it back with `/game import`.", name=bold(game.title)
    )
    name = "".join(c for c in identifier(game.title) if c.isascii() and (c.isalnum() or c == "_")).strip("_") or "game"
    return Post(f"📜 {advice}", files=(File(f"{name}.toml", text.encode()),))


async def suggest_rules(work: UnitOfWork, filled: Filled) -> Choices:
    """Suggest each key with its value now. A row of a list also shows its name."""
    campaign = await campaign_here(work)
    file = _file(game := await game_meant(work, campaign, filled.get("game")))
    keys = (await computed(editions.as_shown, work.games, file, _settings(campaign))).keys
    hidden = ("based_on", "name") if file.based_on else ()
    return [(key, messages.rule_label(work.t, game, key, keys)) for key in keys if key not in hidden]


async def suggest_values(work: UnitOfWork, filled: Filled) -> Choices:
    """Suggest the key's value now, to type on from, and for a book the dash that puts its own back."""
    campaign = await campaign_here(work)
    file = _file(game := await game_meant(work, campaign, filled.get("game")))
    file, key = (
        await computed(editions.as_shown, work.games, file, _settings(campaign)),
        filled.get("rule", "").split(" ")[0],
    )
    now = (
        [(value, spelt(work.t, game, value))]
        if key in file.keys and (value := messages.as_typed(file.keys[key]))
        else []
    )
    back = [("-", dotted("-", work.t("the book's value")))] if file.based_on and key in file.changed else []
    return [*now, *back]
