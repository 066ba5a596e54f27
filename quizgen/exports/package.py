"""The manifest of an IMS content package, which both versions of QTI use."""

from collections.abc import Iterable
from typing import Any

from lxml.builder import ElementMaker

from quizgen.exports.markup import xml_bytes

# The only namespace on the root: with a QTI 2 one there, Canvas would skip converting QTI 1.2.
_PACKAGING = "http://www.imsglobal.org/xsd/imscp_v1p1"
E = ElementMaker(namespace=_PACKAGING, nsmap={None: _PACKAGING})


def resource(identifier: str, type: str, path: str, needs: Iterable[str] = ()) -> Any:
    dependencies = [E.dependency(identifierref=other) for other in needs]
    return E.resource(E.file(href=path), *dependencies, identifier=identifier, type=type, href=path)


def manifest(identifier: str, resources: list[Any]) -> bytes:
    return xml_bytes(
        E.manifest(
            E.metadata(E.schema("IMS Content"), E.schemaversion("1.1.3")),
            E.organizations(),
            E.resources(*resources),
            identifier=f"{identifier}_manifest",
        )
    )
