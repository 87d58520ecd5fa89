from fractions import Fraction

import icepool
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.core.messages.refusals import REFUSALS
from rules import commands as c
from rules import limits
from rules.dice import RandomDice, parse, parse_amount
from rules.dice.chances import spread
from rules.refusal import Refusal
from tests.rules.table import AS_ANA, Script, duel, refused


@pytest.mark.parametrize(
    ("text", "faces", "total", "working"),
    [
        (" 2D6 + 1 ", (3, 5), 9, "2d6 (3, 5) + 1"),
        ("d20−d4-2", (10, 3), 5, "d20 (10) − d4 (3) − 2"),
        ("-3", (), -3, "− 3"),
        ("3d6kh2", (1, 5, 4), 9, "3d6kh2 (1, 5, 4)"),
        ("2d20kl", (17, 4), 4, "2d20kl1 (17, 4)"),
    ],
)
def test_a_roll_shows_its_working(text, faces, total, working):
    roll = parse(text).roll(Script(faces))
    assert (roll.total, roll.text) == (total, working)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        *((text, "bad-dice") for text in ("", "d", "0d6", "d0", "1+", "2d6k3", "2d6k0", "(" * 90 + "1" + ")" * 90)),
        *((text, "too-many-dice") for text in ("99999999d6", "101d6+100d6")),
        *((text, "too-large") for text in ("1000001", "1000000+d2")),
        *((text, "negative-amount") for text in ("-1", "d6-7", "-d6", "2d6k1-7")),
        ("d1001", "too-many-sides"),
        ("1" + "+1" * 100, "too-long"),
    ],
)
def test_bad_or_unbounded_amounts_are_refused(text, code):
    with refused(code):
        parse_amount(text)


@pytest.mark.parametrize(("text", "highest"), [("200d1000", 200_000), ("1000000", 1_000_000), ("0", 0), ("1-d6", 0)])
def test_the_limits_themselves_are_allowed(text, highest):
    assert parse_amount(text).highest == highest


PIECES = [
    *"0123456789()+-*/%,.<>!#[] dx",
    "d6",
    "2d20",
    "4d6",
    "kh",
    "kl",
    "k",
    "p",
    "rr",
    "ro",
    "ra",
    "e",
    "ie",
    "mi",
    "ma",
    "t",
    "f",
]
PIECES += ["//", ">=", " adv", " fire", "×", "−", "d%", "r", "ir", "h", "l"]
ATOMS = st.sampled_from(
    [
        "d6",
        "3d4",
        "2",
        "0.5",
        "d%",
        "4d6kh3",
        "2d6!",
        "3d6rr1",
        "2d8ro<3mi2",
        "5d10t7f1",
        "2d4t1t2t3",
        "2d4f4f3",
        "d20 [luck]",
    ]
)
SYMBOLS = st.sampled_from(["+", "-", "*", "/", "//", "%", ">", " - -", ", "])
FORMULAS = st.recursive(
    ATOMS,
    lambda inner: (
        st.tuples(inner, SYMBOLS, inner).map("".join)
        | st.tuples(inner, st.sampled_from(["", "kh1", "p2"])).map(lambda p: f"({p[0]}){p[1]}")
    ),
    max_leaves=6,
)


@settings(max_examples=1500)
@given(
    FORMULAS
    | st.lists(st.sampled_from(PIECES), max_size=9).map("".join)
    | st.text()
    | st.text("0123456789dDkhl+-− ", max_size=12)
    | st.from_regex(r"([+-]\d{0,3}d\d{1,4}){1,3}")
)
@example("²d٣")
def test_any_text_gives_a_result_or_a_refusal(text):
    try:
        formula = parse(text)
    except Refusal as refusal:
        assert type(refusal) in REFUSALS
    else:
        low, high = formula.bounds
        assert int(low) <= formula.roll(RandomDice(0)).total <= int(high)
        assert formula.doubled().roll(RandomDice(0)).text
        printed = str(formula)
        assert len(printed) > limits.FORMULA or parse(printed) == formula


@pytest.mark.parametrize("seed", [None, 1])
def test_a_die_shows_every_face_and_no_other(seed):
    dice = RandomDice(seed)
    assert {dice.roll(4) for _ in range(400)} == {1, 2, 3, 4}


