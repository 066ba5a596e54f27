"""Equations (MathML, and Office's own markup) and raised text, written on one line."""

from __future__ import annotations

import re
import unicodedata
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lxml.etree import _Element

_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_MATH_LETTER = re.compile("[\U0001d400-\U0001d7ff\u210e]")
_RELATION = re.compile(r"\s*([=≈≠≤≥<>→⇌×])\s*")


def local_name(element: _Element) -> str:
    """The tag without its namespace; "" for a comment."""
    tag = element.tag
    return tag.rpartition("}")[2].rpartition(":")[2] if isinstance(tag, str) else ""


def attribute(element: _Element, name: str) -> str | None:
    """The attribute of that name in any namespace."""
    return next((str(v) for k, v in element.items() if str(k).rpartition("}")[2] == name), None)


def superscript(text: str) -> str:
    """Raised text, so that ten to the sixth does not read as 106."""
    if re.fullmatch(r"[\d+\-−– ]*", text):
        return text.translate(_RAISED)
    if re.fullmatch(r"st|nd|rd|th|TM|[\W\d]+", text.strip()):
        return text
    return f"^{_group(text)}"


def linear(equation: _Element) -> str:
    text = re.sub("[\u2061-\u2064]", "", _write(equation))
    text = _MATH_LETTER.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return " ".join(_RELATION.sub(r" \1 ", text).split())


def _group(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"\d+(\.\d+)?|[^\W\d]\w*|\([^()]*\)", text) else f"({text})"


def _subscript(text: str) -> str:
    return text if text.isdigit() or not text else f"_{_group(text)}"


def _setting(element: _Element, name: str, default: str) -> str:
    """One of an Office element's properties, such as its bracket."""
    for child in element.iterfind(f"{{*}}{local_name(element)}Pr/{{*}}{name}"):
        return attribute(child, "val") or ""
    return default


def _write(element: _Element) -> str:
    name = local_name(element)
    if name in ("t", "mi", "mn", "mo", "mtext", "ms"):
        return element.text or ""
    if name in ("", "annotation", "annotation-xml", "mphantom", "del"):
        return ""
    parts = [_write(child) for child in element if not local_name(child).endswith("Pr")]
    match name, parts:
        case "f" | "mfrac", [top, bottom]:
            return f"{_group(top)}/{_group(bottom)}"
        case "sSup" | "msup", [base, power]:
            return base + superscript(power)
        case "sSub" | "msub" | "munder" | "limLow", [base, index]:
            return base + _subscript(index)
        case "sSubSup" | "msubsup" | "munderover", [base, index, power]:
            return base + _subscript(index) + superscript(power)
        case ("rad", [degree, base]) | ("mroot", [base, degree]):
            return f"{superscript(degree)}√{_group(base)}"
        case "msqrt" | "rad", _:
            return f"√{_group(''.join(parts))}"
        case "nary", [low, high, body]:
            return f"{_setting(element, 'chr', '∫')}{_subscript(low)}{superscript(high)} {body}"
        case "d" | "mfenced", _:
            left, right = _setting(element, "begChr", "("), _setting(element, "endChr", ")")
            return left + ", ".join(parts) + right
        case "func", [function, argument]:
            return function + (argument if argument.startswith("(") else f"({argument})")
        case "m" | "mtable" | "eqArr" | "oMathPara", _:
            return "; ".join(parts)
        case "mr" | "mtr" | "mspace", _:
            return " ".join(parts) + " "
    return "".join(parts)
