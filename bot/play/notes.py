"""Reading and changing the notes on sheets.

They are stored beside a sheet, so no state, request or copy holds them, and a sheet has none until they are
`attached`. A change is a step in the camp even during a fight, so undoing a move never reaches it.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.core.fight import load_camp
from bot.core.refusals import NotYourSheet
from bot.core.work import UnitOfWork
from bot.narration.events import Noted
from bot.play import steps
from bot.storage import sheet_notes
from bot.storage.records import Campaign, NotesChange, Record
from bot.text.markup import bold
from bot.text.post import File, Post
from bot.text.refusals import with_returned_prose
from bot.text.translator import Translator
from rules import limits
from rules.names import fold
from rules.notes import Note, Notes, named
from rules.roster import new_unit
from rules.sheet import Sheet


async def attached(work: UnitOfWork, campaign: Campaign, sheets: Mapping[int, Sheet]) -> dict[int, Sheet]:
    """Return the sheets, by number, each with those of its notes that the caller may read."""
    stored, gm = await sheet_notes.load(work.db, campaign.id, sheets), work.caller.runs(campaign)
    whole = {number: replace(sheet, notes=stored.get(number, ())) for number, sheet in sheets.items()}
    return {number: replace(sheet, notes=sheet.notes_for(work.actor, gm)) for number, sheet in whole.items()}


def signed(sheet: Sheet, old: Notes, actor: int | None) -> Notes:
    """Return the sheet's notes with their authors. What its owner wrote is still theirs once a GM has amended it."""
    gone = tuple(note for note in old if note not in sheet.notes)

    def author(note: Note) -> int | None:
        was = named(old, note.name) or (gone[0] if len(gone) == 1 else None)
        return was.author if was and (was.text == note.text or was.author == sheet.owner) else actor

    return tuple(replace(note, author=author(note)) for note in sheet.notes)


async def store(work: UnitOfWork, campaign: Campaign, sheets: Mapping[int, Sheet]) -> dict[int, list[Note]]:
    """Store these sheets' `notes` in place of all that they had. Return, for each that changed, the words it lost."""
    stored = await sheet_notes.load(work.db, campaign.id, sheets)
    lost, by_game = dict[int, list[Note]](), defaultdict[str, list[NotesChange]](list)
    for number, sheet in sheets.items():
        if sheet.owner != work.actor and not work.caller.runs(campaign):
            raise NotYourSheet(name=sheet.name)
        if set(old := stored.get(number, ())) != set(sheet.notes):
            removed = tuple(note for note in old if note not in sheet.notes)
            added = tuple(note.checksum for note in sheet.notes if note not in old)
            by_game[work.games.system_of(sheet)].append(NotesChange(number, removed, added))
            lost[number] = missing(old, sheet.notes)
    await sheet_notes.save(work.db, campaign.id, {n: signed(sheets[n], stored.get(n, ()), work.actor) for n in lost})
    for system, changes in by_game.items():
        camp = await load_camp(work, campaign, system)
        units = (new_unit(camp.game, change.sheet, sheets[change.sheet]) for change in changes)
        events = (Noted().about(replace(unit, hidden=unit.npc).who) for unit in units)
        await steps.store_events(camp, *events, was=Record(notes=tuple(changes)), answer=False)
    return lost


def reverted(now: Notes, change: NotesChange) -> Notes | None:
    """Return the notes without that change, or None if a later one is in the way. What was erased stays so."""
    back = {fold(note.name): note for note in change.removed if note.name and note.text}
    kept = [back.pop(fold(note.name), None) if note.checksum in change.added else note for note in now]
    notes = (*filter(None, kept), *back.values())
    return notes if len({fold(note.name) for note in notes}) == len(notes) <= limits.SHEET_NOTES else None


def missing(before: Notes, after: Notes) -> list[Note]:
    """Return the notes whose words are no longer there."""
    return [note for note in before if not any(note.text in other.text for other in after)]


def handed_back(t: Translator, notes: Sequence[Note]) -> list[Post]:
    """Return the private message, if one is needed, from which lost notes can be copied."""
    if len(notes) > 1:
        file = File("notes.txt", "\n\n".join(f"# {note.name}\n{note.text}" for note in notes).encode())
        return [Post("✉️ " + t("These notes are no longer on the sheet, so here they are again."), files=(file,))]
    return [
        with_returned_prose(Post("✉️ " + t("{name} no longer says this:", name=bold(note.name))), note.text)
        for note in notes
    ]
