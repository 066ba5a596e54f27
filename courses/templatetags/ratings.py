"""Filters for the rating and results pages."""

from django import template

register = template.Library()


@register.filter
def alphabetical(options: list[str]) -> list[str]:
    """The stored order could tell a rater that a teacher wrote them, with the answer first."""
    return sorted(options, key=str.casefold)


@register.filter
def p_value(p: float | None) -> str:
    if p is None:
        return "–"
    return "< 0.001" if p < 0.001 else f"{p:.3f}"
