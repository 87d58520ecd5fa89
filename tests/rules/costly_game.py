"""The costliest games that fit the limits of a file, for the tests of those limits and for the benchmarks."""

from itertools import cycle

from rules import limits

STATS = [f"s{at}" for at in range(limits.STATS)]
COUNTERS = [f"c{at}" for at in range(limits.COUNTERS)]
ROLLS = ["attack", *(f"r{at}" for at in range(1, limits.ROLLS))]
DICE = {
    "plain": f"{limits.DICE}d{limits.SIDES}",
    "exploding": f"{limits.DICE}d{limits.SIDES}e>1",
    "rerolled": f"{limits.DICE}d{limits.SIDES}" + "ro>1mi2" * 60,
    "many terms": "+".join([f"d{limits.SIDES}e>1"] * 54),
    "sized": "+".join([f"(s0*{limits.DICE})d(d{limits.SIDES})kh9"] * 2),
}


def _sum(names, *, characters=limits.GAME_FORMULA, parts=limits.GAME_FORMULA):
    """A sum that stays small, of as many of the names as fit."""
    text = names[0]
    for _, sign, name in zip(range(parts - 1), cycle("-+"), cycle(names)):
        if len(longer := f"{text}{sign}{name}") > characters:
            break
        text = longer
    return text


def _sheets(order):
    """Every figure needs the one before it, and the first the HP left, so that each blow changes them all."""
    parts = limits.FIGURE_PARTS // limits.FIGURES - 3
    figures = [f"f{at}" for at in range(1, limits.FIGURES)]
    earlier = zip(figures, ["hp_left", *figures], strict=False)
    return [
        'name = "Costly"\n[stats]',
        *(f"{stat} = 1" for stat in STATS),
        f"[figures]\nhp = {limits.QUANTITY}",
        *(f'{figure} = "{before}+{_sum(STATS[:9] + COUNTERS[:9], parts=parts)}"' for figure, before in earlier),
        "[counters]",
        *(f'{counter} = {{ max = 9, start = 1, refill = "turn" }}' for counter in COUNTERS),
        f'[health]\ndies_at = "-{figures[-1]}"',
        f'[turns]\norder = "{order}"\nactions = {limits.ACTIONS + 1}',
    ]


def costly_game(order="initiative", dice="exploding", *, per_target=True, attacks=0):
    """Return a file in which only the last result holds, and every sheet has an area weapon and a trigger.

    `dice` is a key of `DICE`, or nothing for a game with none. `attacks` adds tables for weapons that nobody has.
    """
    thrown = DICE[dice] if dice else "1"
    lines = [
        *_sheets(order),
        f'initiative = "{thrown}"\n[rolls]',
        *(f'''{roll} = "{thrown}{"+target.s0" * per_target}"''' for roll in ROLLS),
        *(f'[attacks.a{at}.rolls]\nattack = "d{at + 1}"' for at in range(attacks)),
        '[[weapon]]\nname = "Storm"\ndamage = "(s0)d6"\narea = true',
        '[[ability]]\nname = "Thorns"\ndamage = "d6"\nwhen = "hit"\narea = true',
    ]
    damage = f"1+weapon+0*target.f{limits.FIGURES - 1}"
    last = f'[[results]]\nname = "Hit"\ndamage = "{damage}"\nagain = true\nearns = "-1 c0"\n'
    room = (limits.GAME_FILE - len("\n".join([*lines, last]))) // (limits.RESULTS - 1) - 40
    never = _sum([*STATS[:9], "1"], characters=min(room, limits.GAME_FORMULA) - 10)
    lines += [f'[[results]]\nname = "R{at}"\nwhen = "{never}>{1000 + at}"' for at in range(limits.RESULTS - 1)]
    return "\n".join([*lines, last])
