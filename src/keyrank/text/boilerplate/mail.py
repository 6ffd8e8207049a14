"""Greetings, sign-offs, signatures, footers, headers and quoted replies. A forwarded message is content."""

import re
from collections.abc import Iterator

from keyrank.keyphrase import Span
from keyrank.text.boilerplate import marks
from keyrank.text.boilerplate.blanks import blanked

LONGEST_MAIL, LONGEST_BARE_REPLY = 300_000, 3_000
"""In characters. After a longer text without a greeting, a message is one that an article or a report quotes."""
LONGEST_SIGNATURE = 14
"""In lines that are not empty."""
_LINE = re.compile(r"[^\r\n]+")
_WORDS = re.compile(r"[^\W\d_][\w'’.-]*")
_PARAGRAPH_END = re.compile(r"\n[ \t>]*\r?\n|\Z")


def may_be_mail(text: str) -> bool:
    """A quick test, which nearly all other prose fails."""
    return len(text) <= LONGEST_MAIL and bool(
        marks.FIRST_WORD.match(text.lstrip()[:50].lower())
        or marks.LINE_START.search(text)
        or ("egards" in text and marks.REGARDS.search(text))
        or "Sent from" in text
    )


def blank_mail(text: str) -> str:
    return blanked(text, Mail(text).boilerplate())


