import pytest

from rules.dice import parse_amount, split_secrecy


@pytest.mark.parametrize(
    ("typed", "roll"),
    [
        *((f"1d100 {words}", "1d100") for words in ("p", "P", "-h", "secret", "(secret)", "[secret]", "! secret")),
        *((f"1d100 {words}", "1d100") for words in ("private", "hidden", "gm", "to the GM", "# secret", "GM only")),
        *((f"1d100 {words}", "1d100") for words in ("en secret", "privé", "caché", "jet secret", "au MJ", "secrète")),
        *((f"1d100 {words}", "1d100") for words in ("em segredo", "secreto", "privada", "oculto", "para o mestre")),
        *((f"{words} 1d100", "1d100") for words in ("p", "secret", "/r p", "/gmroll", "/w gm", "rolagem secreta")),
        ("1d100[secret]", "1d100"),
        ("1d100#secret", "1d100"),
        ("1d100, secret", "1d100"),
        ("p 6 4d6", "6 4d6"),
        ("p 3#d20", "3#d20"),
        ("3 # d20 p", "3 # d20"),
        ("d100 p +5", "d100 +5"),
        ("p d% ! lore", "d% ! lore"),
        ("d20+5 adv secret", "d20+5 adv"),
        ("secret adv d20", "adv d20"),
        ("d20 stealth -h # past the p guard", "d20 stealth # past the p guard"),
        ("d20 secret door", "d20 secret door"),
        ("d20 secret DC 15", "d20 secret DC 15"),
        ("d20 perception en secret", "d20 perception en secret"),
        ("2 dés 6 secret", "2 dés 6"),
        ("2 dés 6 secret porte", "2 dés 6 secret porte"),
    ],
)
def test_a_roll_that_asks_for_secrecy(typed, roll):
    assert split_secrecy(typed) == (roll, True)


@pytest.mark.parametrize(
    "typed",
    [
        *("4d6p1", "4d6 p1", "d20 look for secret doors", "d20 # secret door", "d20 asked by the GM", "d20 hide"),
        *(
            "d20 not secret",
            "d20 pas secret",
            "d20 find the cache",
            "d20 p/ acertar",
            "d20 roll",
            "/r d20",
            "d20 !",
            "",
        ),
    ],
)
def test_a_roll_that_does_not(typed):
    assert split_secrecy(typed) == (typed, False)


def test_in_an_amount_p_is_still_a_word():
    assert parse_amount("1d8 p").reason == "p"
