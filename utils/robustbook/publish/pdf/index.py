"""The entries of the index, from the statements themselves."""

import re

from docutils import nodes
from sphinx import addnodes

from robustbook.publish import boxes

FILLER = re.compile(r"^(?:The|An?) | \(quoted\)$")


def fill(book: nodes.document) -> None:
    """Index the statements, in place of the API's names, which would swamp them."""
    for name in book.findall(addnodes.index):
        name["entries"] = [e for e in name["entries"] if "robustbook." not in e[2]]
    for box in book.findall(nodes.container):
        if boxes.kind(box) in ("definition", "result"):
            entries = [("single", term, "", "", None) for term in _terms(box)]
            heading = next(box.findall(nodes.paragraph))
            heading.append(addnodes.index(entries=entries))


def _terms(statement: nodes.container) -> list[str]:
    """Return a statement's title, and for a definition also its terms in italics."""
    terms = [FILLER.sub("", statement["title"])]
    if boxes.kind(statement) == "definition":
        italics = statement.findall(nodes.emphasis)
        terms += [term.astext() for term in italics if not term.next_node(nodes.math)]
    # A semicolon would start a subentry.
    terms = [" ".join(term.replace(";", ",").split()) for term in terms if term]
    return list(dict.fromkeys(term[0].upper() + term[1:] for term in terms))
