"""Why the shared core refuses a command."""

from rules.refusal import TypedRefusal


class AboutUnit(TypedRefusal):
    unit: str


class AboutWeapon(AboutUnit):
    weapon: str


class AboutItem(AboutUnit):
    item: str


class AboutText(TypedRefusal):
    text: str


class AboutName(TypedRefusal):
    name: str


class OverLimit(TypedRefusal):
    limit: int


class BadChoice(TypedRefusal, code="bad-choice"):
    field: str
    text: str
    choices: list[str]


class BadDice(AboutText, code="bad-dice"): ...


class BadUrl(TypedRefusal, code="bad-url"): ...


class EitherOption(TypedRefusal, code="either-option"):
    first: str
    second: str


class FieldRequired(TypedRefusal, code="field-required"):
    field: str


class NameComma(AboutName, code="name-comma"): ...


class NameEmpty(TypedRefusal, code="name-empty"): ...


class NegativeAmount(AboutText, code="negative-amount"): ...


class NoSuchField(TypedRefusal, code="no-such-field"):
    field: str
    choices: list[str]


class NotANumber(TypedRefusal, code="not-a-number"):
    field: str
    text: str


class NotWhole(TypedRefusal, code="not-whole"):
    field: str
    text: str


class OutOfRange(TypedRefusal, code="out-of-range"):
    field: str
    low: float
    high: float


class TooLarge(OverLimit, code="too-large"): ...


class TooLong(OverLimit, code="too-long"):
    text: str


class TooManyDice(OverLimit, code="too-many-dice"): ...


class TooManySides(OverLimit, code="too-many-sides"): ...


class TooManyConditions(OverLimit, code="too-many-conditions"): ...


class TooManyRequests(OverLimit, code="too-many-requests"): ...


class TooManyUnits(OverLimit, code="too-many-units"): ...


class TooMuchGear(OverLimit, code="too-much-gear"): ...


class TooManyNotes(OverLimit, code="too-many-notes"): ...


class GearNameTaken(AboutName, code="gear-name-taken"): ...


class NoSuchGear(AboutUnit, code="no-such-gear"):
    name: str


class WrongGear(TypedRefusal, code="wrong-gear"):
    gear: str
    kind: str


class WrongKind(AboutName, code="wrong-kind"):
    kind: str


class WrongGame(AboutName, code="wrong-game"):
    system: str


class SheetInFight(AboutName, code="sheet-in-fight"): ...


class StillDown(AboutName, code="still-down"): ...


class NoHpLeft(AboutName, code="no-hp-left"): ...


class NoFight(TypedRefusal, code="no-fight"): ...


class FightOver(TypedRefusal, code="fight-over"): ...


class NotBegun(TypedRefusal, code="not-begun"): ...


class AlreadyBegun(TypedRefusal, code="already-begun"): ...


class NobodyJoined(TypedRefusal, code="nobody-joined"): ...


class AlreadyJoined(AboutName, code="already-joined"): ...


class OnlyOne(AboutName, code="only-one"): ...


class CannotHide(AboutUnit, code="cannot-hide"): ...


class RevealFirst(AboutUnit, code="reveal-first"): ...


class UnitGone(TypedRefusal, code="unit-gone"): ...


class IsDraft(AboutName, code="is-draft"): ...


class TooManyChanges(TypedRefusal, code="too-many-changes"):
    limit: int


class AlreadyAsked(TypedRefusal, code="already-asked"): ...


class AlreadyDecided(TypedRefusal, code="already-decided"): ...


class DeathUndecided(TypedRefusal, code="death-undecided"):
    names: list[str]


class NotInGame(TypedRefusal, code="not-in-game"):
    system: str


class OptionNotInGame(TypedRefusal, code="option-not-in-game"):
    option: str


class StillMissing(TypedRefusal, code="still-missing"):
    names: list[str]


class RoundWaits(TypedRefusal, code="round-waits"): ...


class NotYourTurn(AboutUnit, code="not-your-turn"):
    names: list[str]


class NoNpcDue(TypedRefusal, code="no-npc-due"):
    names: list[str]


class NoOrders(AboutUnit, code="no-orders"): ...


class OddsSecret(TypedRefusal, code="odds-secret"):
    target: str


class IsDead(AboutUnit, code="is-dead"): ...


class IsDying(AboutUnit, code="is-dying"): ...


class IsDisabled(AboutUnit, code="is-disabled"): ...


class IsOut(AboutUnit, code="is-out"): ...


