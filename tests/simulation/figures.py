"""Sheets as flat tables of figures, for the checks that ask what has changed."""

OWN = ""  # in place of a piece's name, for the figures of the sheet itself
DAY = 24 * 3600
LOSSES = ("hp_lost", "shield_lost", "cannon_hp_lost", "fighters_lost", "bombers_lost", "used", "broken")


class Figures:
    """`build` is what a sheet is made of, `losses` what play has taken from its pools, and `fields` all as it is read.

    Each is keyed by (piece, field). Wear, temporary HP and `counters` are turned into losses, so that in every pool
    less is better.
    """

    def __init__(self, sheet, unit=None):
        own, *gear = sheet.parts()
        parts = {OWN: own} | {part.values["name"]: part for part in gear}
        self.sheet, self.kinds = sheet, {piece: part.kind for piece, part in parts.items()}
        self.gear = {*parts, *(held.name for held in (unit.conditions if unit else ()))} - {OWN}
        self.gear |= {*sheet.added_counters}
        self.fields = {(piece, field): held for piece, part in parts.items() for field, held in part.values.items()}
        self.fields[OWN, "owner"] = sheet.owner
        self.counters = {(OWN, counter.name): counter for counter in sheet.file.counters.values()}
        self.build, self.losses = {(OWN, "dead"): bool(sheet.death)}, {}
        for (piece, field), held in self.fields.items():
            if field in LOSSES:
                self.losses[piece, field] = held
            elif (
                field == "temp_hp"
                or (piece, field) in self.counters
                or (self.kinds[piece], field) == ("armour", "condition")
            ):
                self.losses[piece, field] = -held
            elif field != "portrait":
                self.build[piece, field] = held
        # A suit's shield is spent on its unit.
        lost = self.losses.setdefault((OWN, "shield_lost"), getattr(unit, "charges_spent", 0))
        self.shield = getattr(sheet, "shield", 0)
        totals = {"hp_left": sheet.hp, "max_hp": sheet.max_hp, "shield_left": max(self.shield - lost, 0)}
        self.fields |= {(OWN, name): total for name, total in totals.items()}

    def rebuilt(self, after):
        """The old value and the new. Gear that came or went has only its name."""
        keys = sorted({*self.build, *after.build})
        keys = [key for key in keys if key[1] == "name" or (key in self.build and key in after.build)]
        return {key: pair for key in keys if (pair := (self.build.get(key), after.build.get(key)))[0] != pair[1]}

    def regained(self, after):
        """By how much each pool has risen, or with a minus sign fallen."""
        shared = (key for key in self.losses if key in after.losses)
        return {key: gain for key in shared if (gain := self.losses[key] - after.losses[key])}


def changed_sheets(beat):
    """Before and after, by number, for each sheet or copy that the move changed. After is None for a deleted sheet."""
    found, (was, now) = {}, (beat.before.units, beat.after.units)
    for number in {*beat.before.sheets, *(number for number in was if number < 0 and number in now)}:
        pairs = [
            (stored.sheets.get(number) if number > 0 else units[number].sheet, units.get(number))
            for stored, units in ((beat.before, was), (beat.after, now))
        ]
        if pairs[0] != pairs[1]:
            before, after = (sheet and Figures(sheet, unit) for sheet, unit in pairs)
            held = after and (before.gear, before.sheet.added_counters) == (after.gear, after.sheet.added_counters)
            if not held or before.rebuilt(after) or before.regained(after):
                found[number] = before, after
    return found


def has_rested(table, sheet):
    """Whether time has healed it, or a new rule has left it just alive. That is stored when it is next touched."""
    since = sheet.resting_since
    healed = sheet.wound == "light" and since is not None and table.env.now().timestamp() >= since + DAY
    return healed or (sheet.status == "dying" and not sheet.death)


def is_refreshed(beat, sheet):
    """Whether it left its fight in this move, in a game where HP then come back."""
    was, now = (
        [u for u in each.units.values() if u.name == sheet.name and not u.released]
        for each in (beat.before, beat.after)
    )
    return sheet.file.refills_hp and was and not now
