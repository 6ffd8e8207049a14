"""What is in a text but no part of its message: markup, the furniture of mail, and a template's lines.

It is overwritten with as many blanks, so that spans still index the original string.
"""

from keyrank.text.boilerplate.mail import blank_mail, may_be_mail
from keyrank.text.boilerplate.markup import blank_markup
from keyrank.text.boilerplate.template import Template


def message_of(text: str, skip_boilerplate: bool, template: Template | None) -> str:
    """The text to read, which is the same object if nothing is left out."""
    read = blank_markup(text) if "<" in text or "&" in text else text
    if skip_boilerplate and may_be_mail(read):
        read = blank_mail(read)
    if skip_boilerplate and template:
        read = template.blank(read)
    if read is text or read == text:
        return text
    return read if type(text) is str or not hasattr(text, "doc") else text.reading(read)  # type: ignore[attr-defined]
