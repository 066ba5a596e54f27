"""Teachers' words in templates: `{{ question.scope|word:"scope" }}`."""

from django import template

from courses.words import WORDS, word

register = template.Library()
register.filter(word)


@register.inclusion_tag("parts/options.html")
def word_options(group: str, chosen: str = "") -> dict[str, object]:
    """The `<option>` elements of a group."""
    return {"words": WORDS[group].items(), "chosen": chosen}


@register.filter
def words(group: str) -> list[tuple[str, str]]:
    """`{% for value, label in "type"|words %}`."""
    return list(WORDS[group].items())
