"""A shared world: a dozen players and three GMs in many places, with duels, questions, gifts and absences."""

from contextlib import suppress
from dataclasses import replace

from tests.simulation import markers
from tests.simulation.moves import clicks
from tests.simulation.moves.scene import NotNow, Scene, typed
from tests.simulation.script import DEN, TABLE, Move
from tests.simulation.sitting import CROWD, GM, GMS

GAMES = {
    "ronde": ("person", {"weight": 60}, "45"),
    "cybersuit": ("suit", {"power": 8, "mobility": 4, "defense": 1}, "6d10"),
}
NPC = "Thug"


def character(who):
    return f"{who.title()}sson"


def open_fights(table):
    """Their states, by id, each with the name of its place."""
    places = {channel.id: where for where, channel in table.channels.items()}
    rows = {row["id"]: row for row in table.stored.rows["encounters"]}
    states = table.stored.states.items()
    return {id_: (s, places[rows[id_]["channel_id"]]) for id_, s in states if s.phase in ("lobby", "running")}


class World(Scene):
    def __init__(self, table):
        super().__init__(table)
        self.system = list(GAMES)[table.seed // 8 % 2]

    def player(self):
        return self.pick(CROWD[:6] if self.maybe() else CROWD)  # some post far more than others

    def gm(self):
        return self.pick(GMS)

    def where(self, who, *, free=False):
        taken = {where for _, where in open_fights(self.table).values()} if free else ()
        return self.pick(w for w in self.table.channels if self.table.reads(who, w) and w != DEN and w not in taken)

    def fight(self):
        return self.pick(open_fights(self.table).values())

    def buttons(self, who, *verbs):
        return [pair for pair in self.table.controls(who) if pair[1].verb in verbs]


def _opening(world):
    kind, stats, damage = GAMES[world.system]
    yield typed(GM, "campaign create", name="Frontier")
    yield typed(GM, "campaign gm", user=GMS[1])
    yield typed(GM, "campaign gm")  # with the role
    for where in ("docks", "tale", DEN):
        yield typed(GM, "campaign link", campaign="Frontier", where=where)
    # simcord puts a webhook's post in a thread's parent. The loopback's tests have those.
    for where in ("cantina", "tale", "whispers"):
        yield typed(GM, "campaign set", setting="voices", value="bot", here=True, where=where)
    yield typed(GM, "campaign set", setting="duels", value=world.pick(["consent", "consent", "open"]))
    yield typed(GM, f"sheet {kind}", name=NPC, **stats, npc=True)
    for who in CROWD:
        yield typed(who, f"sheet {kind}", name=character(who), **stats)
        yield typed(who, "sheet weapon", sheet=character(who), name=f"{who}'s gun", damage=damage)
    yield typed(GM, "counter", sheet=", ".join(map(character, CROWD)), name="Gold", set=100)


def challenge(world):
    who, foe = world.player(), world.player()
    yield typed(who, "attack", target=character(foe), say=world.say(), where=world.where(who, free=True))
    if world.maybe(0.7) and not world.table.beats[-1].refused:
        yield clicks.use(world, foe, world.buttons(foe, "accept")[:1])


def answer(world):
    """Whoever is asked, now and then someone else."""
    states = world.stored.states.values()
    asked = [p for state in states for each in state.challenges for p in (*each.to.players, *each.by.players)]
    asked += [p for state in states for request in state.requests for p in request.deciders]
    asked += [p for state in states for question in state.questions for p in question.players]
    who = world.who(world.pick(asked)) if world.maybe(0.9) else world.player()
    yield clicks.use(world, who, world.buttons(who, "accept", "decline", "admit", "check", "relent", "challenge")[:4])


def take_turn(world):
    state, where = world.fight()
    if state.phase == "lobby":
        yield typed(world.gm(), "init begin", where=where)
        return
    rules = world.table.bot.games.under(state.system, world.stored.games[state.system]).rules
    due = [unit for unit in rules.waiting(state, {unit.id: unit for unit in state.units}) if unit.controller]
    who = world.who(world.pick(due).controller) if due else world.gm()
    if due and world.maybe():
        foe = world.pick(unit for unit in state.units if unit.side != due[0].side)
        yield typed(who, "attack", target=foe.name, say=world.say(), where=where)
        yield from [typed(who, "turn end", where=where)] if world.system == "cybersuit" else ()
    else:
        turns = world.buttons(who, "act", "end-turn", "run", "next", "end")
        yield clicks.use(world, who, [pair for pair in turns if pair[0].where == where][:2])


def open_a_fight(world):
    gm = world.gm()
    yield typed(gm, "init start", system=world.system, where=(where := world.where(gm, free=True)))
    for who in (world.player() for _ in range(3)):
        yield from [typed(who, "init join", where=where)] if world.table.reads(who, where) else ()
    yield typed(gm, "init add", sheet=NPC, where=where)


def meddle(world):
    """In a fight, by anyone who can read it."""
    state, where = world.fight()
    who = world.who(world.pick(state.units).controller) if world.maybe(0.6) else world.pick([*CROWD, *GMS])
    lines = ("init join", "init join", "init leave", "init end", "action surrender", "undo", "undo")
    if world.table.reads(who, where):
        yield typed(who, world.pick(lines), where=where)


def rule(world):
    yield typed(gm := world.gm(), "gm desk", where=world.where(gm))


def post(world):
    who = world.pick([world.player(), world.gm()])
    where = world.pick([world.where(who), DEN if who in GMS else TABLE])
    yield typed(who, "narrate" if who in GMS else "say", text=markers.prose(world.number), where=where)


def ask(world):
    gm, names = world.gm(), ", ".join({character(world.player()): 0 for _ in range(2)})
    text = markers.prose(world.number)
    yield typed(gm, "ask", who=names, text=text, check=world.sometimes("d20"), where=world.where(gm))


def trade(world):
    who = world.player()
    what = world.pick([{"what": "Gold", "amount": 10}, {"what": f"{who}'s gun"}])
    yield typed(who, "give", **what, to=character(world.player()), where=world.where(who))


def plead(world):
    who = world.player()
    yield typed(who, "heal", target=character(who), amount=5, temporary=world.maybe(), where=world.where(who))


def look(world):
    who = world.pick([*CROWD, *GMS])
    lines = ("inbox", "inbox", "catchup", "catchup", "help", "log show of:campaign", "story export")
    yield typed(who, world.pick(lines), where=world.where(who))


def go_away(world):
    who = world.pick([world.player(), world.gm(), world.gm()])
    yield typed(who, "away", for_=world.pick(["2 days", "2 weeks"]))


def tune(world):
    gm = world.gm()
    lines = ("campaign pause", "campaign resume", "campaign resume", "campaign pace style:brisk")
    yield typed(gm, world.pick(lines), here=True, where=world.where(gm))


def let_time_pass(world):
    yield Move("-", world.pick(["wait"] * 9 + ["restart"]), str(world.pick([6, 24, 50, 80])))


def click_old(world):
    who = world.pick([*CROWD, *GMS])
    yield clicks.use(world, who, world.table.controls(who))


WEIGHTS = {
    challenge: 9,
    answer: 8,
    take_turn: 30,
    open_a_fight: 2,
    meddle: 9,
    rule: 6,
    post: 7,
    ask: 3,
    trade: 3,
    plead: 2,
    look: 10,
    go_away: 3,
    tune: 1,
    let_time_pass: 7,
    click_old: 3,
}


def _weeks(world, length):
    yield from _opening(world)
    until = world.number + length
    while world.number < until:
        with suppress(NotNow):
            (choose,) = world.rng.choices(list(WEIGHTS), list(WEIGHTS.values()))
            yield from choose(world)
            while world.maybe(0.8):
                yield clicks.follow_up(world)


def moves(table, length):
    world = World(table)
    for move in _weeks(world, length):
        yield replace(move, number=world.number)
        world.number += 1
