"""The length of a post, counted as each platform counts it."""

import unicodedata

import regex

from gruecam.publish.platforms import Counting

LINK_LENGTH = 23

_LINK = regex.compile(r"https?://\S*[^\s.,;:!?)”»]")
_DOMAIN = regex.compile(r"(?<![\w@.-])(?:[a-z0-9-]+\.)+[a-z]{2,}\b(?:/\S*[^\s.,;:!?)”»])?", regex.IGNORECASE)
_GRAPHEME = regex.compile(r"\X")
_EMOJI = regex.compile(r"\p{Emoji_Presentation}|\p{Emoji}[\ufe0f\u20e3]|\p{Extended_Pictographic}\u200d")
_WEIGHS_TWO = regex.compile(r"[^\x00-\u10ff\u2000-\u200d\u2010-\u201f\u2032-\u2037]")


def graphemes(text: str) -> list[str]:
    return list(_GRAPHEME.findall(text))


def text_length(text: str, counting: Counting) -> int:
    if counting == "utf-8":
        return len(text.encode())
    if counting == "utf-16":
        return len(text.encode("utf-16-le")) // 2
    if counting == "graphemes":
        return len(graphemes(text))
    text = _LINK.sub("-" * LINK_LENGTH, text)
    if counting == "links":
        return len(graphemes(text))
    # X also links bare domains. Without its list of endings, the longer reading is the safe one.
    text = _DOMAIN.sub(lambda domain: domain[0].ljust(LINK_LENGTH, "-"), unicodedata.normalize("NFC", text))
    return sum(
        2 if _EMOJI.search(each) else len(each) + len(_WEIGHS_TWO.findall(each)) for each in graphemes(text)
    )
