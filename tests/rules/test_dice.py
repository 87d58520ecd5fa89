import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules import commands as c
from rules.dice import RandomDice, parse, parse_amount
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


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.text() | st.text("0123456789dDkhl+-− ", max_size=12) | st.from_regex(r"([+-]\d{0,3}d\d{1,4}){1,3}"))
@example("²d٣")
def test_any_text_gives_a_result_or_a_refusal(text):
    try:
        formula = parse(text)
    except Refusal as refusal:
        assert refusal.code in ("bad-dice", "too-long", "too-large", "too-many-dice", "too-many-sides")
    else:
        assert formula.roll(RandomDice(0)).total <= formula.highest


@pytest.mark.parametrize("seed", [None, 1])
def test_a_die_shows_every_face_and_no_other(seed):
    dice = RandomDice(seed)
    assert {dice.roll(4) for _ in range(400)} == {1, 2, 3, 4}


@pytest.mark.parametrize("secret", [True, False])
def test_a_secret_roll_is_for_the_gm(secret):
    table = duel()
    table.do(c.Roll(dice="d6+1", secret=secret), 4)
    assert (table.told("rolled")["total"], bool(table.heard(AS_ANA, "rolled"))) == (5, not secret)
