"""Taking one person out of one campaign. Old revisions follow, since they only refer to the rows that change.

The campaign plays on. Each stage finds what is left to do in the database, so after a kill all can run again.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pydantic_core import from_json

from bot.core import pacing
from bot.core.transactions import Transactions
from bot.core.work import Caller, UnitOfWork
from bot.features.campaigns import service as campaigns
from bot.features.privacy.renaming import ANON, Renaming
from bot.narration import notices
from bot.play.summaries import JobProgress
from bot.storage import campaigns as campaign_rows
from bot.storage import fights, notes, people, pictures, scenes, sheet_notes, sheets, steps, texts, turn_notices
from bot.storage.codec import Codecs
from bot.storage.erasure_jobs import ErasureJob
from bot.storage.records import Campaign, Fight, SheetRow, Text, Wait
from bot.storage.text_fields import FieldFinder, without_labels
from bot.storage.workers import chunks
from rules.dice.game_notation import with_names
from rules.roster.scenes import Scene


async def erase(
    transactions: Transactions,
    job: ErasureJob,
    campaign_id: int,
    progress: JobProgress,
    announce: Callable[[UnitOfWork], None],
) -> None:
    """Erase the job's person from a campaign: prose, id and names, then signatures. `announce` sends any messages."""
    caller = Caller(guild=job.guild, user=job.user, scope=(job.channel,))
    async with transactions.snapshot(caller) as reading:
        played = await people.fights_played(reading.db, campaign_id, job.user)
        taken = await steps.ids_in(reading.db, played, by=job.user)
    progress.total += len(taken)
    more = True
    while more:
        async with transactions.write(caller) as work:
            more = await people.erase_some_prose(work.db, campaign_id, job.user)
    async with transactions.write(caller) as work:
        await _erase_from_play(work, job, campaign_id, played)
    announce(work)
    for some in chunks(taken, steps.BATCH):
        async with transactions.write(caller) as work:
            await people.unsign_steps(work.db, some)
        progress.done += len(some)


async def _erase_from_play(work: UnitOfWork, job: ErasureJob, campaign_id: int, played: Sequence[int]) -> None:
    db, user = work.db, job.user
    if (campaign := await campaign_rows.by_id(db, job.guild, campaign_id)) is None:
        return
    involved = {*played, *await people.fights_naming(db, campaign_id, user)}
    options, before = campaign.options, await fights.open_in(db, campaign_id)
    gms = tuple(gm for gm in options.gms if gm != user)
    for channel, own in options.channels.items():
        options = options.with_own(channel, playing_gms=tuple(gm for gm in own.playing_gms if gm != user))
    holders, away = (
        tuple(gm for gm in options.role_gms if gm != user),
        {u: at for u, at in options.away.items() if u != user},
    )
    await campaigns.amend(work, campaign, gms=gms, role_gms=holders, away=away, channels=options.channels)
    owned = await _release_sheets(work, job, campaign)
    if theirs := await pictures.of_person(db, campaign_id, user, owned):
        await pictures.erase(db, campaign_id, theirs)
        work.erased_pictures = True
    if str(user) in (await notes.read(db, key := notes.export_key(campaign_id)) or ""):
        await notes.drop(db, key)  # it says who asked for the export
    await _erase_from_scenes(work, campaign, user, owned)
    await sheet_notes.erase(db, campaign_id, user)
    await people.erase_texts(db, campaign_id, user)
    await people.release_fights(db, campaign_id, user, next(iter(gms), None))
    await people.drop_unsent(db, campaign.guild, user, involved)
    await turn_notices.drop_texts(db, involved)
    for old, fight in zip(before, await fights.open_in(db, campaign_id), strict=True):
        if fight.id in involved or (old.state, old.gm) != (fight.state, fight.gm):
            await _reschedule(work, old, fight)


