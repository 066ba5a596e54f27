"""Teachers' words for the names that the code and the command line use."""

from django.template.defaultfilters import pluralize

WORDS: dict[str, dict[str, str]] = {
    "kind": {"story": "Story", "lecture": "Lecture", "courseware": "Textbook or slides"},
    "type": {
        "short_answer": "Short answer",
        "open": "Open question",
        "multiple_choice": "Multiple choice",
        "true_false": "True or false",
        "cloze": "Fill in the blank",
        "matching": "Matching",
    },
    "attribute": {
        "character": "Characters",
        "setting": "Setting",
        "action": "Actions",
        "feeling": "Feelings",
        "causal": "Causes",
        "outcome": "Outcomes",
        "prediction": "Predictions",
    },
    "scope": {"local": "In one place", "summary": "Across the text"},
    "explicitness": {"explicit": "Right there in the text", "implicit": "Read between the lines"},
    "method": {
        "auto": "Best for this text",
        "plan": "Plan first",
        "few-shot": "Language model with examples",
        "spans": "Answers first",
        "objectives": "From objectives",
        "rules": "Grammar rules",
        "templates": "Question templates",
        "teacher": "Written by a teacher",
    },
    "scale": {
        "overall": "Stars",
        "answerable": "Answerable",
        "correct": "Correct",
        "appropriate": "Appropriate",
        "adopt": "Would adopt",
        "grammar": "Grammar",
        "sense": "Sense",
        "relevance": "Relevance",
    },
    "strategy": {
        "filtered": "The best answers, wherever they are",
        "spread": "Spread through the text",
        "sentences": "From the key sentences",
    },
}


def word(value: str, group: str) -> str:
    """`word("implicit", "explicitness")` is "Read between the lines"."""
    return WORDS[group].get(value, value)


def counted(count: int, noun: str = "question") -> str:
    return f"{count:,} {noun}{pluralize(count)}"