class IsAbandoned(AboutUnit, code="is-abandoned"): ...


class OwnTarget(AboutUnit, code="own-target"): ...


class NoSuchCondition(AboutUnit, code="no-such-condition"):
    name: str


class Unarmed(AboutUnit, code="unarmed"): ...


class WeaponDropped(AboutWeapon, code="weapon-dropped"): ...


class WeaponBroken(AboutWeapon, code="weapon-broken"): ...


class WeaponEmpty(AboutWeapon, code="weapon-empty"): ...


class ItemEmpty(AboutItem, code="item-empty"): ...


class NothingDropped(AboutUnit, code="nothing-dropped"): ...


class NotHurt(AboutUnit, code="not-hurt"): ...


class NotGrave(AboutUnit, code="not-grave"): ...


class TooMuchAsked(OverLimit, code="too-much-asked"): ...


class NothingToAsk(TypedRefusal, code="nothing-to-ask"): ...


class EffectChanged(TypedRefusal, code="effect-changed"): ...


class OnlyPartsLeft(AboutUnit, code="only-parts-left"): ...


class NothingToRepair(AboutUnit, code="nothing-to-repair"): ...


class RepairWhat(AboutUnit, code="repair-what"): ...


class NoneToRepair(TypedRefusal, code="none-to-repair"):
    names: list[str]


class NoneHurt(TypedRefusal, code="none-hurt"):
    names: list[str]


class NoSuchSlot(AboutUnit, code="no-such-post"): ...


# By status. A unit that is active and still cannot act has been left by whoever drove it.
OUT_OF_ACTION: dict[str, type[AboutUnit]] = {
    "active": IsAbandoned,
    "disabled": IsDisabled,
    "dying": IsDying,
    "dead": IsDead,
    "out": IsOut,
}


class NeedsField(TypedRefusal, code="needs-field"):
    field: str
    choices: list[str]


class NoSenseTogether(TypedRefusal, code="no-sense-together"):
    first: str
    second: str


class ForeignField(TypedRefusal, code="foreign-field"):
    label: str
    field: str


class TriggerHarmsBearer(TypedRefusal, code="trigger-harms-bearer"):
    field: str


class DamageIsRolled(TypedRefusal, code="damage-is-rolled"): ...


class FiresByItself(AboutItem, code="fires-by-itself"): ...


class NotReady(AboutItem, code="not-ready"):
    round: int


class NoCure(AboutItem, code="no-cure"): ...


class TooManyTargets(OverLimit, code="too-many-targets"):
    item: str


class OtherSide(AboutUnit, code="other-side"):
    target: str


class Stopped(AboutUnit):
    condition: str


class CannotAct(Stopped, code="cannot-act"): ...


class CannotMove(Stopped, code="cannot-move"): ...


class CannotAttack(Stopped, code="cannot-attack"): ...


class CannotFlee(Stopped, code="cannot-flee"): ...


class NoRoundsBetweenFights(TypedRefusal, code="no-rounds-between-fights"): ...


class TargetGone(TypedRefusal, code="target-gone"): ...


class NobodyToAsk(TypedRefusal, code="nobody-to-ask"): ...


class NoZones(TypedRefusal, code="no-zones"): ...


class NoSuchZone(AboutText, code="no-such-zone"):
    names: list[str]


class TooManyZones(OverLimit, code="too-many-zones"): ...


class OwnNeighbour(AboutName, code="own-neighbour"): ...


class ZoneUnchanged(AboutName, code="zone-unchanged"): ...


class FieldCut(AboutName, code="field-cut"):
    names: list[str]


class NotForZones(TypedRefusal, code="not-for-zones"):
    condition: str


class HeldByZone(AboutUnit, code="held-by-zone"):
    condition: str
    zone: str


class TooFar(AboutUnit, code="too-far"):
    zone: str
    way: str


class OutOfReach(AboutUnit, code="out-of-reach"):
    target: str
    zone: str  # the target's
    distance: int
    range: int


class NotInTouch(OutOfReach, code="not-in-touch"):
    """A target is out of reach, where the range is 0."""


class NoSuchSide(AboutText, code="no-such-side"):
    side: list[str]  # those that there are


class StillPrivate(TypedRefusal, code="still-private"): ...


class DiceUnread(BadDice, code="dice-unread"):
    rest: str


class SecondAmount(DiceUnread, code="second-amount"): ...


class IdleWord(DiceUnread, code="idle-word"): ...


class TwoAmounts(BadDice, code="two-amounts"): ...


