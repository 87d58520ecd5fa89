from bot.text.refusals import Refused
from bot.text.translator import N_


class FileNotText(Refused):
    WORDS = N_("That is not a spreadsheet (.xlsx, .ods or CSV) or a TOML file.")


class FileEmpty(Refused):
    WORDS = N_("That file holds no sheet. `/sheet export` shows what one looks like.")


class FileNoHeader(Refused):
    WORDS = N_("No row of headings was found. It needs `name` and another, such as `weight` or `power`.")


class FileNoNames(Refused):
    WORDS = N_("No column of names was found among the headings {choices}. Call the one with the names `name`.")
    choices: list[str]

    @classmethod
    def among(cls, headings: list[str]) -> "FileNoNames":
        return cls(choices=[text[:40] for text in headings if text][:6])


class FileNoColumn(Refused):
    WORDS = N_("This needs a column {field}, which the file lacks. Add one.")
    field: str


class FileNoSheetColumn(Refused):
    WORDS = N_("To make a whole sheet for {name}, the file needs a column {field}. Add one.")
    field: str
    name: str


class FileTooWide(Refused):
    WORDS = N_("That file has too many columns: the limit is {limit}.")
    limit: int


class FileTooFull(Refused):
    WORDS = N_("That file holds far more entries than its sheets could. Remove what is not a sheet, or split it.")


class FileTooDeep(Refused):
    WORDS = N_("“{text}” is nested deeper than anything on a sheet. Write one field to a line.")
    text: str


class FileBadQuotes(Refused):
    WORDS = N_("A quotation mark opens here and is not closed at the end of its cell.")


class FileExtraCells(Refused):
    WORDS = N_("“{text}” is under no heading. A cell that holds the separator needs quotation marks.")
    text: str


class FileBadToml(Refused):
    WORDS = N_("“{text}” is not valid TOML. Check its quotation marks and brackets.")
    text: str


class FileTomlTwice(Refused):
    WORDS = N_("“{text}” is given twice. Start each sheet with `[[sheet]]`, in double brackets.")
    text: str


class FileMisplacedKey(Refused):
    WORDS = N_("This belongs elsewhere. Write a sheet's own fields under `[[sheet]]`, before its gear.")


class FileMisplacedGear(Refused):
    WORDS = N_("This gear is on no sheet. Write it like `[[sheet.weapon]]`, below its sheet.")


class FileUnknownColumn(Refused):
    WORDS = N_("A sheet has no such field. Remove it.")


class FileNearColumn(Refused):
    WORDS = N_("A sheet has no such field. If you meant {field}, write that; otherwise remove it.")
    field: str
    gear: str  # the kind that the heading names, if any


class FileColumnTwice(Refused):
    WORDS = N_("This means the same as {field}. Keep only one.")
    field: str


class FileWhichKind(Refused):
    WORDS = N_("The figures do not tell what kind of sheet this is. Give a `kind`, from {choices}.")
    choices: list[str]


class FileDerived(Refused):
    WORDS = N_("The sheet's other figures make this {expected}, not “{text}”. Correct them, or leave it empty.")
    text: str
    expected: int


class FileBadDate(Refused):
    WORDS = N_("“{text}” is not a date. Write it like `2030-12-31`.")
    text: str


class FileBadMember(Refused):
    WORDS = N_("“{text}” is not a member's id. Leave it empty, or write it like `<@123456789012345678>`.")
    text: str


class FileNameTwice(Refused):
    WORDS = N_("{name} is in the file twice. Give each sheet its own name.")
    name: str


class FileNotYours(Refused):
    WORDS = N_("Only a GM imports NPCs or other players' sheets. Leave this empty to make it yours.")


class FileTooManyOwn(Refused):
    WORDS = N_("A player has {limit} sheets at most. For NPCs, a GM imports with `npc:True`.")
    limit: int


class FileNoHp(Refused):
    WORDS = N_("{name} would have no HP left. Lower `hp_lost`.")
    name: str


class FileKills(Refused):
    WORDS = N_("{name} is alive here, and a file cannot kill. Use `/damage`, or another name.")
    name: str


class NothingToExport(Refused):
    WORDS = N_("You have no sheet here. Make one with `/sheet`.")


class WorkbookUnreadable(Refused):
    WORDS = N_(
        "That workbook cannot be opened. It may be damaged, or have a password. Save it again as .xlsx, .ods or CSV."
    )


class WorkbookTooLarge(Refused):
    WORDS = N_(
        "Unpacked, that workbook is far larger than its sheets could be. Copy them to a new one, or save it as CSV."
    )


class FileOverMaximum(Refused):
    WORDS = N_("“{text}” is more than the maximum of {expected} HP. Correct one of them, or use `temp_hp`.")
    text: str
    expected: int


class TooMuchForFiles(Refused):
    WORDS = N_("Those sheets are too large to send at once. CSV is smaller, and `/campaign export` takes them all.")


class FileWhichGame(Refused):
    WORDS = N_("The figures do not tell which game this sheet is for. Give a `game`, from {choices}.")
    choices: list[str]


class FileNoSuchGame(Refused):
    WORDS = N_("This campaign has no game “{text}”, only {choices}. A GM adds one with `/game import`.")
    text: str
    choices: list[str]


class GameChangedMeanwhile(Refused):
    WORDS = N_("A game of this campaign changed while the file was being read. Send it again.")
