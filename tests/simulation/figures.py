"""Sheets as flat tables of figures, for the checks that ask what has changed."""

OWN = ""  # in place of a piece's name, for the figures of the sheet itself
LOSSES = ("hp_lost", "shield_lost", "cannon_hp_lost", "fighters_lost", "bombers_lost", "used", "broken")


def _of_sheet(sheet):
    """The wear of armour and temporary HP are counted as losses too, so that in every pool less is better."""
    own, *gear = sheet.parts()
    build, losses = {(OWN, "owner"): sheet.owner, (OWN, "dead"): bool(sheet.death)}, {}
    for piece, part in ((OWN, own), *((part.values["name"], part) for part in gear)):
        for field, value in part.values.items():
            if field in LOSSES:
                losses[piece, field] = value
            elif field == "temp_hp" or (part.kind, field) == ("armour", "condition"):
                losses[piece, field] = -value
            elif field != "portrait":
                build[piece, field] = value
    return build, losses


class Figures:
    """`build` is what a sheet is made of, and `losses` what play has taken from its pools. Both by (piece, field)."""

    def __init__(self, sheet, unit=None):
        self.sheet = sheet
        self.build, self.losses = _of_sheet(sheet)
        if hasattr(unit, "charges_spent"):  # a suit's shield is spent on its unit
            self.losses[OWN, "shield_lost"] = unit.charges_spent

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
            if after is None or before.rebuilt(after) or before.regained(after):
                found[number] = before, after
    return found
