"""SKOS and SKOS-XL. pyoxigraph parses them, and never fetches a context or an entity."""

import re
from collections import defaultdict
from typing import Any

from keyrank._util.errors import require
from keyrank.vocabulary.concepts import Concept

SKOS, XL = "http://www.w3.org/2004/02/skos/core#", "http://www.w3.org/2008/05/skos-xl#"
TYPE, DEPRECATED = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type", "http://www.w3.org/2002/07/owl#deprecated"
LABELS = ("prefLabel", "altLabel", "hiddenLabel")
NOT_CONCEPTS = {f"{SKOS}{name}" for name in ("ConceptScheme", "Collection", "OrderedCollection")}
_WANTED = {
    TYPE,
    DEPRECATED,
    f"{XL}literalForm",
    *(f"{SKOS}{name}" for name in (*LABELS, "broader", "narrower", "related")),
    *(f"{XL}{name}" for name in LABELS),
}
_SYNTAX_NAMES = {"TURTLE": "Turtle or N-Triples", "RDF_XML": "RDF/XML", "JSON_LD": "JSON-LD"}
_SAME_LANGUAGE = {"nb": "no", "nn": "no", "und": "", "mul": "", "zxx": ""}
_DECLARATION = re.compile(r"\s*<\?xml[^>]*>")
_ENTITY = re.compile(r"""<!ENTITY\s*%?\s*(\S+)\s+("[^"]*"|'[^']*')""")
LONGEST_ENTITY = 1000

Objects = dict[str, dict[Any, list[Any]]]
"""By predicate, then by subject."""


def read_skos(text: str, syntax: str) -> list[Concept]:
    """The concepts that are not deprecated, in order of their URIs."""
    objects = _objects(text, syntax)
    types = {node: {each.value for each in own} for node, own in objects[TYPE].items()}
    labels = {kind: _labels(objects, kind) for kind in LABELS}
    is_typed = any(f"{SKOS}Concept" in own for own in types.values())
    nodes = [
        node
        for node in labels["prefLabel"]
        if (f"{SKOS}Concept" in types.get(node, ()) if is_typed else NOT_CONCEPTS.isdisjoint(types.get(node, ())))
        and not any(each.value.lower() in ("true", "1") for each in objects[DEPRECATED].get(node, ()))
    ]
    place = {node: index for index, node in enumerate(sorted(nodes, key=lambda node: node.value))}
    for node, narrower in objects[f"{SKOS}narrower"].items():
        for other in narrower:
            objects[f"{SKOS}broader"][other].append(node)

    def linked(node: Any, name: str) -> tuple[int, ...]:
        return tuple(sorted({place[other] for other in objects[SKOS + name].get(node, ()) if other in place}))

    def concept(node: Any) -> Concept:
        preferred, aliases = dict[str, str](), dict[str, list[str]]()
        for kind in LABELS:
            for code, _, label in sorted(labels[kind].get(node, ())):
                if kind == "prefLabel" and code not in preferred:
                    preferred[code] = label
                else:
                    aliases.setdefault(code, []).append(label)
        uri = node.value if str(node).startswith("<") else None
        return Concept(uri, preferred, aliases, linked(node, "broader"), linked(node, "related"))

    return list(map(concept, place))


def _objects(text: str, syntax: str) -> Objects:
    oxigraph, objects = require("pyoxigraph", "files"), {name: defaultdict[Any, list[Any]](list) for name in _WANTED}
    if syntax == "RDF_XML":
        _check_entities(text)
        text = _DECLARATION.sub("", text, count=1)  # It may name an encoding, which the text no longer has.
    try:
        for quad in oxigraph.parse(
            text, getattr(oxigraph.RdfFormat, syntax), base_iri="urn:x-relative:/", lenient=True
        ):
            if (own := objects.get(quad.predicate.value)) is not None and hasattr(quad.object, "value"):
                own[quad.subject].append(quad.object)
    except SyntaxError as error:
        advice = "; keyrank fetches no context, so put it in the file" if "LoadDocument" in str(error) else ""
        cause = " ".join(error.msg[:200].split())
        raise ValueError(f"it cannot be read as {_SYNTAX_NAMES[syntax]} ({cause}){advice}") from None
    return dict(objects)


def _check_entities(text: str) -> None:
    """The parser expands an entity inside another without limit."""
    lengths: dict[str, int] = {}
    for name, value in _ENTITY.findall(text):
        lengths[name] = len(value) + sum(lengths.get(used, 0) for used in re.findall(r"&([^;&]+);", value))
        if lengths[name] > LONGEST_ENTITY:
            raise ValueError(f"an XML entity in it is past the limit of {LONGEST_ENTITY:,} characters")


def _labels(objects: Objects, kind: str) -> dict[Any, list[tuple[str, str, str]]]:
    """Each with the code of its language and its whole tag, so that "en" sorts before "en-GB"."""
    literals = [(node, literal) for node, own in objects[SKOS + kind].items() for literal in own]
    forms = objects[f"{XL}literalForm"]
    literals += [
        (node, form) for node, own in objects[XL + kind].items() for each in own for form in forms.get(each, ())
    ]
    found = defaultdict[Any, list[tuple[str, str, str]]](list)
    for node, literal in literals:
        tag = (getattr(literal, "language", None) or "").lower()
        if label := " ".join(literal.value.split()):
            code = tag.partition("-")[0]
            found[node].append((_SAME_LANGUAGE.get(code, code), tag, label))
    return found
