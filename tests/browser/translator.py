"""Finds a page's words by their English, so that one walk serves every language."""

import re

from tests.core.test_catalogues import PLURAL, read

_PLACEHOLDER = re.compile(r"\{\{\w+\}\}")
_ON_PAGES = ("page.", "sheets.", "tournament.", "settle.")


class Translator:
    def __init__(self, tag):
        self.catalogue = read(tag)
        self._english = {
            key: text
            for key, text in read("en").items()
            if key.startswith(_ON_PAGES) and isinstance(text, str) and "madeUp" not in key
        }

    def pattern(self, words, whole=False):
        """For the sentences that these words are, or else are part of. A name stays as it is."""
        phrase = getattr(words, "pattern", words)
        fragment = re.sub(r"\b(Ana|Sam|\d+)\b", "", phrase).strip()
        keys = [key for key, text in self._english.items() if _is_worded_as(phrase, text)]
        keys = keys or [key for key, text in self._english.items() if fragment and fragment in text]
        stems = {_stem(key) for key in keys}
        found = [_loose(text) for key, text in self.catalogue.items() if _stem(key) in stems]
        either = "|".join(found) or re.escape(phrase)
        return re.compile(f"^(?:{either})$" if whole else either)

    def made_up_name(self):
        mood, animal = (self.catalogue[f"page.madeUp.{each}"][0] for each in ("moods", "animals"))
        return (
            self.catalogue["page.madeUp.name"]
            .replace("{{mood}}", mood)
            .replace("{{animal}}", animal)
        )

    def strangers(self, texts):
        """The Latin words in these texts that are nowhere in this language's catalogue."""
        latin = re.compile(r"[A-Za-zÀ-ÿ]{3,}")
        return set(latin.findall(" ".join(texts))) - set(
            latin.findall(str([*self.catalogue.values()]))
        )


def _is_worded_as(phrase, sentence):
    # Only a number runs on into letters, or "Round" would be an ordinal like "2nd".
    return re.fullmatch(re.sub(r"\.\+(?=[a-z])", r"\\d+", _loose(sentence)), phrase)


def _stem(key):
    return match[1] if (match := PLURAL.fullmatch(key)) else key


def _loose(sentence):
    """As a regular expression that both Python and a browser read."""
    parts = (
        re.sub(r"[.*+?^$()|\[\]{}\\/]", r"\\\g<0>", part) for part in _PLACEHOLDER.split(sentence)
    )
    return re.sub(r"\s", r"\\s", ".+".join(parts))
