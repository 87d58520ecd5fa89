"""The writer of each format, by the name that the export commands give it."""

from bot.text.documents.forums import BBCode, Markdown
from bot.text.documents.html_page import Html
from bot.text.documents.writer import Writer

WRITERS: dict[str, type[Writer]] = {"html": Html, "markdown": Markdown, "bbcode": BBCode}
