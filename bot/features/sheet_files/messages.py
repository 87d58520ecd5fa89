"""What is said of a sheet file: what it did, or where it is wrong."""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate

from bot.features.sheet_files import notes
from bot.features.sheet_files.drafts import MOST_PROBLEMS, Findings, Place
from bot.features.sheet_files.headings import ABILITY, CURRENT, LABELS, key
from bot.features.sheet_files.losses import Loss
from bot.features.sheet_files.refusals import FileNearColumn, FileNoColumn, FileNoSheetColumn
from bot.features.sheet_files.rulesets import AUTHORED
from bot.features.sheet_files.writing import gear_heading
from bot.features.sheets.remarks import format_value
from bot.text import terms
from bot.text.markup import bold, clip, dotted, escape, mention, small
from bot.text.post import File, Post, lines
from bot.text.refusals import explain
from bot.text.translator import N_, Translator
from rules.names import fold
from rules.refusal import Refusal
from rules.sheet import Sheet

SHOWN, LIST = 8, 500
Losses = Sequence[tuple[Sheet, Sequence[Loss]]]


def file_name(name: str, suffix: str) -> str:
    return f"{'-'.join(re.findall('[a-z0-9]+', fold(name))) or 'roundkeeper'}.{suffix}"


def _where(t: Translator, place: Place) -> str:
    column = terms.show(t, "field", " ".join(place.column.split()))
    if place.row:
        message = N_("Column {row}, row {column}") if place.across else N_("Row {row}, column {column}")
        at = t(message, row=place.row, column=column) if place.column else t("Line {row}", row=place.row)
        return dotted(place.tab and bold(place.tab), at)
    return ", ".join(filter(None, (bold(name) if (name := place.sheet or place.tab) else "", place.column and column)))


def suggested_heading(t: Translator, gear: str, name: str) -> str:
    """Return a heading for this field that an import understands, in the reader's language."""
    if name.startswith(AUTHORED):
        return name.removeprefix(AUTHORED)
    labels = terms.fields_of(t, gear)
    if t.language == "en" or not (name in labels or name == CURRENT):
        return (gear_heading(gear, name) if gear else name).replace("_", " " if gear else "_")
    field = t("Current HP") if name == CURRENT else t(labels[name])
    if not gear:
        return field
    kind = t("ability") if gear_heading(gear, name).startswith(ABILITY) else terms.plain(t, t.words.kinds, gear)
    return kind if name == "name" else f"{field} {kind}"


def _explain(t: Translator, refusal: Refusal) -> str:
    if isinstance(refusal, FileNearColumn | FileNoColumn | FileNoSheetColumn | notes.MayBeMisspelt):
        heading = suggested_heading(t, str(refusal.facts.get("gear", "")), refusal.field)
        return terms.fill(t, refusal.WORDS, refusal.facts | {"field": heading})
    return explain(t, refusal)


def _encoding(t: Translator, findings: Findings) -> str:
    return f"⚠️ {explain(t, findings.encoding)}" if findings.encoding else ""


def problems(t: Translator, findings: Findings) -> Post:
    """Return the refusal of a file: its first few problems, with all of them attached when there are more."""
    ordered = sorted(findings.problems, key=lambda problem: problem.place.row)
    pairs = ((_where(t, problem.place), _explain(t, problem.refusal)) for problem in ordered)
    told = [" ".join((t.pair(where, why) if where else why).split()) for where, why in pairs]
    text = lines(
        "🚫 " + t("Nothing was imported. Correct the file, then send it again:"),
        (f"- {clip(line, 300)}" for line in told[:SHOWN]),
        _encoding(t, findings),
    )
    if len(told) <= SHOWN:
        return Post(text)
    plain = "\n".join(re.sub(r"\\(.)|\*\*|`", r"\1", line) for line in told)
    more = t("The attachment lists every problem, up to {limit}.", limit=MOST_PROBLEMS)
    return Post(lines(text, small(more)), files=(File("problems.txt", plain.encode("utf-8-sig")),))


