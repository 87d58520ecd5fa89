"""The messages of what is wrong in a game file or a formula. Each gives the cause, then what to write."""

from bot.text.refusals import Wording
from bot.text.translator import N_
from rules import refusals
from rules.game_file import mistakes

REFUSALS: Wording = {
    refusals.FormulaDividesByZero: N_("The formula of {rule} divides by zero here. A GM can mend it."),
    refusals.FormulaHasBadDice: N_(
        "The formula of {rule} asks for dice that cannot be rolled, or too many. A GM can mend it."
    ),
    refusals.FormulaTooLarge: N_("The formula of {rule} gives a number that is too large. A GM can mend it."),
    refusals.FormulaTooLong: N_(
        "The game's formulas take too long for this move, and stop at {rule}. A GM can shorten them."
    ),
    refusals.FormulaLacksName: N_(
        "The formula of {rule} reads “{text}”, which the game does not have. A GM can mend it."
    ),
    refusals.FormulaUnread: N_(
        "In “{text}”, the part “{rest}” cannot be read. Put a sign such as `+` or `*` between terms, and `_` for a "
        "space in a name."
    ),
    refusals.FormulaUnfinished: N_("“{text}” stops too soon. Add the missing term or bracket."),
    refusals.FormulaTooDeep: N_("This formula has too many brackets or factors. Move a part of it to `[figures]`."),
    refusals.WrongArguments: N_("In “{text}”, a function has too many or too few parts. Write it like {example}."),
    refusals.NoSuchName: N_("“{text}” is not a name that can be used here. These can: {choices}."),
    refusals.MisspeltName: N_("“{text}” is not a name that can be used here. Did you mean {first}?"),
    refusals.NoDiceHere: N_("“{text}” has dice, and this must be a fixed number. Write a number, or a sum of stats."),
    refusals.BadPrice: N_(
        "“{text}” does not end with one of the game's counters: {choices}. Write the amount, then the counter."
    ),
    refusals.NoCounters: N_(
        "This game has no counter to spend. A GM makes one with `/counter`, or under `[counters]` in its file."
    ),
    refusals.CannotPay: N_("{item} costs {amount} {term}, and {unit} has {left}."),
    refusals.GearOfTheGame: N_("The game gives {name} to every sheet, so it cannot be removed from one."),
    refusals.NoOdds: N_("This attack has no results to count: the GM rules on it."),
    mistakes.MisspeltKey: N_("“{text}” is not a key here. Did you mean {first}?"),
    mistakes.UnknownKey: N_("“{text}” is not a key here. These are: {keys}."),
    mistakes.MisplacedKey: N_("“{text}” is not a key here. Put it under {first}."),
    mistakes.KeyBelongsAtTop: N_("“{text}” belongs at the top of the file, before the first heading in brackets."),
    mistakes.KeyNotInBook: N_(
        "“{text}” cannot be changed in this book's game. Remove it, or write a game of your own."
    ),
    mistakes.KeyMissing: N_("Something is missing. Add {example}."),
    mistakes.WrongValue: N_("{field} has the wrong kind of value. Write it like {example}."),
    mistakes.TooManyEntries: N_("{field} holds {limit} entries at most. Remove some."),
    mistakes.NameUsedTwice: N_("“{text}” is used twice. Rename one of the two."),
    mistakes.NameReserved: N_("“{text}” already has a meaning in formulas or on sheets. Choose another name."),
    mistakes.NamedLikeADie: N_("“{text}” would be read as a die. Choose another name."),
    mistakes.NotAName: N_(
        "“{text}” cannot be a name. Start with a letter, and use only letters, digits and spaces, 40 at most."
    ),
    mistakes.FigureNeedsItself: N_("“{text}” is worked out from itself. Use a number or other names in its formula."),
    mistakes.FiguresNeedEachOther: N_(
        "These need each other, so none can be worked out: {choices}. Take one out of the other's formula."
    ),
    mistakes.RollComesLater: N_(
        "“{text}” is not rolled yet at this point. Move that roll higher, or write `self.` before a stat of that name."
    ),
    mistakes.CostIsAnAction: N_('`cost` is the action that it takes. For a price, write it like `spends = "3 mana"`.'),
    mistakes.BadRange: N_('“{text}” is not a range. Write it like `"1"`, `"6-8"` or `"26+"`.'),
    mistakes.RangeNeedsARoll: N_('`on` reads a roll, and there is none. Add `attack = "d6"` under `[rolls]`.'),
    mistakes.AfterACertainResult: N_(
        "{name} can never hold, since “{text}” before it always does. Move it higher, or give that one an "
        "`on` or a `when`."
    ),
    mistakes.ResultCovered: N_(
        "{name} can never hold, since the results before it take all its cases. Move it higher, or change it."
    ),
    mistakes.NeverHolds: N_("{name} can never hold: “{text}” is never true. Check it against the dice."),
    mistakes.DiesAboveZero: N_("`dies_at` is 0 or less, since it counts HP below zero. Write it like `dies_at = -10`."),
    mistakes.FiguresTooLong: N_(
        "The figures are too long together: they hold {limit} numbers, names and signs at most. Shorten some."
    ),
    mistakes.NobodyDies: N_('Nobody dies with `down = "out"`, so `dies_at` does nothing. Remove one of the two.'),
}
