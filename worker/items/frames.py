"""Turn a question into a statement with a place for its answer."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from quizgen.types import BLANK
from worker.items.forms import SUBJECTS, Form
from worker.items.wording import bare, can_be, capital, indefinite, inflected
from worker.text import squeeze

_AUXILIARY = r"is|are|was|were|do|does|did|has|have|had|can|could|will|would|must|should|may|might"
_OPENING = re.compile(
    rf"(?:(?P<preposition>In|On|At|To|From|With|By|For|During|Through|Into) )?"
    rf"(?P<word>what|which|whom?|where|when|why|how)"
    rf"(?P<kind>(?: (?!(?:{_AUXILIARY})\b)[\w’'-]+){{0,4}}?)"
    rf" (?P<auxiliary>{_AUXILIARY})(?P<negation>n[’']t)? (?P<rest>.+)\?",
    re.I,
)
_CONDITION = r"when|after|because|if|while|as|before|once|since|until|whenever"
_TENSES = {"do": "VBP", "does": "VBZ", "did": "VBD"}


@dataclass(frozen=True)
class Frame:
    """The words before and after an answer."""

    before: str
    after: str = ""
    #: The form that an answer's opening verb takes here, if it must change.
    tag: str = ""
    #: The answer's opening pronoun, where the words before it name the subject.
    pronoun: str = ""

    def fill(self, answer: str) -> str:
        before, answer = self.before, answer.removeprefix(self.pronoun)
        if self.tag:
            answer = re.sub(r"^\w+", lambda verb: inflected(verb[0], self.tag), answer)
        if article := re.search(r"\b[Aa]n? $", before):
            before, answer = before[: article.start()], indefinite(answer)
        return capital(squeeze(before + answer + self.after))

    @property
    def words(self) -> int:
        return len(f"{self.before} {self.after}".split())


def frame_of(parse: Any, form: Form) -> Frame | None:
    """The statement that the question `parse` makes with an answer of this form, if it is clear."""
    question = parse.text
    if BLANK in question:
        before, _, after = question.partition(BLANK)
        return Frame(before.replace("(n) ", " "), after)
    if match := re.fullmatch(rf"What happen\w+ to (.+?)((?: (?:{_CONDITION}) .+)?)\?", question):
        named = form.lead in ("it ", "they ", "he ", "she ")
        return Frame(f"{match[1]} ", f"{match[2]}.", pronoun=form.lead) if named else None
    if match := re.fullmatch(rf"What happen\w+ ((?:{_CONDITION}) .+)\?", question):
        whole = form.part == "clause" or (
            form.part == "verb" and form.lead not in ("", "to ", "by ")
        )
        return Frame(f"{match[1]}, ", ".") if whole else None
    if match := re.fullmatch(r"What is it called (when .+)\?", question):
        return Frame(f"{match[1]}, it is called ", ".")
    if frame := _about_subject(parse, form):
        return frame
    if not (match := _OPENING.fullmatch(question)) or match["negation"]:
        return None
    rest = parse.char_span(*match.span("rest"))
    if rest is None:
        return None
    auxiliary = match["auxiliary"].lower()
    verb = _main_verb(rest, auxiliary)
    if verb is None and match["word"].lower() == "why":
        return _why_so(rest, form)
    if verb is None:
        return _copula(match, form) if auxiliary in ("is", "are", "was", "were") else None
    return _inverted(match, rest, verb, form)


def _is_nominal(form: Form) -> bool:
    return not form.lead and (form.part in ("noun", "list") or form.tag == "VBG")


def _about_subject(parse: Any, form: Form) -> Frame | None:
    """ "Who stole the key?" and "Which cell resorbs bone?"."""
    if parse[0].lower_ not in ("what", "which", "who") or not _is_nominal(form):
        return None
    verb = next((t for t in parse[1:7] if t.pos_ in ("VERB", "AUX") and t.dep_ != "amod"), None)
    if (
        verb is None
        or verb.lower_ in _TENSES
        or verb.lemma_ == "happen"
        or verb.i + 2 >= len(parse)
    ):
        return None
    following = verb.nbor()
    if (
        verb.pos_ == "AUX"
        and following.pos_ not in ("VERB", "ADV", "ADP")
        and following.dep_ != "acomp"
    ):
        return None
    if following.dep_ in ("amod", "compound") and verb.pos_ == "AUX":
        return None
    if any(t.dep_ in SUBJECTS and t.i > verb.i for t in (*verb.children, *verb.head.children)):
        return None
    if any(t.tag_ in ("WDT", "WP", "PRP") for t in parse[1 : verb.i]):
        return None
    word = verb.text
    if verb.tag_ in ("VBZ", "VBP") or word in ("was", "were"):
        tag = "VBD" if word in ("was", "were") else "VBP" if form.plural else "VBZ"
        word = inflected(word, tag, plural=form.plural)
    return Frame("", f" {word} {parse[verb.i + 1 : -1].text}.")


def _main_verb(rest: Any, auxiliary: str) -> Any:
    """The verb that the opening auxiliary belongs to."""
    if auxiliary in ("is", "are", "was", "were"):
        verb = rest.doc[rest.start - 1].head
        relative = any(
            t.tag_ in ("WDT", "WP") or t.lower_ == "that" for t in rest.doc[rest.start : verb.i]
        )
        takes = (
            verb.tag_ in ("VBN", "VBG")
            and rest.start < verb.i
            and not (relative and verb.lemma_ != "call")
        )
        return verb if takes and rest.doc[rest.start - 1].dep_.startswith("aux") else None
    tags = ("VBN",) if auxiliary in ("has", "have", "had") else ("VB", "VBP")
    verbs = [
        t
        for t in rest[1:]
        if t.tag_ in tags and t.nbor(-1).tag_ not in ("TO", "DT") and t.dep_ != "relcl"
    ]
    if (
        not verbs
        and "VB" in tags
        and can_be(rest[-1].text, "VERB")
        and len(rest) > 1
        and rest[-2].pos_ != "DET"
    ):
        return rest[-1] if inflected(rest[-1].text, "VB") == rest[-1].text else None
    return verbs[0] if verbs else None


def _why_so(rest: Any, form: Form) -> Frame | None:
    """The statement for "Why is ice less dense than water?"."""
    parse, link = rest.doc, _link_for_reason(form)
    verb = parse[rest.start - 1]
    quality = next((token for token in verb.rights if token.dep_ == "acomp"), None)
    if link is None or quality is None or not rest.start < (start := quality.left_edge.i):
        return None
    return Frame(f"{parse[rest.start : start]} {verb} {parse[start : rest.end]} {link}", ".")


def _copula(match: re.Match[str], form: Form) -> Frame | None:
    """ "What is a catalyst?" and "What is the payment called?"."""
    word, auxiliary, rest = match["word"].lower(), match["auxiliary"], match["rest"]
    if (
        match["preposition"]
        or word in ("how", "when")
        or re.search(r" like(?:$|,| when| after| before)", rest)
    ):
        return None
    if ending := re.fullmatch(
        r"(.+) (called|known as|named|termed|located|found|\w+ (?:of|for|to|from|in))", rest
    ):
        if word == "where":
            return Frame(f"{ending[1]} {auxiliary} {ending[2]} {'' if form.lead else 'in '}", ".")
        return Frame(f"{ending[1]} {auxiliary} {ending[2]} ", ".") if _is_nominal(form) else None
    if match["kind"] or (word == "where" and not form.lead):
        return None
    if form.part == "clause" or (form.part == "verb" and form.tag not in ("VB", "VBG")):
        said = form.part == "clause" or form.lead
        return (
            Frame(f"{rest} {auxiliary} {'' if form.lead == 'that ' else 'that '}", ".")
            if said and rest.startswith("the ")
            else None
        )
    return Frame(f"{rest} {auxiliary} {'to ' if form.tag == 'VB' and not form.lead else ''}", ".")


def _inverted(match: re.Match[str], rest: Any, verb: Any, form: Form) -> Frame | None:
    """ "Why did Ben hide the letter?": the subject goes back before the auxiliary."""
    parse, word, auxiliary = rest.doc, match["word"].lower(), match["auxiliary"].lower()
    start = verb.i
    while (
        parse[start - 1].pos_ in ("ADV", "PART", "AUX")
        and parse[start - 1].dep_ != "case"
        and start - 1 > rest.start
    ):
        start -= 1
    subject, between = parse[rest.start : start].text, parse[start : verb.i].text
    if auxiliary in _TENSES and "not" not in between.split():
        said = f"{subject} {between} {inflected(verb.text, _TENSES[auxiliary])}"
        if any(t.tag_ == "VB" and t.i > verb.i for t in verb.conjuncts):
            return None
    else:
        said = f"{subject} {auxiliary} {between} {verb.text}"
    tail = parse[verb.i + 1 : rest.end].text
    near, _, condition = (part.strip() for part in _split_condition(tail))
    opening = f"{condition}, " if condition else ""
    if verb.lower_ == "do" and word == "what":
        return _action(subject, auxiliary, near, opening, form)
    if word == "why":
        link = _link_for_reason(form)
        return None if link is None else Frame(f"{said} {tail} {link}", ".")
    if verb.lemma_ == "feel" and word == "how":
        return (
            Frame(f"{said} ", f" {tail}.".replace(" .", ".")) if form.part == "adjective" else None
        )
    if word == "how":
        link = "by " if form.tag == "VBG" and not form.lead else ""
        fits = link or form.lead in ("by ", "through ", "with ")
        return Frame(f"{opening}{said} {near} {link}", ".") if fits and not match["kind"] else None
    if word in ("where", "when") or match["preposition"]:
        link = _link_for_place(match, verb, near, form)
        return None if link is None else Frame(f"{opening}{said} {near} {link}", ".")
    return _object(said, verb, rest, form)


def _split_condition(tail: str) -> tuple[str, str, str]:
    match = re.search(rf"(?:^| )((?:{_CONDITION.replace('|as', '')}) .+)", tail)
    return (tail[: match.start()], " ", match[1]) if match else (tail, "", "")


def _action(subject: str, auxiliary: str, near: str, opening: str, form: Form) -> Frame | None:
    if auxiliary in ("will", "would", "must", "should") and form.tag == "VB" and not form.lead:
        return None if near else Frame(f"{opening}{subject} {auxiliary} ", ".")
    if form.part != "verb" or auxiliary not in _TENSES or form.lead in ("to ", "by "):
        return None
    if re.match(r"(?:to|with|for) (?:the|an?|his|her|their|[A-Z])", near):
        return None
    opening += f"{near}, " if near else ""
    if form.lead:
        return (
            Frame(opening, ".") if len(bare(form.lead).split()) > 1 or form.lead.istitle() else None
        )
    tag = "" if form.tag == _TENSES[auxiliary] else _TENSES[auxiliary]
    return None if tag and " and " in form.core else Frame(f"{opening}{subject} ", ".", tag)


def _link_for_reason(form: Form) -> str | None:
    if form.lead.startswith(("because", "so ", "to ", "in order", "due to", "for ")):
        return ""
    if form.part == "clause" or (form.part == "verb" and form.lead):
        return "because "
    return "because of " if _is_nominal(form) else None


def _link_for_place(match: re.Match[str], verb: Any, near: str, form: Form) -> str | None:
    stranded = re.search(r"\b(?:to|from|in|at|on)$", near)
    if form.lead or stranded:
        return None if form.lead and stranded else ""
    if match["preposition"]:
        return f"{match['preposition'].lower()} "
    if match["word"].lower() == "when":
        return "in " if re.fullmatch(r"\d{4}", form.core) else None
    if verb.lemma_ in ("go", "travel", "move", "return", "flee"):
        return None if near else "to "
    return "in " if verb.lemma_ in ("locate", "find", "live", "store", "occur", "produce") else None


def _object(said: str, verb: Any, rest: Any, form: Form) -> Frame | None:
    """The answer goes after a stranded preposition, or after the verb that lacks an object."""
    parse = rest.doc
    tail = parse[verb.i + 1 : rest.end]
    if match := re.fullmatch(r"(.*\bto) do\b(.*)", tail.text):
        fits = form.part == "verb" and form.tag in ("VB", "VBP") and form.lead in ("", "to ")
        link = match[1].removesuffix("to") if form.lead else match[1]
        return Frame(f"{match[2]}{',' if match[2] else ''} {said} {link} ", ".") if fits else None
    if not _is_nominal(form):
        told = verb.lemma_ in (
            "say",
            "believe",
            "think",
            "learn",
            "argue",
            "show",
            "state",
            "mean",
            "indicate",
            "realize",
            "fear",
        )
        clause = form.part == "clause" and not len(tail)
        return Frame(f"{said} {'' if form.lead else 'that '}", ".") if told and clause else None
    gaps = [
        t
        for t in tail
        if t.pos_ == "ADP" and (t.i + 1 == rest.end or t.nbor().pos_ in ("ADP", "PART", "SCONJ"))
    ]
    inner = [
        t
        for t in tail
        if t.dep_ == "xcomp"
        and t.nbor(-1).tag_ == "TO"
        and parse[0].lower_ == "what"
        and not any(c.dep_ in ("dobj", "ccomp") for c in t.rights)
    ]
    end = (gaps or inner or [verb])[-1].i + 1
    if end == verb.i + 1 and len(tail) and tail[0].pos_ in ("DET", "NOUN", "PROPN", "PRON", "ADJ"):
        if verb.lemma_ not in (
            "give",
            "offer",
            "bring",
            "show",
            "call",
            "promise",
            "send",
            "grant",
            "teach",
            "tell",
        ) or any(t.pos_ in ("ADP", "SCONJ", "VERB") for t in tail):
            return None
        end = rest.end
    elif end < rest.end and parse[end].dep_ in ("prt", "advmod") and end + 1 == rest.end:
        end += 1
    after = parse[end : rest.end].text
    return Frame(f"{said} {parse[verb.i + 1 : end].text} ", f" {after}." if after else ".")