@pytest.mark.parametrize("secret", [True, False])
def test_a_secret_roll_is_for_the_gm(secret):
    table = duel()
    table.do(c.Roll(dice="d6+1", secret=secret), 4)
    assert (table.told("rolled")["total"], bool(table.heard(AS_ANA, "rolled"))) == (5, not secret)


@pytest.mark.parametrize(
    ("typed", "faces", "total", "working"),
    [
        ("(1d8+8)*4", (6,), 56, "(d8 (6) + 8) × 4"),
        ("(1D8 + 8) x 4", (6,), 56, "(d8 (6) + 8) × 4"),
        ("2+3*d4", (2,), 8, "2 + 3 × d4 (2)"),
        ("d6÷2×3", (3,), 4, "d6 (3) / 2 × 3"),
        ("d6//2*3", (3,), 3, "d6 (3) // 2 × 3"),
        ("2d6*1,5", (3, 4), 10, "2d6 (3, 4) × 1.5"),
        ("d%", (42,), 42, "d100 (42)"),
        ("1 d 20 + 5", (7,), 12, "d20 (7) + 5"),
        ("4d6k3", (1, 2, 3, 4), 9, "4d6kh3 (1, 2, 3, 4)"),
        ("4d6 d1", (1, 2, 3, 4), 9, "4d6pl1 (1, 2, 3, 4)"),
        ("4d6dl1", (1, 2, 3, 4), 9, "4d6pl1 (1, 2, 3, 4)"),
        ("(4d6)kh3", (1, 2, 3, 4), 9, "(4d6kh3 (1, 2, 3, 4))"),
        ("4d6p1", (1, 1, 3, 4), 7, "4d6p1 (1, 1, 3, 4)"),
        ("4d6k>2", (1, 2, 3, 4), 7, "4d6k>2 (1, 2, 3, 4)"),
        ("3d6kh1kl1", (1, 2, 4), 5, "3d6kh1kl1 (1, 2, 4)"),
        ("2d6ro<3", (1, 5, 2), 7, "2d6ro<3 (1→2, 5)"),
        ("2d6 r2", (1, 5, 2), 7, "2d6ro<3 (1→2, 5)"),
        ("d6rr1", (1, 1, 4), 4, "d6rr1 (1→1→4)"),
        ("d6 ir2", (1, 2, 4), 4, "d6rr<3 (1→2→4)"),
        ("2d6ra6", (6, 6, 6), 18, "2d6ra6 (6!, 6, 6)"),
        ("1d6!+100", (6, 6, 5), 117, "d6e6 (6!, 6!, 5) + 100"),
        ("d6 e", (6, 1), 7, "d6e6 (6!, 1)"),
        ("d6 ie5", (5, 6, 1), 12, "d6e>4 (5!, 6!, 1)"),
        ("3d6 e6 k2 +4", (6, 1, 2, 3), 13, "3d6e6kh2 (6!, 1, 2, 3) + 4"),
        ("2d6mi2ma5", (1, 6), 7, "2d6mi2ma5 (1→2, 6→5)"),
        ("4d10 t8 f1", (8, 9, 1, 5), 1, "4d10t8f1 (8, 9, 1, 5)"),
        ("5d10 t7 t10", (10, 9, 7, 2, 2), 4, "5d10t7t10 (10, 9, 7, 2, 2)"),
        ("5d10 t10 f2 t7 f1", (10, 9, 7, 2, 1), 1, "5d10t10f2t7f1 (10, 9, 7, 2, 1)"),
        ("(d4+1, 3, 2d6kl1)kh1", (1, 2, 5), 3, "(d4 (1) + 1, 3, 2d6kl1 (2, 5))kh1"),
        ("1d20+5 adv", (3, 17), 22, "2d20kh1 (3, 17) + 5"),
        ("d4+d20 désavantage", (1, 3, 17), 4, "d4 (1) + 2d20kl1 (3, 17)"),
        ("d20 adv + 2", (3, 17), 19, "2d20kh1 (3, 17) + 2"),
        ("d6 [fire] + 2 [**@all**]", (3,), 5, "d6 (3) [fire] + 2 [all]"),
        ("2d6 fire + 1d6 cold", (1, 2, 3), 6, "2d6 (1, 2) [fire] + d6 (3)"),
        ("7 (2d6 + 1)", (1, 2), 4, "2d6 (1, 2) + 1"),
        ("d20+3 >= 15", (12,), 1, "d20 (12) + 3 >= 15"),
    ],
)
def test_the_notation(typed, faces, total, working):
    roll = parse(typed).roll(Script(faces))
    assert (roll.total, roll.text) == (total, working)


