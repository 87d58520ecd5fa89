"""The notation of a game's formulas: by example, against typed dice, and against Python's own arithmetic."""

import pickle
import unicodedata
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import limits
from rules.dice import RandomDice, parse
from rules.dice.game_notation import HEIGHT, parse_game_formula
from rules.dice.named import dice_alone
from rules.dice.notation import DEPTH
from rules.refusal import Refusal
from tests.rules.game_files import bout, character, game_of, mistakes_in
from tests.rules.table import Script, refused

NAMES = {"strength": 3, "dex": -2, "de6": 4, "d_x": 5, "x2": 6, "e": 7, "kh": 8, "force_d_ame": 9, "n": 2, "zero": 0}


class Scope:
    def __init__(self, dice):
        self.dice, self.thrown = dice, {}

    def read(self, name):
        return NAMES[name.key], name.key

    def throw(self, formula, part):
        self.thrown[id(part)] = (roll := formula.roll(self.dice)).total
        return roll


def value(text, *faces):
    found, _ = parse_game_formula(text).work_out(Scope(dice := Script(faces)))
    assert not dice.faces
    return found


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("dex + de6 + d_x + x2 + e + kh", [], 28),
        ("d6 + e - kh", [4], 3),
        ("Force_d'Âme + force_d’ame + force_d_ame", [], 27),
        (unicodedata.normalize("NFD", "force_d'âme"), [], 9),
        ("2 x strength", [], 6),
        ("2x3d6", [1, 2, 3], 12),
        ("x2 x x2", [], 36),
        ("max(2*3,5)", [], 6),
        ("min(1,5)", [], 1),
        ("strength * 1,5", [], Fraction(9, 2)),
        ("(strength * 1,5) + 1", [], Fraction(11, 2)),
        ("max(1, (strength * 1,5))", [], Fraction(9, 2)),
        ("1 / 3 + 2 / 3", [], 1),
        ("(strength)d10t7", [7, 6, 10], 2),
        ("d(e)!", [7, 7, 2], 16),
        ("(strength)d6kh2", [1, 5, 4], 9),
        ("(n - 1)d6kh2", [3], 3),
        ("(zero)d6 + (dex)d6 + d(zero)", [], 0),
        ("(strength / 2)d(d4)", [3, 2], 2),
        ("(4d6)kh3", [1, 2, 3, 4], 9),
        ("1 < n < 3", [], 1),
        ("not n = 2 or dex < 0 and e >= 7", [], 1),
        ("if(zero, 1 / zero, d4)", [2], 2),
        ("zero and d6", [], 0),
    ],
)
def test_what_a_formula_gives(text, faces, expected):
    assert value(text, *faces) == expected


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("d6 fire", "formula-unread"),
        ("1 < d6 < 5", "formula-unread"),
        ("(-4d6)kh3", "formula-unread"),
        ("d6 +", "formula-unfinished"),
        ("if(1, 2)", "wrong-arguments"),
        ("n / 0", "divides-by-zero"),
        ("101d6 + 100d6", "too-many-dice"),
        ("(" * 30 + "1" + ")" * 30, "formula-deep"),
        ("not " * 100 + "1", "formula-deep"),
        ("*".join("n" * 240), "formula-deep"),
        ("n / zero", "formula-zero"),
        ("(n * 101)d6", "formula-dice"),
        ("d(n * 501)", "formula-dice"),
        ("d(n - 1)!", "formula-dice"),
        ("*".join(["1000000"] * 40), "formula-large"),
        ("(" + "*".join(["1000000"] * 40) + ")d6", "formula-dice"),
    ],
)
def test_what_is_refused(text, code):
    with refused(code):
        value(text)


def test_a_tiny_fraction_is_kept():
    assert value("1" + "/999983" * 20 + "*999983" * 20) == 1
    assert value("0." + "0" * 400 + "1 > 0") == 1


@pytest.mark.parametrize(
    ("text", "faces", "natural"),
    [
        ("2d6 + strength", [2, 3], 5),
        ("d20 - d4", [9, 3], 6),
        ("max(d20, d20) + strength", [4, 16], 16),
        ("(d20, d20)kl1 + 1", [4, 16], 4),
        ("if(d2 = 1, d20, 5)", [1, 11], 11),
        ("(d2)d6", [1, 5], 5),
    ],
)
def test_the_dice_alone_are_those_that_count(text, faces, natural):
    formula, scope = parse_game_formula(text), Scope(Script(faces))
    formula.work_out(scope)
    assert dice_alone(formula.tree, scope.thrown) == natural


PIECES = [*NAMES, *"0123456789d()+-*/%,.<>=!x[]' \t", "d6", "d(", ")d", "kh", "rr", "t", "max(", "if(", " and ", "not "]


