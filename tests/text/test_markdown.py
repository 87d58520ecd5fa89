"""Discord's Markdown, as the channel's splitting and the book read it."""

import random
import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from bot.text import markdown, prose
from bot.text.documents.forums import BBCode, Markdown
from bot.text.documents.html_page import Html
from bot.text.markup import size
from tests.table import GAMES

T = GAMES.languages["en"]
SPOILER = '<span class="spoiler" tabindex="0">'


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("||One.\n\nTwo.||", f"<p>{SPOILER}One.</span></p><p>{SPOILER}Two.</span></p>"),
        ("*a ||b|| c*", f"<p><em>a {SPOILER}b</span> c</em></p>"),
        ("*One.\n\nTwo.*", "<p><em>One.</em></p><p><em>Two.</em></p>"),
        ("**Status: **x", "<p><strong>Status: </strong>x</p>"),
        ("***a** b*", "<p><em><strong>a</strong> b</em></p>"),
        ("***a***", "<p><em><strong>a</strong></em></p>"),
        ("__a__ _b_ c_d_e ~~f~~", "<p><u>a</u> <em>b</em> c_d_e <s>f</s></p>"),
        ("2 * 3 * 4", "<p>2 * 3 * 4</p>"),
        ("a\n```py\n*b*\n\n  ||c||\n```\nd", "<p>a</p><pre>*b*<br><br>  ||c||</pre><p>d</p>"),
        ("`*a*` \\*b\\*", "<p><code>*a*</code> *b*</p>"),
        ("https://example.org/_old_/a_(b)).", "<p>https://example.org/_old_/a_(b)).</p>"),
        ("¯\\_(ツ)_/¯", "<p>¯\\_(ツ)_/¯</p>"),
        ("> a\n> b\nc", "<blockquote>a<br>b</blockquote><p>c</p>"),
        (">>> a\n\n> b", "<blockquote>a</blockquote><blockquote>&gt; b</blockquote>"),
        (">a\n# b\n-# c\n#d", '<p>&gt;a</p><p><strong>b</strong></p><p class="small">c</p><p>#d</p>'),
        ("||a\n> b||", f"<p>{SPOILER}a</span></p><blockquote>{SPOILER}b</span></blockquote>"),
        ("<script>[a](b)", "<p>&lt;script&gt;[a](b)</p>"),
    ],
)
def test_the_book_shows_what_discord_does(typed, shown):
    assert Html(T).prose(typed) == shown


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("**Status: **x", "<strong>Status:</strong> x"),
        ("**Status:**x", "<strong>Status:\u200b</strong>x"),
        ("https://example.org/_old_/", "<code>https://example.org/_old_/</code>"),
    ],
)
def test_a_forum_shows_the_same(typed, shown):
    assert shown in MarkdownIt().render(Markdown(T).prose(typed))


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("(https://a.org/b_(c))", "(<https://a.org/b_(c)>)"),
        ("*https://a.org* <https://b.org>", "*<https://a.org>* <https://b.org>"),
        ("`https://a.org`", "`https://a.org`"),
        ("<@12> <@&3> @everyone", "<@12> <@&3> @\u200beveryone"),
    ],
)
def test_a_link_stays_whole_with_no_preview_and_a_mention_stays_a_name(typed, sent):
    assert prose.for_discord(typed) == sent


def styled_words(text):
    return [(word, frozenset(run.styles)) for run in markdown.runs(text) for word in re.findall(r"w\d+", run.text)]


def written(rng, marks, numbers):
    """Words in styles within styles, as a careful writer would close them."""
    pieces = []
    for _ in range(rng.randint(1, 4)):
        pieces.append(" ".join(f"w{next(numbers)}" for _ in range(rng.randint(1, 70))))
        if marks and rng.random() < 0.6:
            mark = rng.choice(marks)
            pieces.append(mark + written(rng, [each for each in marks if each != mark], numbers) + mark)
    pieces.append(f"w{next(numbers)}")
    return "".join(piece + rng.choice([" ", " ", "\n", "\n\n"]) for piece in pieces).strip()


@pytest.mark.parametrize("seed", range(40))
def test_each_word_keeps_its_styles_when_a_post_is_split(seed):
    rng = random.Random(seed)
    words = written(rng, ["*", "**", "__", "~~", "||"], iter(range(10**6)))[:12_000]
    words = rng.choice(["", ">>> ", "> ", "-# "]) + (f"```\n{words}\n```" if seed % 10 == 0 else words)
    parts = prose.shown_parts(words)
    assert all(size(part) <= 2000 for part in parts)
    assert [each for part in parts for each in styled_words(part)] == styled_words(words)


class Nesting(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open, self.hidden = [], ""

    def handle_starttag(self, tag, attrs):
        assert tag in ("p", "br", "em", "strong", "u", "s", "code", "pre", "span", "blockquote")
        self.open += [tag] * (tag != "br")

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.hidden += data * ("span" in self.open)


def test_any_marks_give_a_sound_page_that_loses_no_word_and_opens_no_spoiler():
    rng = random.Random(1)
    marks = [*"*_~|`\\<>#\n ", "**", "||", "__", "```", "> ", ">>> ", "-# ", "\n\n", " https://a.b/", "(", ")", "[b]"]
    for _ in range(3000):
        text = "".join(rng.choice([*marks, *[f"é{n};"] * 9]) for n in range(rng.randint(1, 25)))
        page, reader = Html(T).prose(text), Nesting()
        reader.feed(page)
        hidden = "".join(run.text for run in markdown.runs(text) if "spoiler" in run.styles)
        assert (reader.open, "".join(reader.hidden.split())) == ([], "".join(hidden.split())), text
        for book in (page, Markdown(T).prose(text), BBCode(T).prose(text)):
            assert re.findall(r"é\d+", book) == re.findall(r"é\d+", text), text
