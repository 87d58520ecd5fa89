"""Advises a visitor on what to do next, from where the fight stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.core.messages import buttons
from bot.demo.scenes import SCENES
from bot.demo.stage import BOB, GM, FightStatus
from bot.demo.table import Table
from bot.features.waiting.buttons import DeskApproveButton
from bot.text.markup import bold
from rules.cybersuit.sheet import Mecha
from rules.encounter import Unit
from rules.turns.declared.unit import Declarer


@dataclass(frozen=True)
class PageButton:
    """A button that belongs to the page, and not to a message of the bot's."""

    label: str
    do: str
    value: str = ""


@dataclass(frozen=True)
class Advice:
    text: str
    verbs: tuple[str, ...] = ()  # or ids, whole or up to a colon, of the buttons to point at: the first on the page
    offers: tuple[PageButton, ...] = ()


def whose_seat(table: Table, living: Sequence[str], *, gm: bool) -> str:
    t, hero = table.stage.t, table.scene.heroes.get(table.visitor or GM)
    if gm:
        return t("You are the GM")
    if not living:
        return t("You are {player}, with no living character", player=table.visitor)
    return t("You are {player}, who plays {unit}", player=table.visitor, unit=hero if hero in living else living[0])


def preparing(table: Table) -> Advice:
    t = table.stage.t
    text = t("The GM is preparing a fight in private: `/init add` brings in NPCs, and `/init open` shows it to all.")
    seat, opening = PageButton(t("Take the GM's seat"), "seat", GM), PageButton("/init open", "type", "/init open")
    return Advice(text, offers=(opening if table.visitor == GM else seat,))


def advise(table: Table, now: FightStatus | None) -> Advice:
    t, seat = table.stage.t, table.visitor or GM
    again = PageButton(t("Play again"), "scene", table.scene.channel)
    if now is None:
        return Advice(t("There is no fight here now. The GM can open one with `/init start`."), offers=(again,))
    if now.state.phase == "ended":
        text = t("That was a whole fight. The bot has kept it as a book, with its portraits and dice.")
        more = t("You can also carry on here with a fight of your own: type `/help`.")
        offers = PageButton(t("Download the story"), "story"), _next_scene(table) or again
        return Advice(f"{text} {more}", offers=offers)
    if now.state.phase == "lobby":
        text = t("A fight is gathering. Join from each player's seat, then begin from the GM's.")
        return Advice(text, (buttons.BeginButton.VERB if seat == GM else buttons.JoinButton.VERB,), (again,))
    if now.decisions or now.decided:
        return _ruling_advice(table, now)
    if unit := table.stage.due(seat, now):
        return _turn_advice(table, now, unit)
    return _waiting_advice(table, now)


def _next_scene(table: Table) -> PageButton | None:
    following = dict(pairwise(SCENES)).get(table.scene.channel)
    return PageButton(table.stage.t("Next fight"), "scene", following) if following else None


def _ruling_advice(table: Table, now: FightStatus) -> Advice:
    t, seated = table.stage.t, table.visitor == GM
    offers = () if seated else (PageButton(t("Take the GM's seat"), "seat", GM),)
    if not now.decisions:
        text = t("Only one side still stands. The GM ends the fight, and the bot sums it up.")
        if seated and now.alone:  # the bot offers its button only where a side has fallen
            return Advice(text, offers=(PageButton("/init end", "type", "/init end"),))
        return Advice(text, (buttons.EndButton.VERB,) if seated else (), offers)
    request = now.decisions[0]
    if request.kind != "death":
        text = t("A player's request waits for the GM, who approves or refuses it.")
    elif seated:
        text = t(
            "You decide the fate of {unit}: **Approve** the death, or **Refuse** it.", unit=bold(request.unit.name)
        )
    else:
        text = t("{unit} is about to die, but nobody dies until the GM says so.", unit=bold(request.unit.name))
    on_desk = DeskApproveButton(fight=now.fight, request=request.id, effect=0).id.removesuffix("0")
    approving = (buttons.ApproveButton(fight=now.fight, request=request.id).id, on_desk)
    return Advice(text, (*approving, buttons.DeskButton.VERB) if seated else (), offers)


def _turn_advice(table: Table, now: FightStatus, unit: Unit) -> Advice:
    t, tips = table.stage.t, table.scene.tips if now.fight == table.fight else ()
    if isinstance(unit, Mecha) and not unit.standards:
        return Advice(t("Your action is spent. **Move** if you like, or **End turn**."), (buttons.EndTurnButton.VERB,))
    call = (
        t("Your turn: press **Declare**.")
        if isinstance(unit, Declarer) and not now.state.order
        else t("Your turn: press **Attack**.")
    )
    tip = t(tips[min(now.state.round, len(tips)) - 1]) if tips else ""
    return Advice(f"{call} {tip}".strip(), (buttons.ActButton.VERB,))


def _waiting_advice(table: Table, now: FightStatus) -> Advice:
    t, stage = table.stage.t, table.stage
    due = [player for player in table.scene.heroes if stage.due(player, now)]
    if due == [BOB] and table.late(now):
        text = (
            t("The bot has reminded Bob. One more day, and the deadline plays his standing orders.")
            if table.days[now.state.round]
            else t("Bob has not posted this round. At most tables, the fight would stall here.")
        )
        return Advice(text, offers=(PageButton(t("Let a day pass"), "day"),))
    play_on = PageButton(t("Let the others play"), "play")
    take_seat = PageButton(t("Take {player}'s seat", player=due[0]), "seat", due[0]) if due else None
    if table.visitor != GM:
        offers = (play_on, take_seat) if take_seat else (play_on,)
        return Advice(t("You have nothing to play just now, and the fight goes on."), offers=offers)
    if take_seat:
        text = t("The players are due, so the GM is free: try `/narrate`, `/forecast` or `/undo`.")
        return Advice(text, offers=(take_seat, play_on))
    verb = buttons.RunNpcsButton.VERB if now.waiting else buttons.NextRoundButton.VERB
    return Advice(t("The fight waits for you, the GM."), (verb,))
