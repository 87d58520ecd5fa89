"""The channel stays quiet, and a post's menu changes its words alone."""

from dataclasses import replace

from bot.core.messages.buttons import BeginButton, JoinButton, MomentButton, MoreButton
from tests.simulation import markers
from tests.simulation.script import TABLE

WORDING = ("say", "editor", "image")


async def only_the_latest_notice_has_turn_buttons(table, beat):
    def is_turn_button(control):
        button, _ = table.bot.clicks.routes.get(control.verb, (object, None))
        return issubclass(button, MomentButton | MoreButton | JoinButton | BeginButton)

    pinned = {message.id for message in table.channels[TABLE].pinned_messages()}
    held = {m.id for m, control in table.controls("ana") if m.reader is None and is_turn_button(control)} - pinned
    assert len(held) <= bool(beat.after.state), f"{len(held)} messages have turn buttons"


def _facts(stored):
    events = (event for step in stored.steps for event in step.record.events)
    return [replace(e, seen={key: fact for key, fact in e.seen.items() if key not in WORDING}) for e in events]


async def a_menu_changes_words_alone(table, beat):
    deleting = beat.move.verb == "menu" and beat.move.what.startswith("Delete")
    if beat.refused or not (deleting or beat.custom_id.startswith("rk:edit-post")):
        return
    assert _facts(beat.before) == _facts(beat.after), "a roll or an outcome changed"
    if deleting:
        post, stuck = table.notes["menu"], any(message.text.startswith("⚠️") for message in beat.answers)
        now = next((each for each in table.table.posts() if each.id == post.id), None)
        assert stuck or (now.embeds if now else []) == post.embeds, "the outcome left the channel"
        assert stuck or not (now and now.content), "the words are still in the channel"
        for words in markers.PROSE.findall(post.content):
            assert repr(beat.after.steps).count(words) <= repr(beat.before.steps).count(words) - (not stuck), (
                "the words are still stored"
            )
