"""No prose is lost: each post is published, handed back to its author, still waiting, or undone."""

from bot.features.catchup.messages import ReadOnButton
from tests.simulation import markers
from tests.simulation.script import Move

PAGES = 30
READ_ON = ReadOnButton(skip=False).id


def pending(stored):
    """The posts that wait in an open fight, with their units."""
    found = {}
    for unit in stored.units.values():
        declared = [declaration.action for declaration in getattr(unit, "declared", {}).values()]
        found |= dict.fromkeys(markers.PROSE.findall(repr((unit.queued, unit.standing, declared))), unit)
    return found


async def _caught_up(table, who):
    """All the pages of their `/catchup`."""
    beat, text = await table.probe(Move(who, "type", "/catchup")), ""
    for _ in range(PAGES):
        text += "\n".join(beat.read_by(who))
        turns = [(m, c) for m in beat.answers for c in m.controls if c.custom_id == READ_ON]
        if not turns:
            break
        beat = await table.probe(Move(who, "click"), on=turns[-1])
    return text


async def no_prose_is_lost(table, beat):
    authors, published = table.notes.setdefault("authors", {}), table.notes.setdefault("published", set())
    typed = set(markers.PROSE.findall(str(beat.move)))
    for post in typed:
        authors.setdefault(post, beat.move.who)
    public = {post for m in beat.messages if m.reader is None for post in markers.PROSE.findall(m.text)}
    published.update(public - {*pending(beat.after)})  # one that still waits has leaked, and is not yet told
    if beat.custom_id.startswith("rk:edit-post") and not beat.refused:
        assert all(post in repr(beat.after.steps) for post in typed), "an edit is not in the record"
        return
    if beat.undone:
        return
    caught_up = {}  # a second `/catchup` would have nothing new
    for post in sorted({*typed, *pending(beat.before)} - {*pending(beat.after), *published}):
        author = authors[post]
        if not any(post in text for text in beat.read_by(author)):
            assert any(post in repr(event) for event in beat.events), f"{author}'s post {post} is lost"
            caught_up[author] = caught_up.get(author) or await _caught_up(table, author)
            assert post in caught_up[author], f"{author}'s post {post} is not in their /catchup"
