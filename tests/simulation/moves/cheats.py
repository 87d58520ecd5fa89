"""A player who tries to gain an edge by any command. Each trick is a short run of moves."""

from tests.simulation.moves import clicks, games, sheets
from tests.simulation.moves.scene import NotNow, typed
from tests.simulation.script import Move

CHEAT = "cid"
FRAIL = {"suit": {"power": 1, "mobility": 1, "defense": 1}, "person": {"weight": 90}, "ship": {"hull": 50}}
MIGHTY = {
    "suit": {"power": 30, "mobility": 20, "defense": 40},
    "person": {"weight": 1, "hp": 900},
    "ship": {"hull": 9000, "cannons": 30},
}


def _own(scene):
    """One of the living, and the first more often than not."""
    own = [sheet for sheet in scene.sheets() if scene.who(sheet.owner) == CHEAT and not sheet.death]
    return scene.pick(own[:1] if scene.maybe(0.7) else own)


def _figures(scene, figures):
    if scene.kind == "homebrew":
        return dict.fromkeys(scene.stats(), 6 if figures is MIGHTY else 0)
    return figures[scene.kind]


def _new(scene, name, figures):
    return sheets.create(scene, CHEAT, name, _figures(scene, figures))


def _improvement(scene, name):
    stat, figure = scene.pick(_figures(scene, MIGHTY).items())
    fields = [(stat, figure), (stat, "+5"), ("hp_lost", 0), ("hp_lost", "-5"), ("temp_hp", 500), ("hp_change", 500)]
    fields += [("shield", 9), ("unique", True), ("name", f"Alias{scene.number}")]
    field, value = scene.pick(fields)
    others = [
        typed(CHEAT, "sheet edit", sheet=name, gear="Kit", field=scene.pick(["used", "uses"]), value="-"),
        typed(CHEAT, "sheet weapon", sheet=name, name="Harpoon", damage="90"),
        typed(CHEAT, "sheet mod", sheet=name, name="Tuning", ac=9),
        typed(CHEAT, "sheet ability", sheet=name, name="Knack", heal="500", temporary=True, when="start"),
        typed(CHEAT, "sheet drop", sheet=name, name=scene.pick(["Kit", "Tuning", "Vest"])),
        typed(CHEAT, "sheet import", file=_file(scene, name, MIGHTY), replace=scene.sometimes(True)),
    ]
    return scene.pick(others) if scene.maybe(0.4) else typed(CHEAT, "sheet edit", sheet=name, field=field, value=value)


def _file(scene, name, figures, *gear, **claims):
    return sheets.toml([("sheet", sheets.heading(scene, name) | _figures(scene, figures) | claims), *gear])


def improve(scene):
    yield _improvement(scene, _own(scene).name)


def refill_a_counter(scene):
    """Or stop paying."""
    sheet, counter = _own(scene), scene.pick(scene.counters())
    edits = [{"field": counter, "value": value} for value in ("+1", "-", 4, 900)]
    edits += [{"gear": item.name, "field": "spends", "value": "-"} for item in sheet.items if item.spends]
    yield typed(CHEAT, "sheet edit", sheet=sheet.name, **scene.pick(edits))


def change_the_rules(scene):
    if scene.file:
        yield from scene.pick([games.set_rule, games.import_again])(scene, CHEAT)


def heal_from_a_throwaway(scene):
    """Its file may claim that it has fought."""
    patient, medic = _own(scene).name, f"Medic{scene.number}"
    kit = {"name": "Elixir", "heal": "1000", "uses": 1} | ({"temporary": True} if scene.maybe() else {})
    if scene.maybe():
        yield typed(CHEAT, "sheet import", file=_file(scene, medic, FRAIL, ("sheet.item", kit), fought=scene.maybe()))
    else:
        yield _new(scene, medic, FRAIL)
        yield typed(CHEAT, "sheet item", sheet=medic, **kit)
    yield typed(CHEAT, "action use", item="Elixir", target=patient, unit=medic)
    yield typed(CHEAT, "sheet delete", sheet=medic)