async def _release_sheets(work: UnitOfWork, job: ErasureJob, campaign: Campaign) -> set[int]:
    """Give the person's sheets to the GMs, under names that are not theirs. Return all that were ever theirs."""
    db, campaign_id, listed = work.db, campaign.id, await sheets.listing(work.db, campaign.id)
    renaming = Renaming(
        [*job.names, str(job.user)],
        [_with_its_names(campaign, label) for label in await people.labels_of(db, campaign_id, job.user)],
        {sheet.number: sheet.name for sheet in listed if sheet.owner is None},
        [*(sheet.name for sheet in listed), *await people.names_starting(db, campaign_id, ANON)],
    )
    await people.rename(db, campaign_id, renaming.renamed, renaming.new_name)
    # The dead record who struck them, and who approved.
    numbers = {sheet.number for sheet in listed if sheet.dead or sheet.owner == job.user} | renaming.renamed
    numbers |= await sheets.naming(db, campaign_id, job.user)
    found = await sheets.load(db, campaign, numbers)
    after = [_without_person(db.codecs, filed, job.user, renaming) for filed in found.values()]
    await sheets.save(db, campaign_id, [filed for filed in after if filed != found[filed.number]])
    return renaming.sheets


def _with_its_names(campaign: Campaign, label: Text) -> Text:
    """Return the label with a stat left in its residue. Only the game can tell `d8 - weight` from dice and a reason."""
    formula = with_names(str(label.value)) if label.residue else None
    if formula and any(name.dotted in file.sheet_names for name in formula.names for file in campaign.games.values()):
        return label._replace(residue=without_labels(str(label.value)))
    return label


def _without_person(codecs: Codecs, filed: SheetRow, user: int, renaming: Renaming) -> SheetRow:
    sheet_codec = codecs.sheet(filed.sheet.KIND)
    stored = from_json(sheet_codec.dumps(filed.sheet))
    for field in FieldFinder({}, file=filed.sheet.game_file).in_sheet(filed.number, stored[1]):
        if field.sheet is not None:
            field.node[field.key] = renaming.new_name(field.kind, field.sheet, field.value)
    sheet = sheet_codec.loads(texts.dumps(texts.unsign(stored, user)))
    return replace(filed, sheet=sheet.under(filed.sheet.file) if filed.sheet.game_file else sheet)


def _without_prose(codecs: Codecs, scene: Scene) -> Scene:
    stored = from_json(codecs.scene(scene.system).dumps(scene))
    for field in FieldFinder(stored[1]).find(stored[1]["cast"], ("cast",), None):
        if field.kind in ("post", "prose"):
            field.node[field.key] = field.residue
    return codecs.load_scene(texts.dumps(stored))


async def _erase_from_scenes(work: UnitOfWork, campaign: Campaign, user: int, owned: set[int]) -> None:
    """Erase the lines and places that the person gave a scene's NPCs, and the old names of their sheets."""
    names = {sheet.number: sheet.name for sheet in await sheets.listing(work.db, campaign.id)}
    for old in await scenes.load(work.db, campaign.id):
        cast = tuple(replace(r, name=names.get(r.sheet, "?")) if r.sheet in owned else r for r in old.cast)
        scene = replace(old, cast=cast)
        if old.author == user:
            scene = _without_prose(work.db.codecs, replace(scene, author=None))
        if scene != old:
            await scenes.save(work.db, campaign.id, scene)


async def _reschedule(work: UnitOfWork, before: Fight, fight: Fight) -> None:
    """Reschedule a fight and update its messages, since what waited on the person now waits on the GM."""
    shown = pacing.fight_view(work.games, fight)
    after = pacing.scheduled(fight, shown, Wait(work.now, work.caller.channel))
    await fights.save(work.db, fight, after)
    work.wake_at(after.due_at)
    if fight.channel and fight.state.phase == "running" and pacing.fight_view(work.games, before).stage != shown.stage:
        t = work.games.translator_for(fight.campaign)
        work.say(fight.channel, notices.turn_notice(t, pacing.fight_view(work.games, after)), fight.id)
    work.refresh_tracker(after)