def _columns(t: Translator, findings: Findings) -> str:
    """Return how each column was read. A heading stands alone where it is the field's own name."""

    def one(heading: str, gear: str, name: str) -> str:
        field = t("Current HP") if name == CURRENT else terms.plain(t, {**LABELS, **terms.fields_of(t, gear)}, name)
        field = escape(name.removeprefix(AUTHORED)) if name.startswith(AUTHORED) else field
        kind = terms.plain(t, t.words.kinds, gear)
        label = kind if gear and name == "name" else f"{field} ({kind})" if gear else field
        plain = key(heading) in (key(field), key(name), key(label)) and not (
            gear and key(heading) == key(field) and name == "type"
        )
        return escape(clip(heading, 40)) + ("" if plain else f" → {label}")

    told = [
        escape(heading) if read[0] and heading == gear_heading(*read) else one(heading, *read)
        for heading, read in findings.read.items()
    ]
    fitting = sum(length <= LIST for length in accumulate(len(each) + len(" · ") for each in told))
    return dotted(*told[:fitting], fitting < len(told) and t.n("{n} other", "{n} others", len(told) - fitting))


def imported(
    t: Translator,
    new: Sequence[Sheet],
    updated: Sequence[Sheet],
    asked: Sequence[Sheet],
    same: Sequence[Sheet],
    findings: Findings,
    name_of: Callable[[Sheet], str],
) -> Post:
    def line(label: str, sheets: Sequence[Sheet]) -> str:
        return t.pair(label, terms.short_list(t, [bold(name_of(sheet)) for sheet in sheets])) if sheets else ""

    played = [sheet for sheet in new if sheet.owner is not None]
    owners = terms.short_list(t, [*dict.fromkeys(mention(sheet.owner or 0) for sheet in played)])
    left_out = clip(t.listed(map(escape, findings.ignored)), LIST)
    given = {name for _, name in findings.read.values()}
    misspelt = (
        notes.MayBeMisspelt(option=near.place.column, field=name, gear=str(near.refusal.facts["gear"]))
        for name, near in findings.misspelt.items()
        if name not in given
    )
    assumed = [*findings.assumed.values(), *misspelt][:SHOWN]
    return Post(
        lines(
            "📥 " + t.n("{n} sheet read.", "{n} sheets read.", len(new) + len(updated) + len(asked) + len(same)),
            line(t("New NPCs"), [sheet for sheet in new if sheet.owner is None]),
            line(t("New for {owners}", owners=owners), played),
            line(t("Updated"), updated),
            line(t("Sent to a GM for approval"), asked),
            line(t("Unchanged"), same),
            "⚠️ " + t.pair(t("Not part of a sheet, so left out"), left_out) if left_out else "",
            _encoding(t, findings),
            (f"💡 {_explain(t, note)}" for note in assumed),
            small(t.pair(t("Read"), _columns(t, findings))) if findings.read else "",
        )
    )


def _loss(t: Translator, loss: Loss) -> str:
    piece = "" if isinstance(loss.form, Sheet) else terms.term(t, t.words.gear, loss.form.name)
    if not loss.blank:
        return piece
    blank = f"{terms.term(t, terms.fields_of(t, loss.form.KIND), loss.blank)} {clip(format_value(t, loss.was), 40)}"
    return f"{piece} ({blank})" if piece else blank


def _losses(t: Translator, heading: str, found: Losses) -> str:
    if not found:
        return ""
    told = (t.pair(bold(s.name), terms.short_list(t, [_loss(t, loss) for loss in lost])) for s, lost in found[:SHOWN])
    rest = terms.short_list(t, [bold(sheet.name) for sheet, _ in found[SHOWN:]])
    return lines(f"⚠️ {heading}", (f"- {line}" for line in told), rest and f"- {rest}")


def wiped(t: Translator, done: Losses, asked: Losses) -> str:
    return lines(_losses(t, t("The file wiped:"), done), _losses(t, t("Once approved, the file would wipe:"), asked))


def rest_kept(t: Translator) -> str:
    return small(t("What the file does not state stays as it is. `replace:True` replaces whole sheets."))


def exported(t: Translator, sheets: Sequence[Sheet], form: str, contents: Sequence[bytes]) -> Post:
    text = t.n("{n} sheet. `/sheet import` reads it back.", "{n} sheets. `/sheet import` reads them back.", len(sheets))
    name = sheets[0].name if len(sheets) == 1 else "sheets"
    names = [name] if len(contents) == 1 else [f"{name} {number}" for number in range(1, len(contents) + 1)]
    return Post(f"📤 {text}", files=tuple(File(file_name(n, form), c) for n, c in zip(names, contents, strict=True)))
