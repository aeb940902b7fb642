"""The names that the pages give to someone who has not chosen one."""

from functools import cache

from ..languages import languages


@cache
def made_up_names() -> frozenset[str]:
    """In every language."""
    parts = (language.find("page.madeUp") for language in languages().values())
    return frozenset(
        part["name"].replace("{{mood}}", mood).replace("{{animal}}", animal)
        for part in parts
        for mood in part["moods"]
        for animal in part["animals"]
    )