class CriticalRange(BadDice, code="critical-range"): ...


class DividesBonus(BadDice, code="divides-bonus"): ...


class LooseMultiplier(BadDice, code="loose-multiplier"): ...


class RangeOfNumbers(BadDice, code="range-of-numbers"):
    dice: str


class NegativeOnSheet(NegativeAmount, code="negative-on-sheet"): ...


class DividesByZero(AboutText, code="divides-by-zero"): ...


class NeverEnds(AboutText, code="never-ends"): ...


class NoLoneDie(AboutText, code="no-lone-die"): ...


class ThousandsOrDecimals(AboutText, code="thousands-or-decimals"): ...


class TooManyRepeats(OverLimit, code="too-many-repeats"): ...


class RepeatsElsewhere(AboutText, code="repeats-elsewhere"): ...


class NoDie(AboutText, code="no-die"):
    dice: str


class AlreadyTheirTurn(AboutUnit, code="already-their-turn"): ...


class NoStandardAction(AboutUnit, code="no-standard-action"): ...


class TurnBegun(AboutUnit, code="turn-begun"): ...


class AlreadyDeclared(AboutUnit, code="already-declared"): ...


class HeldFast(AboutUnit):
    """The base of a game's refusal to move a unit that another holds."""


class FormulaFailed(TypedRefusal):
    """A game's formula cannot be worked out as things stand. `rule` is its key, or the gear that it is on."""

    rule: str


class FormulaDividesByZero(FormulaFailed, code="formula-zero"): ...


class FormulaHasBadDice(FormulaFailed, code="formula-dice"): ...


class FormulaTooLarge(FormulaFailed, code="formula-large"): ...


class FormulaTooLong(FormulaFailed, code="formula-long"): ...


class FormulaLacksName(FormulaFailed, code="formula-name"):
    text: str


class FormulaUnread(AboutText, code="formula-unread"):
    rest: str


class FormulaUnfinished(AboutText, code="formula-unfinished"): ...


class FormulaTooDeep(TypedRefusal, code="formula-deep"): ...


class WrongArguments(AboutText, code="wrong-arguments"):
    example: str


class NoSuchName(AboutText, code="no-such-name"):
    choices: list[str]


class MisspeltName(AboutText, code="misspelt-name"):
    first: str


class NoDiceHere(AboutText, code="no-dice-here"): ...


class BadPrice(AboutText, code="bad-price"):
    choices: list[str]


class NoCounters(TypedRefusal, code="no-counters"): ...


class CannotPay(AboutItem, code="cannot-pay"):
    amount: int
    term: str
    left: int


class GearOfTheGame(AboutName, code="gear-of-the-game"): ...


class NoOdds(TypedRefusal, code="no-odds"): ...


class NotEnough(AboutUnit, code="not-enough"):
    amount: int
    term: str
    left: int


class CounterFull(AboutUnit, code="counter-full"):
    term: str
    left: int
    limit: int


class CounterRenews(TypedRefusal, code="counter-renews"):
    term: str


class NoRoomForAmount(AboutUnit, code="no-room-for-amount"):
    term: str
    amount: int


class NoRoomForGear(AboutUnit, code="no-room-for-gear"):
    limit: int


class GivenToAll(TypedRefusal, code="given-to-all"):
    item: str


class PartOfIt(AboutUnit, code="part-of-it"):
    item: str


class CannotHold(AboutUnit, code="cannot-hold"):
    item: str


class HasOneAlready(AboutUnit, code="has-one-already"):
    item: str


class OnlyOneToGive(AboutUnit, code="only-one-to-give"):
    item: str


class TooManyCounters(AboutUnit, code="too-many-counters"):
    limit: int


class BadCounterName(AboutName, code="bad-counter-name"): ...


class NotACounter(AboutName, code="not-a-counter"): ...


class TooManyQuestions(TypedRefusal, code="too-many-questions"):
    limit: int


class NotInADuel(TypedRefusal, code="not-in-a-duel"):
    option: str


class NobodyToAskInADuel(TypedRefusal, code="nobody-to-ask-in-a-duel"): ...


class AskedOnce(TypedRefusal, code="asked-once"): ...


class NoSideToJoin(TypedRefusal, code="no-side-to-join"): ...


class DuelAwaitsADeath(TypedRefusal, code="duel-awaits-a-death"): ...


class NotADuellist(TypedRefusal, code="not-a-duellist"): ...


class AlreadyRelented(TypedRefusal, code="already-relented"): ...
