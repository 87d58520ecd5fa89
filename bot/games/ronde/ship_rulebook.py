"""How cruisers and stations fight in Ronde."""

from collections.abc import Iterator

from bot.core.messages.settings import NPC_DEATHS
from bot.features.rulebook import statements
from bot.games.ronde import settings
from bot.text.rule_words import RuleWords
from bot.text.topic import Chapter, Topic
from bot.text.translator import N_
from rules.ronde.book import BOOK, GRAZE


def _unexplained(words: RuleWords) -> Iterator[str]:
    """Yield what the book prints, whatever a campaign has made of it."""
    yield words.t(
        "The figure {number} stands beside bombers, with no explanation.", number=BOOK.number("ship.bomber_damage")
    )


_TOPICS = (
    Topic(
        key="ships-battles",
        title=N_("Cruisers and stations"),
        words=N_("ship, cruiser, station, hull, space battle, destroyed"),
        book=(N_("Cruisers fight other cruisers or space stations. The book has no statistics for either."),),
        rulings=(
            N_(
                "Unless its sheet says otherwise, a new ship has {ship_hull} HP of hull and {ship_cannons} cannons. "
                "A station differs only in never moving."
            ),
            N_(
                "Every round the ship acts once, and each wing in flight may take an order. With no order it does "
                "nothing. A round that resolves by itself waits until each player's wing has an order or is told to "
                "hold, or until the deadline."
            ),
            N_(
                "Ships fire in the order they joined, cannons then fighters then bombers, all at the strength they "
                "had when the round began. Weight plays no part."
            ),
            N_("People may be in the same fight, but neither can attack the other."),
            N_(
                "A hull at 0 goes to the GM like a death, and the crew's fate is theirs to tell. If the ship is "
                "destroyed, its hangar is lost and craft in flight fight on. If it is spared, it leaves with them."
            ),
            N_(
                "Craft that outlast their ship can be attacked, take orders, and keep their side in the fight. An "
                "NPC's attack by themselves. A ship at 0 launches and recalls nothing."
            ),
            N_(
                "Those craft can flee or surrender, with `/action` or **More…**, even a station's. They leave "
                "together, and a new order to them takes back a flight."
            ),
        ),
        settings=(NPC_DEATHS,),
    ),
    Topic(
        key="ships-cannons",
        title=N_("Cannon fire"),
        words=N_("cannons, guns, broadside, part"),
        book=(N_("A cruiser chooses among three targets: the enemy's fighters, its cannons, or the ship."),),
        rulings=(
            N_(
                "All the cannons still standing fire together, with the same roll and results as people, for "
                "{ship_cannon_damage} damage each. A mishap is left to the GM."
            ),
            N_(
                "Aimed at cannons, every {ship_cannon_hp} damage wrecks one, and the remainder is remembered. A ship "
                "that has lost them all cannot fire."
            ),
            N_(
                "Aimed at craft in flight, every {ship_craft_hp} damage downs one, fighters before bombers. The "
                "sheet can change all these figures."
            ),
            N_(
                "A ship's shield and armour protect its hull and nothing else. Cannons deal energy damage, fighters "
                "ballistic, and bombers explosive."
            ),
        ),
        settings=(settings.EXCEPTIONAL,),
    ),
    Topic(
        key="ships-wings",
        title=N_("Fighters and bombers"),
        words=N_("fighters, bombers, wing, deploy, launch, recall, hangar, strafing"),
        book=(
            N_("Getting craft out takes one round."),
            N_(
                "Fighters go after other fighters or cannons. Bombers can do so too, and they alone can strike the "
                "ship."
            ),
            _unexplained,
        ),
        rulings=(
            N_(
                "`/deploy-fighters` and `/action recall` each use the ship's action, and take effect as the round "
                "ends. Until then, craft being launched are safe and idle, and craft being recalled are still "
                "exposed."
            ),
            N_(
                "Against cannons or a hull, a wing makes the attack roll. Each fighter deals {ship_strafing_damage} "
                "damage."
            ),
            N_(
                "We take the bombers' figure to be their damage, {ship_bomber_damage}, and `bomber-damage` says how "
                "it is counted. The sheet can change both figures."
            ),
            N_("A GM can hand a wing to another player, with the `controller` and `wing` options of `/init set`."),
        ),
        settings=(settings.BOMBER_DAMAGE,),
    ),
    Topic(
        key="ships-dogfights",
        title=N_("Dogfights and fighter superiority"),
        words=N_("dogfight, superiority, outnumbered, screen"),
        book=(
            N_(
                "Between fighters, both sides roll {dogfight_roll}. The gap between the totals is how many craft the "
                "lower one loses."
            ),
            N_(
                "Outnumbering the enemy's fighters takes grazes off the table of results: {superiority_grazes}, or "
                "{superiority_grazes_at_ratio} from {superiority_ratio} to one."
            ),
        ),
        rulings=(
            statements.marked(
                GRAZE,
                N_(
                    "It is the weaker side's ships and wings that lose them, from the lowest total of "
                    "{results} up. Any "
                    "fighters against none count as the greater lead."
                ),
                N_("No result is a graze, so more fighters take nothing away."),
            ),
            N_(
                "For that, all the fighters in flight on the attacker's side are compared with those on the target's. "
                "Bombers are not counted."
            ),
            N_(
                "In a dogfight, equal totals cost nothing, and a wing loses no more than it has. Two wings sent "
                "at each other roll only once, each with its own bonus."
            ),
            N_(
                "Bombers may start a dogfight, with their own number. They are drawn into one only when their ship "
                "has no fighters out."
            ),
        ),
    ),
)
CHAPTER = Chapter("ships", N_("Ronde: ships"), "ronde", _TOPICS)