def is_signature_line(line: str) -> bool:
    """A name, a title, a company or an address, and not a sentence."""
    words = _WORDS.findall(marks.CONTACT.sub("", line))
    ordinary = [word for word in words if word.islower() and word not in marks.SMALL_WORDS]
    if len(line) > 160 or marks.POSTSCRIPT.match(line) or marks.CLAUSE_WORD.search(" ".join(words)):
        return False
    ends_sentence = line.endswith(("?", "!")) or (line.endswith(".") and len(ordinary) > 0)
    return not ends_sentence and (len(ordinary) <= max(1, len(words) // 3) or len(words) <= 3)


class Mail:
    """The lines of a text that are not empty, without the signs that quote them."""

    def __init__(self, text: str) -> None:
        self.text = text
        found = [match for match in _LINE.finditer(text) if not match[0].isspace()]
        self.is_quoted = [match[0].lstrip().startswith(">") for match in found]
        self.lines = [match[0].lstrip("> \t\xa0").strip() for match in found]
        self.starts = [match.start() + match[0].find(line) for match, line in zip(found, self.lines, strict=True)]
        self.has_sign_off = any(marks.SIGN_OFF.fullmatch(line) for line in self.lines[1:] if len(line) < 80)
        self.has_sign_off |= bool(marks.INLINE_SIGN_OFF.search(text))
        self.has_greeting = any(self._greeting(number) for number in range(min(2, len(self.lines))))
        self.is_forward = bool(self.lines and marks.FORWARD_SUBJECT.match(self.lines[0]))

    def boilerplate(self) -> Iterator[Span]:
        number, body, skips_quotes = 0, 0, self.has_greeting or self.has_sign_off
        is_passed_on = self.is_forward
        while number < len(self.lines):
            line, start, following = self.lines[number], self.starts[number], number + 1
            headers, attribution = self._headers_end(number), self._attribution_end(number)
            if len(line) < 80 and marks.FORWARDED.fullmatch(line):
                self.is_forward = is_passed_on = True
                yield self._span(number, following)
                body = following
            elif headers > number:
                subject = next((n for n in range(number, headers) if marks.SUBJECT.match(self.lines[n])), None)
                self.is_forward |= subject is not None and bool(marks.FORWARD_SUBJECT.match(self.lines[subject]))
                if number > body and not self._forwards(number):
                    yield start, len(self.text)
                    return
                yield from self._header_spans(number, headers, subject)
                self.is_forward &= number == 0  # What a forwarded message quotes in turn is a reply.
                following = body = headers
            elif attribution > number:
                is_marked = attribution < len(self.lines) and self.is_quoted[attribution]
                if not is_marked and not self._forwards(number):
                    yield start, len(self.text)
                    return
                yield self._span(number, attribution)
                following, body, skips_quotes = attribution, attribution, True
            elif self.is_quoted[number] and skips_quotes and not is_passed_on:
                yield self._span(number, following)
            elif number > body and (signature := self._signature_end(number)) > number:
                yield self._span(number, signature)
                following = signature
            else:
                yield from self._inside_line(number, number - body < 2)
            number = following
        for footer in marks.FOOTER.finditer(self.text):
            paragraph_end = _PARAGRAPH_END.search(self.text, footer.end(), footer.end() + 3000)
            yield footer.start(), paragraph_end.start() if paragraph_end else len(self.text)

    def _span(self, first: int, end: int) -> Span:
        return self.starts[first], self.starts[end - 1] + len(self.lines[end - 1])

    def _forwards(self, number: int) -> bool:
        """Whether the older message that starts at this line is passed on, and not answered."""
        note = self.text[max(self.starts[number] - 1000, 0) : self.starts[number]]
        is_article = self.starts[number] > LONGEST_BARE_REPLY and not self.has_greeting
        return self.is_forward or is_article or bool(marks.SEE_BELOW.search(note))

    def _greeting(self, number: int) -> int:
        """The length of the greeting at the start of a line. "Hello Kitty, a cartoon cat" has none."""
        line = self.lines[number]
        if (match := marks.GREETING.match(line)) is None:
            return 0
        is_whole_line, name = match.end() == len(line), match["name"].strip()
        if not name or marks.ADDRESSEE.fullmatch(name):
            return match.end()
        if marks.CLAUSE_WORD.search(name) or not (is_whole_line or match["end"]):
            return match.end("word")
        is_sure = self.has_sign_off or (is_whole_line and match["end"]) or match["word"].lower() == "hi"
        return match.end() if is_sure and (is_whole_line or name.istitle()) else 0

    def _headers_end(self, number: int) -> int:
        """The end of the block of headers that starts at this line, or with a rule on it."""
        first = end = number + bool(len(self.lines[number]) < 80 and marks.ORIGINAL.fullmatch(self.lines[number]))
        names = set()
        while end < min(len(self.lines), first + 40) and (header := marks.HEADER.match(self.lines[end])):
            names.add(header[1].lower())
            end += 1
        block = "\n".join(self.lines[first:end])
        is_mail = "@" in block or first > number or names & marks.SUBJECT_NAMES  # "From: Oslo", "To: Rome" is a trip.
        return end if len(names) >= 2 and names & marks.SENDER_NAMES and is_mail else number

    def _header_spans(self, first: int, end: int, subject: int | None) -> Iterator[Span]:
        """All but the words of the subject."""
        for number in range(first, end):
            start, stop = self._span(number, number + 1)
            label = marks.SUBJECT.match(self.lines[number]) if number == subject else None
            yield start, start + label.end() if label else stop

    def _attribution_end(self, number: int) -> int:
        """The end of "On Monday at 9:12, Ann wrote:", which may be wrapped. In an article it has no time or address."""
        for end in range(number + 1, min(number + 2, len(self.lines)) + 1):
            joined = " ".join(line[:300] for line in self.lines[number:end])
            if (match := marks.ATTRIBUTION.fullmatch(joined)) and (end == number + 1 or match["opening"]):
                is_reply = end < len(self.lines) and self.is_quoted[end] and (self.has_greeting or self.has_sign_off)
                return end if is_reply or marks.TIME_OR_ADDRESS.search(joined) else number
        return number

    def _signature_end(self, number: int) -> int:
        """The end of the signature that starts at this line: after a sign-off, or unannounced at a letter's end."""
        line = self.lines[number]
        is_announced = len(line) < 80 and bool(marks.SIGN_OFF.fullmatch(line) or line == "--")
        if not is_announced and not (self.has_greeting and number > 1 and marks.NAME.fullmatch(line[:60])):
            return number
        end = self._below(number)
        if end == number + LONGEST_SIGNATURE:  # So many short lines are a list.
            return number + is_announced
        if end < len(self.lines) and not self._starts_other_part(end):  # The message goes on.
            return end if is_announced and line != "--" else number
        has_contact = any(map(marks.CONTACT.search, self.lines[number:end]))
        is_first_name = end == number + 1 and " " not in line and self.lines[number - 1].endswith((".", "!", "?"))
        return end if is_announced or has_contact or is_first_name else number

    def _starts_other_part(self, number: int) -> bool:
        line = self.lines[number][:300]
        is_older = self._headers_end(number) > number or self._attribution_end(number) > number
        is_quote = self.is_quoted[number] and not self.is_quoted[number - 1]
        return is_older or is_quote or any(each.match(line) for each in (marks.FOOTER, marks.FORWARDED, marks.DEVICE))

    def _inside_line(self, number: int, may_greet: bool) -> Iterator[Span]:
        """What shares its line with the message, as in an export that has lost its line breaks."""
        line, start = self.lines[number], self.starts[number]
        if may_greet and (length := self._greeting(number)):
            yield start, start + length
        if number == 0 and (prefix := marks.REPLY_PREFIX.match(line)):
            yield start, start + prefix.end()
        for pattern in (marks.DEVICE, marks.PLEASANTRY) if self.has_greeting else (marks.DEVICE,):
            yield from ((start + match.start(), start + match.end()) for match in pattern.finditer(line))
        for match in marks.INLINE_SIGN_OFF.finditer(line):
            footer = marks.FOOTER.search(line, match.end(), match.end() + 400)
            end = footer.start() if footer else len(line)
            if end - match.end() <= 200 and is_signature_line(line[match.end() : end].strip(" .!")):
                below = self._below(number) if end == len(line) else number + 1
                yield start + match.start(), max(start + end, self._span(number, below)[1] if below > number + 1 else 0)
                break

    def _below(self, number: int) -> int:
        """The end of the lines of a signature under this one."""
        end = number + 1
        while end < min(len(self.lines), number + LONGEST_SIGNATURE) and not self._starts_other_part(end):
            if not is_signature_line(self.lines[end]):
                break
            end += 1
        return end