@pytest.mark.parametrize(
    ("typed", "read", "reason"),
    [
        ("1d20+6 dex save", "d20 + 6", "dex save"),
        ("4d6 ! Hello World!", "4d6", "Hello World!"),
        ("4d6 !soak", "4d6", "soak"),
        ("3d6! fire", "3d6e6", "fire"),
        ("d20 # Perception", "d20", "Perception"),
        ("d20+2 - stealth", "d20 + 2", "stealth"),
        ("d20+5 vs AC 15", "d20 + 5", "vs AC 15"),
        ("2d6 e dano", "2d6", "e dano"),
        ("d20 d'attaque", "d20", "d'attaque"),
        ("d20 stealth with advantage", "2d20kh1", "stealth"),
        ("d20 sneak attack without advantage", "d20", "sneak attack without advantage"),
        ("3#d20 volley", "3#d20", "volley"),
        ("6 4d6 k3", "6#4d6kh3", ""),
        ("/r 1d20", "d20", ""),
    ],
)
def test_words_after_the_dice_are_the_reason(typed, read, reason):
    assert (str(parse(typed)), parse(typed).reason) == (read, reason)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        *(
            (text, "dice-unread")
            for text in ("d20 5", "d20, d6", "d20 and d6", "d20 plus 5", "3d6!!", "3d6!p", "2(d6)")
        ),
        *((text, "dice-unread") for text in ("d20 attack with +1 sword", "4dF", "5d10 cs>7", "d20x")),
        *((text, "bad-dice") for text in ("wng 4d6", "2d6 d4", "(d6")),
        *((text, "never-ends") for text in ("d1!", "d6rr<7", "d6e>0", "2d6rrl1")),
        *((text, "divides-by-zero") for text in ("d6/0", "d6/(d2-1)", "5%0")),
        ("2d6 adv", "no-lone-die"),
        ("1,000", "thousands-or-decimals"),
        ("21#d6", "too-many-repeats"),
        ("3#d6", "repeats-elsewhere"),
        ("d1000*d1000*2", "too-large"),
    ],
)
def test_what_is_not_taken_is_refused_by_name(text, code):
    with refused(code):
        parse_amount(text)


def test_explosions_and_rerolls_end():
    class Sixes:
        def roll(self, sides):
            return sides

    exploded = parse("d6!").roll(Sixes())
    assert (exploded.total, exploded.text.endswith("6, …)")) == (6 * (1 + limits.EXTRA_DICE), True)
    assert parse("200d6rr6").roll(Sixes()).total == 200 * 5


@pytest.mark.parametrize(
    ("typed", "doubled"),
    [("(1d8+8)*4", "(d8 + 8 + d8) × 4"), ("2*d6+1", "2 × (d6 + d6) + 1"), ("d6/d2", "(d6 + d6) / d2")],
)
def test_a_critical_hit_doubles_the_dice_and_not_the_numbers(typed, doubled):
    assert str(parse(typed).doubled()) == doubled


@pytest.mark.parametrize(
    ("typed", "die"),
    [
        ("(1d8+8)*4", (icepool.d8 + 8) * 4),
        ("3d6/2", (3 @ icepool.d6) // 2),
        ("4d6d1", icepool.d6.highest(4, 3)),
        ("8d6ro<3", 8 @ icepool.d6.reroll([1, 2], depth=1)),
        ("3d6rr1", 3 @ icepool.Die([2, 3, 4, 5, 6])),
        ("8d6mi2", 8 @ icepool.d6.clip(2, 6)),
        ("6d10t7", 6 @ icepool.d10.map(lambda face: int(face >= 7))),
        ("5d10 t7 t10", 5 @ icepool.d10.map(lambda face: (face >= 7) + (face >= 10))),
        ("(d4, d6)kh1", icepool.highest(icepool.d4, icepool.d6)),
        ("d20-d4 dis", icepool.d20.lowest(2) - icepool.d4),
    ],
)
def test_chances_are_exact(typed, die):
    totals, samples = spread(parse(typed))
    assert (dict(totals), samples) == ({face: Fraction(n, die.denominator()) for face, n in die.items()}, 0)


def test_the_chances_of_exploding_dice_are_an_estimate():
    totals, samples = spread(parse("2d6!"))
    assert samples
    assert sum(total * chance for total, chance in totals) == pytest.approx(8.4, abs=0.3)
