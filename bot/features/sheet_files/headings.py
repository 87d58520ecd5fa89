"""The headings that people write, in the three languages and in the rulebooks' abbreviations."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from bot.core.registry import Registry
from bot.text import terms, units
from bot.text.vocabulary import Terms
from rules.forms import Form
from rules.gear import Weapon
from rules.gear.modifiers import Affliction
from rules.names import fold

KIND, OWNER, NPC, STANDARD = "kind", "owner", "npc", "standard_gear"
DEATH = ("dead", "died_at", "struck_by", "approved_by", "survivor")
HISTORY = ("fought", "was_hurt", "last_weapon", "wounded_at", "treated", "resting_since")
BOOKKEEPING = (KIND, OWNER, NPC, STANDARD, *DEATH, *HISTORY)
CURRENT = "current_hp"

_FILLERS = {"de", "du", "des", "d", "l", "la", "le", "en", "do", "da", "dos", "das", "of", "the", "kg", "nb", "n", "no"}
_SPELLINGS = {
    "name": "nom, nome, character, personnage, personagem, character name, nom personnage, nome personagem, unit, "
    "unité, unidade,  npc name, nom pnj, nome npc",
    KIND: "sheet type, type fiche, tipo ficha, genre, sorte, catégorie, categoria, category",
    OWNER: "propriétaire, dono, proprietário",
    NPC: "pnj, pdm, pnjs, npcs",
    "dead": "mort, morte, morto, morta, death, décédé",
    "portrait": "image, picture, imagem, retrato, avatar",
    "unique": "único, única",
    "hp": "pv, pdv, pvs, hit points, health, life, vie, vida, points de vie, point de vie, pontos de vida, pts de vie",
    "hp_lost": "pv perdus, pv perdidos, lost hp",
    "temp_hp": "pv temporaires, pv temporários, pv temp, hp temp",
    "shield": "bouclier, boucliers, escudo, energy shield, bouclier d'énergie, escudo de energia, shield charges, "
    "cargas de escudo, charges de bouclier, cargas, shields",
    "damage": "dmg, dégâts, dégât, dég, dommages, dano, danos",
    "type": "tipo, damage type, type de dégâts, type de dégât, tipo de dano",
    "mba": "multiplier, multiplicateur, multiplicador, multiplicador base de ataque",
    "ammo": "munitions, munition, munição, munições, shots",
    "used": "utilisé, utilisés, usado, usados",
    "broken": "cassé, cassée, quebrado, quebrada",
    "thrown": "throwable, throw, jet, lancé, lancée, à lancer, arremessável, arremessada",
    "heal": "soin, soins, soigne, cura, healing",
    "temporary": "temporaire, temporário",
    "moves": "déplace, move",
    "uses": "utilisations, usages, usos",
    "weapon": "weapons, arme, armes, arma, armas",
    "item": "items, objet, objets, itens, objeto",
    "mod": "mods, modification, modifications, modificação, modificações",
}
# Before or after any word for HP.
_MAXIMUM = "max, maxi, maximum, maximal, maximale, maximaux, máximo, máximos, máxima, total, totale, totaux, totais"
_REMAINING = (
    "current, cur, curr, now, left, remaining, actuel, actuels, actuelle, restant, restants, restante, restantes, "
    "courants, atual, atuais"
)
# Beside a field, as in `Attack 1 damage`, these stand for the weapon.
ATTACK_WORDS = ("attack", "attacks", "attaque", "attaques", "ataque", "ataques")
# For the fields that must name their gear. Alone, most of these are a column of notes.
ABILITY = "ability"
_QUALIFIERS = {
    "item": f"{ABILITY}, abilities, capacité, capacités, habilidade, habilidades",
    "lasting_condition": "lasting condition, état durable, condição duradoura",
}
_QUALIFIED_SPELLINGS = {
    "name": "nom, nome",
    "condition": "condição, effect, effet, efeito",
    "rounds": "duration, durée, duração",
    "targets": "cible, alvo, target",
    "cooldown": "recharge, recarga",
    "resist": "resistance, resistances, résistance, résistances, resistência, resistências",
    "weak": "weakness, weaknesses, faiblesse, faiblesses, fraqueza, fraquezas",
    "immune": "immunity, immunities, immunité, immunités, imunidade, imunidades",
    "critical": "crit, critique, crítico",
    "range": "portée, alcance",
}
# What heads the names where no column is called `name`.
_SUBJECTS = (
    "monster, monsters, creature, creatures, enemy, enemies, foe, foes, opponent, adversary, beast, npc, npcs, pc, "
    "monstre, monstres, créature, ennemi, ennemis, adversaire, pnj, pnjs, pj, monstro, monstros, criatura, criaturas, "
    "inimigo, inimigos, adversário, oponente, pdm, ameaça, ameaças"
)
_ROLES = {"npc": "pnj, pdm, gm, mj, mestre", "pc": "pj, player, joueur, jogador"}
_CAMEL_CASE = re.compile(r"(?<=[a-zà-ÿ])(?=[A-ZÀ-Þ])|(?<=[A-Z])(?=[A-Z][a-z])")


def key(text: str) -> str:
    """`Dégâts de l'arme (d6)` and `degats_arme` are one heading."""
    return _key(text[:80])


@lru_cache(maxsize=4096)
def _key(text: str) -> str:
    plain = fold(text)
    words = re.findall(r"[^\W\d_]+|\d+", re.sub(r"\((?!\d\))[^)]*\)", " ", plain)) or re.findall(r"\w+", plain)
    return " ".join([word for word in words if word not in _FILLERS] or words)


def is_filler(word: str) -> bool:
    return fold(word) in _FILLERS


def split_unit(heading: str) -> tuple[str, str]:
    """Return `Weight (lbs)` or `WeightLbs` without its unit, and that unit; or the heading as it is, and none."""
    bare, unit = units.split(_CAMEL_CASE.sub(" ", heading[:80]))
    return (bare, unit) if unit else (heading, "")


def _pairs(firsts: Iterable[str], seconds: str) -> list[str]:
    """Return the keys of every first word with every second, in both orders."""
    return [key(f"{a} {b}") for one in firsts for other in seconds.split(",") for a, b in ((one, other), (other, one))]


def names(form: type[Form]) -> list[str]:
    return [blank.name for blank in form.BLANKS]


def _naming(kinds: Mapping[str, str], fields: Mapping[str, Mapping[str, str]]) -> dict[str, tuple[str, str]]:
    """The headings that name their gear, as (kind, field): `weapon`, `weapon damage`, `dano da arma`."""
    index = {}
    for word, kind in kinds.items():
        for spelt, name in fields[kind].items():
            index[f"{word} {spelt}"] = index[f"{spelt} {word}"] = kind, name
    return index | {word: (kind, "name") for word, kind in kinds.items()}


class Headings:
    """For one bot's games. Each index goes from a `key` to the rules' own word."""

    def __init__(self, games: Registry) -> None:
        self.games, self.t = games, games.languages["en"]
        self.gear: dict[str, type[Form]] = {form.KIND: form for sheet in games.sheets.values() for form in sheet.RACKS}
        # Figures that a spreadsheet often shows beside those that they follow from, and the sheet's name for each.
        self.derived = {"hp": "max_hp"} | {name: slot for game in games for name, slot in game.derived.items()}
        words, others = self.t.words, dict(_SPELLINGS)
        for word, spellings in (pair for game in games for pair in game.words.spellings.items()):
            others[word] = f"{others.get(word, '')},{spellings}"
        own = [name for sheet in games.sheets.values() for name in names(sheet)]
        self.sheet_fields = self._index([*own, *BOOKKEEPING, CURRENT], words.fields, others)
        # The fields that hold a maximum of HP: `hp`, and such as a ship's `hull`.
        self.health = {"hp", *(name for game in games for name in game.hp_fields.values())}
        for name in sorted(self.health):
            spelt = [text for text, field in self.sheet_fields.items() if field == name]
            self.sheet_fields |= dict.fromkeys(_pairs(spelt, _MAXIMUM), name)
            self.sheet_fields |= dict.fromkeys(_pairs(spelt, _REMAINING), CURRENT)
        self.derived_fields = self._index(self.derived, words.fields, others)
        plain = {kind: form for kind, form in self.gear.items() if kind != Affliction.KIND}
        self.gear_fields = {
            kind: self._index(
                (b.name for b in form.BLANKS if not b.qualified),
                terms.fields_of(self.t, kind),
                others | {"name": "nom, nome"},
            )
            for kind, form in plain.items()
        }
        self.all_fields = {
            kind: self._index(names(form), terms.fields_of(self.t, kind), others | _QUALIFIED_SPELLINGS)
            | self.gear_fields.get(kind, {})
            for kind, form in self.gear.items()
        }
        self.qualifiers = self._index((kind for kind in _QUALIFIERS if kind in self.gear), {}, _QUALIFIERS)
        self.qualifiers.pop("item", None)
        self.sheet_kinds = self._index(games.sheets, words.kinds, others)
        self.gear_kinds = self._index(plain, words.kinds, others)
        subjects = {key(word) for word in _SUBJECTS.split(",")} | self.sheet_kinds.keys()
        self.subjects = subjects | {
            f"{a} {b}" for w in subjects for n in ("name", "nom", "nome") for a, b in ((w, n), (n, w))
        }
        self.roles = self._index(_ROLES, {}, _ROLES)
        blanks = (blank for form in (*games.sheets.values(), *self.gear.values()) for blank in form.BLANKS)
        self.choices = {blank: self._index(blank.choices, words.choices, others) for blank in blanks if blank.choices}
        self.gear_headings = _naming(self.gear_kinds, self.gear_fields)
        of_attacks = _naming(
            dict.fromkeys(ATTACK_WORDS if Weapon.KIND in self.gear else (), Weapon.KIND), self.gear_fields
        )
        self.attack_headings = {
            text: found
            for text, found in of_attacks.items()
            if found[1] in ("name", "damage", "type") and text not in (*ATTACK_WORDS, *self.gear_headings)
        }
        self.gear_headings |= self.attack_headings
        owners = {word: kind for word, kind in self.gear_kinds.items() if kind != "item"} | self.qualifiers
        self.qualified = {
            text: found for text, found in _naming(owners, self.all_fields).items() if text not in self.gear_headings
        }
        self.every = frozenset({*self.sheet_fields, *self.gear_headings}.union(*self.gear_fields.values()))
        bare = [text for text, field in self.all_fields.get(Weapon.KIND, {}).items() if field == "range"]
        self.ranges = {*bare, *_pairs(bare, ",".join(ATTACK_WORDS))}  # a weapon's, if there is one to their left
        self._known = self.every.union(self.qualified, self.subjects, self.ranges, *self.all_fields.values())
        listed = (spelt for spellings in others.values() for spelt in spellings.split(",") if key(spelt) in self._known)
        self._run_together = {re.sub(r"\W", "", fold(spelt)): key(spelt) for spelt in listed}
        self._run_together |= {text.replace(" ", ""): text for text in sorted(self._known)}

    def key(self, heading: str) -> str:
        """Return the heading's `key`, with its words apart however they were joined: `VidaMaxima`, `pvmax`."""
        plain = key(heading)
        if plain not in self._known:
            for text in (plain, key(_CAMEL_CASE.sub(" ", heading[:80]))):
                if found := self._run_together.get(re.sub(r"[\d ]", "", text)):
                    return " ".join([found, *re.findall(r"\d+", text)])
        return plain

    def _index(self, words: Iterable[str], shown: Terms, others: Mapping[str, str]) -> dict[str, str]:
        words = list(words)
        index = {key(other): word for word in words for other in others.get(word, "").split(",") if other}
        index |= {key(spelt): w for w in words if w in shown for spelt in terms.spellings(self.t, w, shown[w])}
        return index | {key(word): word for word in words}

    def gear_field(self, text: str) -> str:
        return next((fields[text] for fields in self.gear_fields.values() if text in fields), "")

    def telling(self, kind: str) -> set[str]:
        """The fields that no other kind of sheet has."""
        others = {name for other, form in self.games.sheets.items() if other != kind for name in names(form)}
        return set(names(self.games.sheets[kind])) - others - self.derived.keys()
