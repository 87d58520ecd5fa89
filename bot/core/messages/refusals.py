"""The shared rules' refusals, in words."""

from bot.text.refusals import Wording
from bot.text.translator import N_
from rules import refusals

REFUSALS: Wording = {
    refusals.BadChoice: N_("“{text}” is not a value for {field}. Choose from {choices}."),
    refusals.BadDice: N_("“{text}” is not a number or dice. Write it like `12` or `2d6+3`."),
    refusals.DiceUnread: N_(
        "In “{text}”, this part is not understood: “{rest}”. `/rules topic:dice` has the notation."
    ),
    refusals.SecondAmount: N_(
        "In “{text}”, “{rest}” would not be counted. To add it, write one sum, like `1d8+3+2d6`. A note goes after `#`."
    ),
    refusals.IdleWord: N_(
        "In “{text}”, “{rest}” would change nothing. Write it in the dice, like `8d6/2`, or use the option for it. A "
        "note goes after `#`."
    ),
    refusals.TwoAmounts: N_(
        "“{text}” would divide one amount by the other. Give only one, or add a weapon for each. To divide, write `//`."
    ),
    refusals.CriticalRange: N_(
        "“{text}” seems to hold a critical range or multiplier, but `/` divides. Give the damage alone."
    ),
    refusals.DividesBonus: N_(
        "In “{text}”, `/` would divide only the number before it. Use brackets, like `(2d6+4)/2`."
    ),
    refusals.LooseMultiplier: N_(
        "In “{text}”, `x` could be a critical multiplier or a number of attacks: leave those out. To multiply it all,"
        " write it like `(2d6+4)*2`."
    ),
    refusals.RangeOfNumbers: N_("“{text}” looks like a range. Write it as dice: `{dice}`."),
    refusals.NegativeOnSheet: N_("“{text}” is negative. Give a positive amount."),
    refusals.DividesByZero: N_("“{text}” could divide by zero."),
    refusals.NeverEnds: N_("“{text}” would never end, since every face rolls again."),
    refusals.NoLoneDie: N_("Advantage and disadvantage need a single die, as in `d20+3 adv`, and “{text}” has none."),
    refusals.ThousandsOrDecimals: N_("“{text}” could be read two ways. Write it with no thousands separator."),
    refusals.TooManyRepeats: N_("A roll is repeated from 1 to {limit} times."),
    refusals.RepeatsElsewhere: N_(
        "“{text}” asks for several rolls, and only `/roll` repeats. To multiply, write it like `3*2d6`."
    ),
    refusals.NoDie: N_("“{text}” names no die. Did you mean `{dice}`?"),
    refusals.BadUrl: N_("A portrait is the address of a picture, starting with `https://`."),
    refusals.EitherOption: N_("Give {first} or {second}, not both."),
    refusals.FieldRequired: N_("Give a value for {field}."),
    refusals.NameComma: N_("A name cannot hold a comma, since commas separate targets: {name}."),
    refusals.NameEmpty: N_("A name needs at least one visible character."),
    refusals.NegativeAmount: N_(
        "“{text}” is negative. Give a positive amount: `/damage` takes HP and `/heal` gives them."
    ),
    refusals.NoSuchField: N_("There is no field {field} here. The fields are {choices}."),
    refusals.NotANumber: N_("{field} takes a number, not “{text}”."),
    refusals.NotWhole: N_("{field} takes a whole number, not “{text}”."),
    refusals.OutOfRange: N_("{field} must be between {low} and {high}."),
    refusals.TooLarge: N_("That is too large: the limit is {limit}."),
    refusals.TooLong: N_("“{text}” is too long: the limit is {limit} characters."),
    refusals.TooManyDice: N_("Too many dice: the limit is {limit}."),
    refusals.TooManySides: N_("A die has {limit} sides at most."),
    refusals.TooManyConditions: N_("A unit has {limit} conditions at most. Remove one with `/condition remove`."),
    refusals.TooManyRequests: N_("{limit} requests already wait here, which is the limit. Ask a GM to decide them."),
    refusals.TooManyQuestions: N_("{limit} questions already wait, which is the limit. Close some on `/gm desk`."),
    refusals.NotInADuel: N_("Nobody adds {option} in a duel, since no GM is there to allow it."),
    refusals.NobodyToAskInADuel: N_("That takes a GM, and a duel calls none. Ask once it is over."),
    refusals.AskedOnce: N_("You have already asked to join this duel."),
    refusals.NoSideToJoin: N_("You cannot take that side: it has nobody left, or you fight against it."),
    refusals.DuelAwaitsADeath: N_("A death waits for a GM. The duel ends by itself once they have decided."),
    refusals.NotADuellist: N_("Only those who still fight in this duel, or a GM, can end it."),
    refusals.AlreadyRelented: N_("Your offer to stop stands. To leave at once, use `/action surrender`."),
    refusals.TooManyUnits: N_("A fight holds {limit} units at most. Make room with `/init remove`."),
    refusals.TooManyNotes: N_("A sheet holds {limit} notes at most. Make room by emptying one with `/sheet note`."),
    refusals.TooMuchGear: N_("A sheet holds {limit} pieces of gear at most. Make room with `/sheet drop`."),
    refusals.GearNameTaken: N_("Other gear on this sheet is already called {name}. Choose another name."),
    refusals.NoSuchGear: N_("{unit} has nothing called {name}. `/sheet show` lists the gear."),
    refusals.WrongGear: N_("This kind of sheet ({kind}) takes no such gear ({gear})."),
    refusals.WrongKind: N_("{name} is another kind of sheet ({kind}). Choose another name."),
    refusals.WrongGame: N_("{name} is not a {system} sheet. Make one with `/sheet`."),
    refusals.SheetInFight: N_("{name} is in a fight. End it, or use `/init remove`, first."),
    refusals.StillDown: N_("{name} is still down, and needs `/heal` before another fight."),
    refusals.NoHpLeft: N_("{name} would have no HP left. Lower `hp_lost` with `/sheet edit`."),
    refusals.NoFight: N_("There is no fight here. A GM opens one with `/init start`."),
    refusals.FightOver: N_("That fight is over. A GM opens the next with `/init start`."),
    refusals.NotBegun: N_("The fight has not begun. A GM starts it with `/init begin`."),
    refusals.AlreadyBegun: N_("The fight has already begun. `/status` shows where it stands."),
    refusals.NobodyJoined: N_("Nobody is in the fight yet. Players use `/init join`, and GMs `/init add`."),
    refusals.AlreadyJoined: N_("{name} is already in this fight."),
    refusals.OnlyOne: N_("There is only one {name}. `count` is for NPC templates."),
    refusals.CannotHide: N_("{unit} belongs to a player. Only a GM's NPCs can be hidden."),
    refusals.RevealFirst: N_("{unit} is hidden. Reveal it first, with `/init reveal`."),
    refusals.UnitGone: N_("That unit is no longer in the fight. `/status` shows who is."),
    refusals.IsDraft: N_(
        "{name} is a draft, and cannot play until a GM approves it. `/sheet show` has its Submit button."
    ),
    refusals.TooManyChanges: N_("One request holds {limit} changes at most. Wait for a GM to decide those that wait."),
    refusals.AlreadyAsked: N_("That request already waits for a GM."),
    refusals.AlreadyDecided: N_(
        "That request has already been decided, was taken back, or has followed its sheet out of the fight. "
        "`/gm desk` has all that still waits."
    ),
    refusals.DeathUndecided: N_("First decide the fate of {names}, with `/gm approve` or `/gm refuse`."),
    refusals.NotInGame: N_("{system} has no such action. `/rules` lists what it has."),
    refusals.OptionNotInGame: N_("The {option} option does not apply in this game. Leave it out."),
    refusals.StillMissing: N_("Still waiting for {names}. `/round next force:True` goes on without them."),
    refusals.AlreadyTheirTurn: N_("It is already {unit}'s turn."),
    refusals.NoStandardAction: N_("{unit} has no standard action left this turn."),
    refusals.TurnBegun: N_("That takes a whole turn, and {unit} has begun this one."),
    refusals.AlreadyDeclared: N_("{unit} has already declared. Declare something else to replace it."),
    refusals.RoundWaits: N_("The round is over. A GM opens the next with `/round next`."),
    refusals.NotYourTurn: N_("It is not {unit}'s turn. The fight is waiting for {names}."),
    refusals.NoNpcDue: N_("No NPC has a move to make now. `/status` shows who does."),
    refusals.NoOrders: N_("{unit} has no orders to clear."),
    refusals.OddsSecret: N_("Those odds turn on {target}'s numbers, which are secret."),
    refusals.IsDead: N_("{unit} is dead, and that is final. Choose someone else, or make a new sheet."),
    refusals.IsDying: N_("{unit} is down, and waits for a GM's decision. `/help` shows what is left to do."),
    refusals.IsDisabled: N_("{unit} is disabled, and cannot act. `/help` shows what is left to do."),
    refusals.IsOut: N_("{unit} is out of this fight."),
    refusals.IsAbandoned: N_("{unit} has nobody aboard."),
    refusals.OwnTarget: N_("{unit} cannot be its own target. Choose another."),
    refusals.NoSuchCondition: N_("{unit} has no condition called {name}."),
    refusals.Unarmed: N_("{unit} has no weapon. Add one with `/sheet weapon`."),
    refusals.WeaponDropped: N_(
        "{unit} has dropped a weapon ({weapon}), and must pick it up to use it: `/action pickup`."
    ),
    refusals.WeaponBroken: N_("{unit}'s weapon ({weapon}) is broken. Name another, or ask for a `/repair`."),
    refusals.WeaponEmpty: N_("{unit}'s weapon ({weapon}) is out of ammunition. Name another, or ask for a `/repair`."),
    refusals.ItemEmpty: N_("{unit} has used that up ({item}). `/repair` restocks it."),
    refusals.NothingDropped: N_("{unit} has no such weapon to pick up."),
    refusals.NotHurt: N_("{unit} has lost no HP."),
    refusals.TooMuchAsked: N_("Your waiting requests can name {limit} units in all. Wait until a GM has decided some."),
    refusals.NotEnough: N_("{unit} has {left} {term}, which is less than {amount}."),
    refusals.CounterFull: N_("{unit} has {left} {term}, and can hold {limit} at most."),
    refusals.CounterRenews: N_("The game refills or resets {term}, so it cannot be given."),
    refusals.NoRoomForAmount: N_("{unit} cannot hold {amount} more {term}."),
    refusals.NoRoomForGear: N_("{unit} has {limit} pieces of gear, which is the limit. Make room with `/sheet drop`."),
    refusals.GivenToAll: N_("The game issues that to every sheet ({item}), so it cannot be given."),
    refusals.PartOfIt: N_("That is part of {unit} ({item}), and cannot be given."),
    refusals.CannotHold: N_(
        "{unit} cannot hold that ({item}): it is for another kind of sheet or another game, or needs a stat or a "
        "counter that is missing."
    ),
    refusals.HasOneAlready: N_(
        "{unit} already has something of that name ({item}). Rename one with `/sheet edit`, or use `/sheet drop`."
    ),
    refusals.OnlyOneToGive: N_("{unit} has only one of that ({item}). Name one recipient."),
    refusals.TooManyCounters: N_("{unit} has {limit} counters already. Remove one with `/sheet drop`."),
    refusals.BadCounterName: N_("A counter's name starts with a letter, and {name} does not."),
    refusals.NotACounter: N_("{name} is one of the sheet's own figures, and no counter. `/sheet edit` changes it."),
    refusals.NothingToAsk: N_("That would change nothing."),
    refusals.EffectChanged: N_("That request would no longer do what was shown. `/gm desk` has it as it stands."),
    refusals.OnlyPartsLeft: N_("{unit} is down. What is left of it takes its orders round by round, by the buttons."),
    refusals.NotGrave: N_("{unit} no longer has a grave wound."),
    refusals.NothingToRepair: N_("{unit} has nothing there to repair. For wounds, use `/heal`."),
    refusals.RepairWhat: N_("{unit} has several things to repair. Say with `item` which one gets that amount."),
    refusals.NoneToRepair: N_("{names} have nothing there to repair. For wounds, use `/heal`."),
    refusals.NoneHurt: N_("{names} have lost no HP."),
    refusals.NeedsField: N_("{field} means nothing alone. Give it with one of {choices}."),
    refusals.NoSenseTogether: N_(
        "{first} and {second} have no meaning together. Leave one out, or make two abilities."
    ),
    refusals.ForeignField: N_("This game has no use for {field} ({label}). Leave it out."),
    refusals.TriggerHarmsBearer: N_(
        "With `when`, an ability acts on its own bearer, so {field} would harm it. Only `when:hit` with `damage` "
        "strikes back."
    ),
    refusals.DamageIsRolled: N_(
        "An ability that deals damage always rolls to hit, unless it has `dodge`. Leave `roll` out."
    ),
    refusals.FiresByItself: N_("{unit}'s {item} fires by itself, and cannot be used at will."),
    refusals.NotReady: N_("{unit}'s {item} is ready again in round {round}."),
    refusals.NoCure: N_("Only a healing item works outside a fight, and {item} is not one."),
    refusals.TooManyTargets: N_("Too many targets: {item} takes {limit} at most."),
    refusals.OtherSide: N_("Outside a fight, {unit} can only treat its own side, and {target} is not on it."),
    refusals.CannotAct: N_("{unit} cannot act: {condition}."),
    refusals.CannotMove: N_("{unit} cannot move: {condition}."),
    refusals.CannotAttack: N_("{unit} cannot attack: {condition}."),
    refusals.CannotFlee: N_("{unit} cannot flee: {condition}."),
    refusals.NoRoundsBetweenFights: N_(
        "There are no rounds between fights. Leave `rounds` out, and the condition lasts until removed."
    ),
    refusals.TargetGone: N_("Its target is no longer there."),
    refusals.NobodyToAsk: N_("Standing orders are for when nobody is there to ask. Choose another `fallback`."),
    refusals.NoZones: N_("This fight has no zones. A GM adds one with `/zone add`."),
    refusals.NoSuchZone: N_("“{text}” is not the name of a zone. Choose from {names}."),
    refusals.TooManyZones: N_("A fight has {limit} zones at most. Make room with `/zone remove`."),
    refusals.OwnNeighbour: N_("{name} cannot be next to itself."),
    refusals.ZoneUnchanged: N_("{name} is already like that. `next-to`, `cover` and `condition` change it."),
    refusals.FieldCut: N_(
        "That would leave no way from {name} to {names}. Add one of them to `next-to`, or link them first."
    ),
    refusals.NotForZones: N_("A zone cannot hold that condition ({condition}), since nobody could shake it off."),
    refusals.HeldByZone: N_(
        "That comes from {unit}'s zone ({zone}): {condition}. Move the unit, or change the zone with `/zone add`."
    ),
    refusals.TooFar: N_("{zone} is too far for {unit} to reach at once. The way is {way}."),
    refusals.OutOfReach: N_(
        "{target} is out of {unit}'s range: in {zone}, at distance {distance}, and the range is {range}."
    ),
    refusals.NotInTouch: N_(
        "{target} is out of {unit}'s range: in {zone}, at distance {distance}. This works only within the same zone."
    ),
    refusals.NoSuchSide: N_("No unit in this fight is on the side “{text}”. Its sides: {side}."),
    refusals.StillPrivate: N_(
        "This lobby is private: it takes no player, and cannot begin. Show it first, with `/init open`."
    ),
    refusals.NoSuchSlot: N_("{unit} has no such part to hand over."),
}
