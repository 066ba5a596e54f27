"""One question as it stands on a student sheet and on its key: `{{ item|on_sheet }}`.

The markup is built here because a template takes too long over hundreds of questions.
"""

from collections.abc import Iterable

from django import template
from django.utils.html import conditional_escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from courses.sheets import Item
from courses.templatetags.clip import clip

register = template.Library()

MAX_QUOTE = 300
_BLANK = mark_safe('<span class="blank"><span class="unseen">blank</span></span>')
_RULE = '<div class="rule"></div>'
#: Where students answer, for the types in which it is the same for every question.
_SPACES = {
    "short_answer": _RULE,
    "open": _RULE * 4,
    "true_false": '<ul class="plain true_false"><li><span class="bubble"></span>True</li>'
    '<li><span class="bubble"></span>False</li></ul>',
}


def _joined(pieces: Iterable[str], separator: str = "\n") -> SafeString:
    return mark_safe(separator.join(map(conditional_escape, pieces)))


def _list(row: str, values: Iterable[tuple[str, ...]]) -> SafeString:
    return format_html('<ul class="plain">{}</ul>', format_html_join("", f"<li>{row}</li>", values))


def _stem(item: Item, text: str) -> SafeString:
    return format_html('<span class="worth">{}</span>\n<p class="lines">{}</p>', item.worth, text)


def _space(item: Item) -> SafeString:
    if item.matches:
        lefts = _list('<span class="blank"></span>{}', [(left,) for left, _, _ in item.matches])
        rights = _list("<b>{}.</b>{}", item.choices)
        return format_html('<div class="sides">{}\n{}</div>', lefts, rights)
    if item.question.type == "multiple_choice":
        return _list('<span class="bubble">{}</span>{}', item.choices)
    return mark_safe(_SPACES.get(item.question.type, ""))


@register.filter
def on_sheet(item: Item) -> SafeString:
    return _joined([_stem(item, _joined(item.parts, _BLANK)), _space(item)])


@register.filter
def answered(item: Item) -> SafeString:
    """The right answer and the feedback."""
    question = item.question
    if item.matches:
        pieces = [_list("{}: <strong>{}</strong> ({})", item.matches)]
    else:
        label = "Model answer: " if question.type == "open" and question.answer else ""
        letter = f"{item.right_letter}. " if question.type == "multiple_choice" else ""
        answer = letter + (question.answer or "Answers will vary.")
        pieces = [format_html('<p class="lines">{}<strong>{}</strong></p>', label, answer)]
        if variants := item.variants:
            pieces.append(format_html("<p>Also accept: {}</p>", "; ".join(variants)))
    if question.feedback:
        pieces.append(format_html('<p class="hint lines">{}</p>', question.feedback))
    return _joined(pieces)


@register.filter
def on_key(item: Item) -> SafeString:
    hints = [f"“{clip(quote, MAX_QUOTE)}”" for quote in item.quotes]
    if item.question.locator:
        hints.append(f"See {item.question.locator}")
    shown = (format_html('<p class="hint">{}</p>', hint) for hint in hints)
    return _joined([_stem(item, item.question.question), answered(item), *shown])