@settings(max_examples=400)
@given(st.text(max_size=20) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_worked_out_or_refused(text):
    with suppress(Refusal):
        found, working = parse_game_formula(text).work_out(Scope(RandomDice(0)))
        assert isinstance(found, int | Fraction) and isinstance(working, str)


OPERATIONS = [
    "",
    "",
    "kh1",
    "kl2",
    "dl1",
    "k2",
    "!",
    "!>4",
    "e6",
    "rr1",
    "ro<3",
    "ra6",
    "mi2",
    "ma4",
    "t5",
    "t5f1",
    " kh1",
]
dice = st.builds("{}d{}{}".format, *map(st.sampled_from, (["", "3", "4 "], ["6", "20", "%"], OPERATIONS)))
typed_dice = st.recursive(
    dice | st.sampled_from(["2", "7", "0.5", "1,5", "3 [fire]", "(4d6)kh3"]),
    lambda inner: (
        st.builds("{}{}{}".format, inner, st.sampled_from([" + ", "-", "*", " × ", "x", "/", " // ", " % "]), inner)
        | st.builds("({})".format, inner)
        | st.builds("({} >= {})".format, inner, inner)
        | st.builds("({}, {})kh1".format, inner, inner)
    ),
    max_leaves=5,
)


@settings(max_examples=300)
@given(typed_dice)
def test_plain_dice_mean_what_they_do_when_typed(text):
    try:
        typed = parse(text)
    except Refusal:
        return
    expected, _ = typed.evaluate(RandomDice(1))
    if typed.times == 1 and not typed.reason and abs(expected) <= limits.LOSS:
        assert parse_game_formula(text).work_out(Scope(RandomDice(1)))[0] == expected


def _both(ours, python):
    return lambda *parts: (ours.format(*(part[0] for part in parts)), python.format(*(part[1] for part in parts)))


def _grown(inner):
    sums = [_both(f"{{}} {sign} {{}}", f"{{}} {sign} {{}}") for sign in ("+", "-", "*", "/", "//", "%")]
    tests = [
        _both(f"({{}} {a} {{}})", f"F({{}} {b} {{}})") for a, b in (("=", "=="), ("<", "<"), ("≥", ">="), ("<>", "!="))
    ]
    logic = [_both("({} and not {} or {})", "F(bool({} and not {} or {}))")]
    logic += [_both("if({0}, {1}, {2})", "({1} if {0} else {2})")]
    others = [_both(each, each) for each in ("min({}, {})", "max({}, {})", "-({} + {})")]
    return st.builds(
        lambda how, *parts: how(*parts), st.sampled_from(sums + tests + logic + others), inner, inner, inner
    )


leaves = st.sampled_from(
    [*((name, f"F({each})") for name, each in NAMES.items()), ("2", "F(2)"), ("0.25", "F(1, 4)"), ("(n)d6", "d(2)")]
)


@settings(max_examples=300)
@given(st.recursive(leaves, _grown, max_leaves=12))
def test_formulas_agree_with_python(pair):
    ours, python = pair
    faces = RandomDice(2)

    def throw(count):
        return Fraction(sum(faces.roll(6) for _ in range(count)))

    try:
        expected = eval(python, {"F": Fraction, "d": throw})
    except ZeroDivisionError:
        with refused("formula-zero"):
            parse_game_formula(ours).work_out(Scope(RandomDice(2)))
    else:
        assert float(parse_game_formula(ours).work_out(Scope(RandomDice(2)))[0]) == pytest.approx(float(expected))


@pytest.mark.parametrize("name", ["dex", "de6", "d x", "x2", "e", "kh", "Force d'âme", "sang-froid", "dé", "dados"])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_stat_can_have_a_name_that_is_near_notation(name, form):
    name = unicodedata.normalize(form, name)
    written = name.replace(" ", "_").replace("-", "_")
    table = bout(
        f'name = "G"\nstats."{name}" = 3\nfigures.hp = 20\n[[results]]\nname = "Hit"\ndamage = "d6 + {written}"'
    )
    table.attack("Kit", "Ogre", 2)
    assert table.hp("Ogre") == 15


@pytest.mark.parametrize("name", ["d6", "D20 bonus", "dé6", "dados8", "d"])
def test_a_stat_cannot_be_named_like_a_die(name):
    assert [code for _, code in mistakes_in(f'name = "G"\nstats."{name}" = 3\nfigures.hp = 1')] == ["named-like-a-die"]


def test_the_deepest_formulas_can_be_chained_played_and_pickled():
    def deep(name):
        return "(" * DEPTH + name + "*1" * (HEIGHT - DEPTH - 1) + ")" * DEPTH

    chain = "\n".join(f'f{at} = "{deep(f"f{at - 1}")}"' for at in range(limits.FIGURES - 1, 0, -1))
    text = f"""name = "G"
        stats.f0 = 7
        weapon = {{ name = "W", damage = "{deep("f39")}" }}
        results = {{ name = "Hit", damage = "{deep("weapon")}" }}
        [figures]
        hp = 20
        {chain}"""
    table = bout(text)
    table.game, table.state = pickle.loads(pickle.dumps((table.game, table.state)))
    table.attack("Kit", "Ogre")
    assert table.hp("Ogre") == 13
    assert character(game_of(text), "Other", f0=2).figures["f39"] == 2
