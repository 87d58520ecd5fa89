"""Every refusal says why, and what to do."""

from bot.text.markup import INVISIBLE, defused
from bot.text.post import Post
from bot.text.terms import fill
from bot.text.translator import N_, Translator
from rules.refusal import Refusal

_QUOTE = "\n>>> "
WORDING = {
    # What was typed
    "bad-choice": N_("“{text}” is not a value for {field}. Choose from {choices}."),
    "bad-dice": N_("“{text}” is not a number or dice. Write it like `12` or `2d6+3`."),
    "bad-duration": N_("“{text}” is not a duration. Write it like `36h`, `2 days` or `1d12h`."),
    "duration-range": N_("A duration must be between 10 minutes and 365 days."),
    "bad-url": N_("A portrait is the address of a picture, starting with `https://`."),
    "either-option": N_("Give {first} or {second}, not both."),
    "field-required": N_("Give a value for {field}."),
    "one-option-needed": N_("Nothing to do: give at least one of {choices}."),
    "name-comma": N_("A name cannot hold a comma, since commas separate targets: {name}."),
    "name-empty": N_("A name needs at least one visible character."),
    "negative-amount": N_("“{text}” is negative. Give a positive amount: `/damage` takes HP and `/heal` gives them."),
    "no-such-field": N_("There is no field {field} here. The fields are {choices}."),
    "not-a-number": N_("{field} takes a number, not “{text}”."),
    "ambiguous-number": N_("“{text}” could be read two ways in {field}. Write it with no thousands separator."),
    "not-a-flag": N_("{field} takes yes or no, not “{text}”."),
    "not-whole": N_("{field} takes a whole number, not “{text}”."),
    "out-of-range": N_("{field} must be between {low} and {high}."),
    "too-large": N_("That is too large: the limit is {limit}."),
    "too-long": N_("“{text}” is too long: the limit is {limit} characters."),
    "too-many-dice": N_("Too many dice: the limit is {limit}."),
    "too-many-sides": N_("A die has {limit} sides at most."),
    "unknown-name": N_("Nothing here is called “{text}”. Pick from the list that appears as you type."),
    "near-name": N_("Nothing here is called “{text}”. Did you mean {name}?"),
    "ambiguous-name": N_("“{text}” fits several: {names}. Type more, or pick from the list."),
    # Limits
    "too-fast": N_("Slow down: the limit is {limit} commands in 10 seconds."),
    "too-many-conditions": N_("A unit has {limit} conditions at most. Remove one with `/condition remove`."),
    "too-many-requests": N_("{limit} requests already wait here, which is the limit. Ask a GM to decide them."),
    "too-many-units": N_("A fight holds {limit} units at most. Make room with `/init remove`."),
    "too-much-gear": N_("A sheet holds {limit} pieces of gear at most. Make room with `/sheet drop`."),
    "too-many-sheets": N_("A campaign holds {limit} sheets at most. Make room with `/sheet delete`."),
    "too-many-own-sheets": N_("A player has {limit} sheets at most. Make room with `/sheet delete`."),
    # Who may
    "server-only": N_("Roundkeeper plays in a server's channels, not in direct messages."),
    "gm-only": N_("Only a GM of this campaign can do that. `/help` shows what you can do."),
    "not-yours": N_("{unit} is not yours to play. `/help` shows what you can do."),
    "not-your-sheet": N_("{name} is not your sheet. Ask its owner or a GM."),
    "sheet-secret": N_("{name} is fighting on another side, so that sheet is closed to you until the fight ends."),
    "no-unit": N_("You have no unit in this fight. Join with `/init join`."),
    "which-unit": N_("Say who acts with `unit`: {names}."),
    "name-the-unit": N_("Say which unit you mean with `unit`."),
    "not-awaited": N_("The fight is not waiting for any unit of yours."),
    "needs-manage-channels": N_("That takes the Manage Channels permission on the channel."),
    "needs-manage-server": N_("That takes a GM of this campaign, or the Manage Server permission."),
    # Campaigns and sheets
    "no-campaign": N_("There is no campaign here yet. A GM opens one with `/init start` or `/campaign create`."),
    "campaign-name-taken": N_("This server already has a campaign called {name}. Choose another name."),
    "linked-elsewhere": N_("That channel belongs to another campaign. One of its GMs can `/campaign unlink` it."),
    "not-linked": N_("That channel has no link of its own. `/campaign show` lists the linked ones."),
    "runs-none": N_("You run no campaign on this server. Open one with `/campaign create`."),
    "which-campaign": N_("Say which with `campaign`: {names}."),
    "last-gm": N_("A campaign needs a named GM. Appoint another one first."),
    "already-in-use": N_("This new campaign is already in use, so it stays. `/campaign link` can move the channel."),
    "no-change": N_("That is already so. Nothing changed."),
    "not-a-member": N_("Name the new owner with an @mention, or type `npc`."),
    "name-taken": N_("There is already a sheet called {name}. Choose another name, or use `/sheet edit`."),
    "gear-name-taken": N_("Other gear on this sheet is already called {name}. Choose another name."),
    "no-such-gear": N_("{unit} has nothing called {name}. `/sheet show` lists the gear."),
    "wrong-gear": N_("This kind of sheet ({kind}) takes no such gear ({gear})."),
    "wrong-kind": N_("{name} is another kind of sheet ({kind}). Choose another name."),
    "wrong-game": N_("{name} is not a {system} sheet. Make one with `/sheet`."),
    "no-sheet": N_("You have no living sheet for this game. Click Join, or make one with `/sheet`."),
    "which-sheet": N_("Say which with `sheet`: {names}."),
    "sheet-in-fight": N_("{name} is in a fight. End it, or use `/init remove`, first."),
    "sheet-busy": N_("{name} is in another fight, or waits for a GM's decision. That must end first."),
    "different-fights": N_("Those targets are not in the same fight or game. Name them in separate commands."),
    "is-template": N_("{name} is a template, which fights only copy. Use `/sheet edit`, or make it unique."),
    "no-hp-left": N_("{name} would have no HP left. Lower `hp_lost` with `/sheet edit`."),
    # The fight
    "no-fight": N_("There is no fight here. A GM opens one with `/init start`."),
    "fight-running": N_("A fight is already under way here. End it with `/init end`, or use another thread."),
    "fight-over": N_("That fight is over. A GM opens the next with `/init start`."),
    "not-begun": N_("The fight has not begun. A GM starts it with `/init begin`."),
    "already-begun": N_("The fight has already begun. `/status` shows where it stands."),
    "nobody-joined": N_("Nobody is in the fight yet. Players use `/init join`, and GMs `/init add`."),
    "already-joined": N_("{name} is already in this fight."),
    "only-one": N_("There is only one {name}. `count` is for NPC templates."),
    "cannot-hide": N_("{unit} belongs to a player. Only a GM's NPCs can be hidden."),
    "reveal-first": N_("{unit} is hidden. Reveal it first, with `/init set hidden:False`."),
    "unit-gone": N_("That unit is no longer in the fight. `/status` shows who is."),
    "stale": N_("That button is out of date: the fight has moved on. `/status` shows where it stands."),
    "already-asked": N_("That request already waits for a GM."),
    "already-decided": N_("That request has already been decided, or was taken back."),
    "no-request": N_("Nothing waits for a decision. `/gm desk` shows all that waits on you."),
    "desk-changed": N_("The desk has changed since you opened it. Open `/gm desk` again."),
    "death-undecided": N_("First decide the fate of {names}, with `/gm approve` or `/gm refuse`."),
    "not-in-game": N_("{system} has no such action. `/rules` lists what it has."),
    "option-not-in-game": N_("The {option} option does not apply in this game. Leave it out."),
    "still-missing": N_("Still waiting for {names}. `/round next force:True` goes on without them."),
    "round-waits": N_("The round is over. A GM opens the next with `/round next`."),
    "not-your-turn": N_("It is not {unit}'s turn. The fight is waiting for {names}."),
    "already-their-turn": N_("It is already {unit}'s turn."),
    "already-declared": N_("{unit} has already declared. Declare something else to replace it."),
    "no-standard-action": N_("{unit} has no standard action left. Move, or end the turn."),
    "no-npc-due": N_("No NPC has a move to make now. `/status` shows who does."),
    "no-orders": N_("{unit} has no orders to clear."),
    "forecast-one-side": N_("A forecast needs two sides that can still fight. Add units with `/init add`."),
    "forecast-busy": N_("Another forecast is running. Try again in a few seconds."),
    "forecast-failed": N_("The forecast did not finish in time. Try it with fewer units."),
    "odds-secret": N_("Those odds turn on {target}'s numbers, which are secret."),
    # Units
    "is-dead": N_("{unit} is dead, and that is final. Choose someone else, or make a new sheet."),
    "is-dying": N_("{unit} is down, and waits for a GM's decision."),
    "is-disabled": N_("{unit} is disabled. Its pilot can still speak or eject."),
    "is-out": N_("{unit} is out of this fight."),
    "is-abandoned": N_("{unit} has no pilot aboard."),
    "own-target": N_("{unit} cannot be its own target. Choose another."),
    "out-of-scale": N_("People and ships cannot reach each other: {unit} needs another target than {target}."),
    "grappled": N_("{unit} is grappled. Break free with `/action manoeuvre` and choose “escape”."),
    "not-grappled": N_("{unit} is not grappled."),
    "no-such-condition": N_("{unit} has no condition called {name}."),
    "unarmed": N_("{unit} has no weapon. Add one with `/sheet weapon`."),
    "weapon-dropped": N_("{unit} dropped that weapon ({weapon}). Use `/action pickup`, or name another."),
    "weapon-broken": N_("{unit}'s weapon ({weapon}) is broken. Name another, or ask for a `/repair`."),
    "weapon-empty": N_("{unit}'s weapon ({weapon}) is out of ammunition. Name another, or ask for a `/repair`."),
    "item-empty": N_("{unit} has used that up ({item}). `/repair` restocks it."),
    "no-items": N_("{unit} has no item or ability. Add one with `/sheet item`."),
    "nothing-dropped": N_("{unit} has no such weapon to pick up."),
    "not-hurt": N_("{unit} has lost no HP."),
    "not-grave": N_("{unit} no longer has a grave wound."),
    "care-too-basic": N_("That care is too basic for {unit} ({wound}). It takes at least: {care}."),
    "nothing-to-repair": N_("{unit} has nothing there to repair. For wounds, use `/heal`."),
    "shield-range": N_("{unit}'s shield goes from 0 to {high}. `/sheet edit` changes the maximum."),
    "charges-start-full": N_("Shield charges start every fight full. `/sheet edit` changes their number."),
    "ships-only": N_("That is for ships, and {unit} is not one."),
    "people-only": N_("{unit} is a ship: choose with `using` and `part`, not `weapon` or `intent`."),
    "no-such-post": N_("{unit} has no wing to hand over."),
    "no-cannons": N_("{unit} has no cannons left."),
    "no-craft-out": N_("{unit} has no craft in flight."),
    "wing-not-out": N_("{unit} has no {wing} in flight. `/deploy-fighters` takes a round."),
    "hangar-empty": N_("{unit} has nothing to launch."),
    "fighters-against-hull": N_("Fighters cannot harm a hull: only bombers can. Set `part` to cannons or fighters."),
    "station-cannot-move": N_("{unit} is a station, and cannot move."),
    # Undo
    "nothing-to-undo": N_("There is nothing left to undo here."),
    "undo-too-far": N_("The most that can be undone here is {limit}. Give a smaller `steps`."),
    "undo-not-yours": N_("The last step is not yours. Ask a GM to undo it."),
    "undo-rolled": N_("That step rolled dice or revealed something, so only a GM can undo it."),
    "undo-sheet-changed": N_(
        "The sheet of {name} has since changed elsewhere. Undo that first, or correct it by hand."
    ),
    "undo-setting-changed": N_("Campaign settings have since changed elsewhere. Use `/campaign set` instead."),
    # Files
    "file-too-large": N_("That file is too large: the limit is {limit} MiB."),
    "file-unreachable": N_("Discord did not hand over the file. Send it again."),
    "file-not-text": N_("That is not a CSV or TOML file. In a spreadsheet, use Save As and choose CSV UTF-8."),
    "file-empty": N_("That file holds no sheet. `/sheet export` shows what one looks like."),
    "file-no-header": N_("No row of headings was found. It needs `name` and another, such as `weight` or `power`."),
    "file-too-wide": N_("That file has too many columns: the limit is {limit}."),
    "file-bad-quotes": N_("A quotation mark opens here and is not closed at the end of its cell."),
    "file-extra-cells": N_("“{text}” is under no heading. A cell that holds the separator needs quotation marks."),
    "file-bad-toml": N_("“{text}” is not valid TOML. Check its quotation marks and brackets."),
    "file-toml-twice": N_("“{text}” is given twice. Start each sheet with `[[sheet]]`, in double brackets."),
    "file-misplaced-key": N_("This belongs elsewhere. Write a sheet's own fields under `[[sheet]]`, before its gear."),
    "file-misplaced-gear": N_("This gear is on no sheet. Write it like `[[sheet.weapon]]`, below its sheet."),
    "file-unknown-column": N_("A sheet has no such field. Remove it."),
    "file-near-column": N_("A sheet has no such field. If you meant {field}, write that; otherwise remove it."),
    "file-column-twice": N_("This means the same as {field}. Keep only one."),
    "file-which-kind": N_("The figures do not tell what kind of sheet this is. Give a `kind`, from {choices}."),
    "file-other-kind": N_("This kind of sheet ({kind}) has no such field. Leave it empty."),
    "file-derived": N_(
        "The sheet's other figures make this {expected}, not “{text}”. Correct them, or leave it empty."
    ),
    "file-bad-date": N_("“{text}” is not a date. Write it like `2030-12-31`."),
    "file-bad-member": N_("“{text}” is not a member's id. Leave it empty, or write it like `<@123456789012345678>`."),
    "file-name-twice": N_("{name} is in the file twice. Give each sheet its own name."),
    "file-not-yours": N_("Only a GM imports NPCs or other players' sheets. Leave this empty to make it yours."),
    "file-too-many-own": N_("A player has {limit} sheets at most. For NPCs, a GM imports with `npc:True`."),
    "file-no-hp": N_("{name} would have no HP left. Lower `hp_lost`."),
    "file-kills": N_("{name} is alive here, and a file cannot kill. Use `/damage`, or another name."),
    "nothing-to-export": N_("You have no sheet here. Make one with `/sheet`."),
    "export-too-large": N_("The file would be over the limit of {limit} MiB. Whoever hosts the bot can make a backup."),
    "archive-foreign": N_(
        "That is not a campaign archive. Send the file from `/campaign export`, without unpacking it."
    ),
    "archive-damaged": N_("That archive is damaged or incomplete, so nothing was imported. Export it again."),
    "archive-newer": N_("That archive comes from a newer Roundkeeper. Ask whoever hosts this one to update it."),
    "archive-inconsistent": N_(
        "That archive is inconsistent, so nothing was imported. Export it again, and do not edit it."
    ),
    "archive-too-large": N_("That campaign is too large for an archive: the limit is {limit} MiB unpacked."),
    "nothing-to-resume": N_("No fight of yours is without a channel."),
    "resume-there": N_("Type this in the channel where the fight should go on, without `channel`."),
    "channel-has-log": N_("This channel has a log of its own. Use a new thread to read another."),
    # The host
    "disk-full": N_("The bot's disk is full, so nothing was saved. Tell whoever hosts it, then try again."),
    "database-busy": N_("The database did not answer, so nothing was saved. Try again in a moment."),
}


def explain(t: Translator, refusal: Refusal) -> str:
    return fill(t, WORDING[refusal.code], refusal.facts)


def refusal_post(t: Translator, refusal: Refusal, say: str = "") -> Post:
    """Discord clears what was typed, so a refusal hands the player's prose back."""
    return Post(f"🚫 {explain(t, refusal)}" + (_QUOTE + defused(say) if say.strip() else ""))


def prose_in(refusal: str) -> str:
    return refusal.partition(_QUOTE)[2].replace(INVISIBLE, "")


def apology(t: Translator, reference: str) -> Post:
    message = t(
        "Sorry, something went wrong and nothing was changed. Reference for the host: `{reference}`",
        reference=reference,
    )
    return Post(f"⚠️ {message}")
