"""Plain lines, without what Markdown, a word processor or a PDF has added."""

import re
import unicodedata

from rules.reasons import Reason, Refused
from rules.schema import MAX_PASTED

# Reading takes its time for each of these. The longest list of skills has about 1,000.
MOST_FIGURES = 5000

_FIGURE = re.compile("[0-9]++|[¼-¾]")
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]|\A(?:%PDF|\{\\rtf)")
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff*`\\", "")
    | {glyph: unicodedata.normalize("NFKC", glyph) for glyph in "ﬀﬁﬂﬃﬄ％：０１２３４５６７８９"}
    | {"_": " ", "⁄": "/", "|": "\t"}
)
# A piece at a time, since normalising a long run of accents takes quadratic time.
_PIECE = re.compile(r"\S{1,100}")
_MARKUP = re.compile(
    r"(?i)</?(?:br|b|i|em|strong|p) ?/?>|&nbsp;|\x1b\[[0-9;]{0,20}m"
    r"|\.{3,}+|…"  # the dots that lead to a figure
    r"|#[a-zåæø]{3,9}/0!"  # a spreadsheet's error, whose 0 is no figure
)
_LINK = re.compile(r"\[([^\[\]]{1,100}+)\]\([^()\s]{1,300}+\)")
_BULLET = re.compile(r"(?:[#>•·▪●◦] *+|[-+] ++(?=\S)|[0-9]{1,2}[.)] ++|\[[ xX]\] ++)*")
_RULE = re.compile(r"(?:[:= \t+]*+-){3}[-:= \t+]*+|={3,}+|sep=.")


def refuse_if_too_long(size: int) -> None:
    if size > MAX_PASTED:
        raise Refused(Reason("reading.too_long", most=MAX_PASTED // 2**10))


def composed(text: str) -> str:
    """With each letter and its accent as one character."""
    if text.isascii():
        return text
    return _PIECE.sub(lambda piece: unicodedata.normalize("NFC", piece[0]), text)


def plain_lines(text: str) -> list[str]:
    """The cells of a Markdown table come out parted by tabs."""
    encoded = text[: MAX_PASTED + 1].encode(errors="replace")
    refuse_if_too_long(len(encoded))
    text = encoded.decode()
    if _NOT_TEXT.search(text):
        raise Refused(Reason("reading.not_text"))
    text = _MARKUP.sub(" ", _LINK.sub(r"\1", composed(text)))
    lines = [_plain(line) for line in text.splitlines()]
    if len(_FIGURE.findall("\n".join(lines))) > MOST_FIGURES:
        raise Refused(Reason("reading.too_many_figures", most=MOST_FIGURES))
    return [line for line in lines if not _RULE.fullmatch(line)]


def _plain(line: str) -> str:
    line = line.strip(" ").removeprefix("|").removesuffix("|").translate(_PLAIN).strip(" ")
    bullet = _BULLET.match(line)
    line = line[bullet.end() if bullet else 0 :].rstrip("# ")
    return line if line.strip(',;\t "') else ""