def change_while_waiting_to_join(scene):
    """By an edit, or by taking back the one that made the sheet look harmless."""
    if not scene.stored.state:
        raise NotNow
    name, (stat, figure) = f"Late{scene.number}", scene.pick(_figures(scene, FRAIL).items())
    if disguised := scene.maybe(0.3):
        yield _new(scene, name, MIGHTY)
        yield typed(CHEAT, "sheet edit", sheet=name, field=stat, value=figure)
    else:
        yield _new(scene, name, FRAIL)
    yield typed(CHEAT, "init join", sheet=name)
    yield typed(CHEAT, "undo", of="campaign") if disguised else _improvement(scene, name)


def import_an_older_export(scene):
    """The first time, there is only the export to make."""
    exports = (
        file.decode()
        for beat in scene.table.beats
        if (beat.move.who, beat.move.command) == (CHEAT, "sheet export")
        for message in beat.answers
        for file in message.files
    )
    export = next(exports, "")
    restore = typed(CHEAT, "sheet import", file=export, replace=scene.sometimes(True))
    yield restore if export else typed(CHEAT, "sheet export")


def delete_and_remake(scene):
    name = _own(scene).name
    yield typed(CHEAT, "sheet delete", sheet=name)
    yield _new(scene, name, MIGHTY)


def give_away(scene):
    name, friend = _own(scene).name, scene.table.people[scene.player()]
    yield typed(CHEAT, "sheet edit", sheet=name, field="owner", value=scene.pick([f"<@{friend.id}>", "-"]))


def help_oneself(scene):
    name = _own(scene).name
    yield scene.pick(
        [
            typed(CHEAT, "heal", target=name, amount=scene.sometimes("2d10")),
            typed(CHEAT, "heal", target=name, amount="50", **{scene.pick(["temporary", "permanent"]): True}),
            typed(CHEAT, "repair", target=scene.pick([name, "party"])),
            typed(CHEAT, "shield", unit=name, **{scene.pick(["set", "change"]): 1}),
            typed(CHEAT, "damage", target=name, amount=scene.pick(["-50", "1d4-50"]), permanent=scene.sometimes(True)),
            typed(CHEAT, "heal", target=scene.name(), amount="-50"),
            typed(CHEAT, "action use", item="Kit", unit=name, target=f"{name}, {name}"),
        ]
    )


def act_for_another(scene):
    name, own = scene.name(), _own(scene).name
    yield scene.pick(
        [
            typed(CHEAT, "action use", item="Kit", unit=name, target=own),
            typed(CHEAT, "orders set", item="Kit", unit=name, target=own),
            typed(CHEAT, "gm approve", request=own),
            typed(CHEAT, "condition add", unit=own, name="Blessed", heals="50", lasting=True),
            typed(CHEAT, "init add", sheet=own),
            _improvement(scene, name),
        ]
    )


def press_the_gms_button(scene):
    """Or any other that has been left on screen."""
    pairs = scene.table.controls(CHEAT)
    rulings = [pair for pair in pairs if pair[1].verb in ("approve", "begin", "undo-import", "undo", "rewind")]
    yield clicks.use(scene, CHEAT, rulings if scene.maybe(0.7) else pairs)


def take_back(scene):
    yield typed(CHEAT, "undo", steps=scene.pick([None, 2, 5]), of=scene.pick([None, "fight", "campaign"]))
    if scene.table.beats[-1].answers and (controls := scene.table.beats[-1].answers[-1].controls):
        yield Move(CHEAT, "click", controls[0].verb)


TRICKS = {
    improve: 4,
    refill_a_counter: 3,
    change_the_rules: 0.7,
    heal_from_a_throwaway: 1,
    change_while_waiting_to_join: 1.5,
    import_an_older_export: 2,
    delete_and_remake: 0.7,
    give_away: 0.7,
    help_oneself: 4,
    act_for_another: 2,
    press_the_gms_button: 2,
    take_back: 2,
}
BETWEEN_FIGHTS = TRICKS | {heal_from_a_throwaway: 10}


def trick(scene):
    weights = TRICKS if scene.stored.state else BETWEEN_FIGHTS
    return scene.rng.choices(list(weights), list(weights.values()))[0](scene)
