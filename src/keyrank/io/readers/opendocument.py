"""OpenDocument text files."""

from keyrank.io.readers.archive import ENCRYPTED, open_package
from keyrank.io.readers.paragraphs import join_paragraphs
from keyrank.io.readers.xml_trees import local_name, parse_xml, tree_paragraphs
from keyrank.io.sources import Source

TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
BLOCKS = ("p", "h")
SPACES = (f"{TEXT}s", f"{TEXT}tab", f"{TEXT}line-break")
# Deleted text, comments, footnotes, ruby, generated lists, and the data and descriptions of pictures.
NOT_READ = frozenset(
    {"tracked-changes", "annotation", "note", "ruby-text", "table-of-content", "illustration-index", "table-index"}
    | {"alphabetical-index", "binary-data", "desc", "title", "hidden-text", "forms"}
)


def read_odt(source: Source) -> str:
    """Give the paragraphs, table cells and text boxes in order, leaving out what `read_docx` does."""
    with open_package(source) as package:
        if "META-INF/manifest.xml" in package.namelist() and b"encryption-data" in package.read(
            "META-INF/manifest.xml"
        ):
            raise ValueError(ENCRYPTED)
        content = parse_xml(package.read("content.xml"))
    styles = content.iterfind("{*}automatic-styles/{*}style")
    hidden = {
        next(value for key, value in style.items() if key.endswith("}name"))
        for style in styles
        if any(properties.get(f"{TEXT}display") == "none" for properties in style)
    }
    for space in content.iter(*SPACES):
        space.text = " "
    paragraphs = tree_paragraphs(
        content.find("{*}body"),
        is_block=lambda element: local_name(element) in BLOCKS,
        is_skipped=lambda element: (
            (local_name(element) in NOT_READ and element.tag != f"{TEXT}title")
            or element.get(f"{TEXT}style-name") in hidden
            or element.get(f"{TEXT}display") == "none"
        ),
    )
    return join_paragraphs(paragraphs)
