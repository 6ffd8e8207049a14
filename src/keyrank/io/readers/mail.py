"""Mail: one message (`.eml`), or a mailbox of them (`.mbox`)."""

import email.policy
import re
from collections.abc import Iterator
from email.message import EmailMessage
from email.parser import BytesParser
from email.utils import parsedate_to_datetime
from typing import Any, cast

from keyrank._util.errors import require
from keyrank.io import limits
from keyrank.io.columns import TextColumns
from keyrank.io.decoding import BLOCK_BYTES, decode, line_feeds, split_lines
from keyrank.io.notices import quoted
from keyrank.io.readers.paragraphs import join_paragraphs, single_spaced
from keyrank.io.sources import Source
from keyrank.io.tables import Row, Table, TextTable, choose_columns

COLUMNS = ("sender", "recipients", "date", "subject", "body")
ENCRYPTED_TYPES = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_NEW_MESSAGE = re.compile(r"From \S* .*\d:\d\d|From \S*\s*$")  # unlike a sentence that starts with "From"
_BYTE_ORDER_MARK = "\xef\xbb\xbf"
_HEADER_LINE = re.compile(r"[!-9;-~]+:")
_ESCAPED_FROM = re.compile(r"^>(>*From )", re.MULTILINE)


def read_eml(source: Source) -> list[TextTable]:
    """Give a message as a row, whose text is its subject and body."""
    data = source.stream.read(limits.MAX_TEXT_SIZE + 1).removeprefix(_BYTE_ORDER_MARK.encode("latin-1"))
    return _table(iter([(1, data.lstrip())]), source)


def read_mbox(source: Source) -> list[TextTable]:
    """Stream a row for each message."""
    return _table(_mbox_messages(source), source)


def _mbox_messages(source: Source) -> Iterator[tuple[int, bytes]]:
    """Give each message with its first line. The `mailbox` module reads only from a path, not a pipe or an archive."""
    lines: list[str] = []
    start, size = 1, 0
    # Latin-1 passes each byte through, for every part to be decoded as it declares.
    blocks = iter(lambda: source.stream.read(BLOCK_BYTES).decode("latin-1"), "")
    for number, line in enumerate(split_lines(blocks), 1):
        if len(lines) > 1 and _NEW_MESSAGE.match(lines[-1]) and _HEADER_LINE.match(line):
            yield from _message(start, lines[:-1])
            lines, start, size = lines[-1:], number - 1, 0
        size += len(line)
        limits.check_text_size(f"the message at line {start}", size)
        lines.append(line)
    yield from _message(start, lines)


def _message(line: int, lines: list[str]) -> Iterator[tuple[int, bytes]]:
    if text := "".join(lines).removeprefix(_BYTE_ORDER_MARK).strip("\n "):
        yield line, _ESCAPED_FROM.sub(r"\1", text).encode("latin-1")


def _table(messages: Iterator[tuple[int, bytes]], source: Source) -> list[TextTable]:
    return [choose_columns(Table(_rows(messages, source), COLUMNS, text=TextColumns("body", "subject")), source)]


def _rows(messages: Iterator[tuple[int, bytes]], source: Source) -> Iterator[Row]:
    parser, attachments = BytesParser(policy=email.policy.compat32), list[str]()
    for line, data in messages:
        limits.check_text_size("the message", len(data))
        message = cast(EmailMessage, parser.parsebytes(data))
        cells: dict[str, Any] = {
            "sender": _header(message, "from"),
            "recipients": _header(message, "to"),
            "date": _date(_header(message, "date")),
            "subject": _header(message, "subject"),
        }
        try:
            yield line, cells | {"body": join_paragraphs(_texts(message, attachments, source))}, None
        except ValueError as error:
            yield line, cells | {"body": ""}, str(error)
    if attachments:
        source.warn(f"left out the attachment{'s' * (len(attachments) > 1)} {quoted(attachments, 5)}")


def _header(message: EmailMessage, name: str) -> str:
    """Decode a header as plain text. Parsing it as addresses would be slower, and would drop a malformed one."""
    raw = next((value for key, value in message.raw_items() if key.lower() == name), "")
    if not raw.isascii():
        raw = decode(raw.encode("ascii", "surrogateescape"))
    return single_spaced(email.policy.default.header_fetch_parse("subject", raw) if "=?" in raw else raw)


def _date(header: str) -> str | None:
    """Write a date as ISO 8601, in the sender's time zone, or leave it as it is if it cannot be parsed."""
    try:
        return parsedate_to_datetime(header).isoformat()
    except (ValueError, OverflowError):
        return header or None


def _texts(part: Any, attachments: list[str], source: Source) -> list[str]:
    """Give the text that a mail program would show, and add the names of the attachments to the list."""
    kind = part.get_content_type()
    if kind in ENCRYPTED_TYPES:
        raise ValueError("the message is encrypted")
    if part.get_content_disposition() == "attachment" or not kind.startswith(("multipart/", "message/", "text/")):
        if not kind.startswith("image/") and not kind.endswith("signature"):
            attachments.append(part.get_filename() or kind)
        return []
    if kind == "multipart/alternative" and part.is_multipart():
        return _best_alternative(part.get_payload(), attachments, source)
    if part.is_multipart():
        return [text for inner in part.get_payload() for text in _texts(inner, attachments, source)]
    if kind not in ("text/plain", "text/html") and not kind.startswith("multipart/"):
        attachments.append(part.get_filename() or kind)
        return []
    text = _decoded(part, source)
    if kind == "text/html":
        from keyrank.io.readers.html_trees import visible_text

        return [visible_text(text)]
    if str(part.get_param("format", "")).lower() == "flowed":  # RFC 3676: a line that ends in a space goes on
        text = re.sub(r"(?<!^--) \n", "" if str(part.get_param("delsp")).lower() == "yes" else " ", text, flags=re.M)
    return [text]


def _best_alternative(parts: list[Any], attachments: list[str], source: Source) -> list[str]:
    """Prefer the plain version, unless it is a stub such as "View this message in a browser"."""
    best: list[str] = []
    for part in sorted(parts, key=lambda part: part.get_content_type() != "text/plain"):
        size = sum(len(text.strip()) for text in best)
        if size < 300 or part.is_multipart():
            texts = _texts(part, attachments, source)
            best = texts if sum(map(len, texts)) > 2 * size else best
    return best


def _decoded(part: Any, source: Source) -> str:
    """Decode a part as it declares. A label means what it does in a browser, where `gb2312` covers all of GBK."""
    data, label = part.get_payload(decode=True) or b"", part.get_content_charset("us-ascii")
    declared = None if label == "us-ascii" else require("webencodings", "files").lookup(label)
    if declared is not None and declared.name != "replacement":
        return line_feeds(declared.codec_info.decode(data, "replace")[0])
    return line_feeds(decode(data, source.options.encoding))
