"""`{{ text|clip:60 }}`, for long lists: `truncatechars` walks its text a character at a time."""

from django import template

register = template.Library()


@register.filter
def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"
