"""Subtitles and meeting transcripts (SubRip and WebVTT)."""

import html
import re
from collections import Counter
from collections.abc import Iterable

from keyrank._util.errors import require
from keyrank.io.decoding import read_text
from keyrank.io.readers.paragraphs import join_paragraphs, single_spaced
from keyrank.io.sources import Source

_TAG = re.compile(r"</?[A-Za-z\d][^<>]*>|\{\\[^{}]*\}")
_VOICE = re.compile(r"<v[.\w]* ([^<>]*)>")
_SPEAKER = re.compile(r"((?:[^\W\d][\w.'’()-]*,? ){0,3}[\w.'’()-]+): +")  # as in Zoom's "Ann Lee: Good morning"
_NEW_SPEAKER = re.compile(r"(?:>>|[-–] ?(?!\d))\s*")
_SOUND = re.compile(r"\[[^\[\]]{1,40}\]|[♪♫]")
_NOT_A_CUE = re.compile(r"WEBVTT|NOTE\b|STYLE\b|REGION\b")


def read_srt(source: Source) -> str:
    """Give what is said in a SubRip file."""
    markup = read_text(source)
    subtitles = require("pysubs2", "files").SSAFile.from_string(markup, format_="srt", keep_html_tags=True)
    if markup.strip() and not subtitles:
        raise ValueError("the file holds no subtitles with their times")
    return _speech(line for cue in subtitles for line in cue.text.split(r"\N"))


def read_vtt(source: Source) -> str:
    """Give what is said in a WebVTT file."""
    markup = read_text(source).strip()
    if not markup:
        return ""
    blocks = [block for block in re.split(r"\n\s*\n", markup) if "-->" in block or not _NOT_A_CUE.match(block)]
    cues = require("webvtt", "files").from_string(markup).captions
    if len(cues) < len(blocks):  # webvtt-py passes over them without a word
        source.warn(f"left out {len(blocks) - len(cues):,} of {len(blocks):,} blocks, which are no valid cues")
    return _speech(line for cue in cues for line in cue.lines)


def _speech(cue_lines: Iterable[str]) -> str:
    """Join the lines of cues, as sentences run on from one to the next, with a paragraph for each speaker's turn.

    Speakers' names and sounds such as `[Music]` are left out. So is a line that repeats the one before, as each does
    in rolling captions.
    """
    lines = [(_VOICE.search(line), single_spaced(html.unescape(_TAG.sub("", line)))) for line in cue_lines]
    labels = Counter(match[1] for _, text in lines if (match := _SPEAKER.match(text)))
    is_transcript = 2 * labels.total() > len(lines)
    turns: list[list[str]] = [[]]
    speaker = previous = None
    for voice, text in lines:
        if not text or text == previous:
            continue
        previous, name = text, voice[1] if voice else speaker
        if mark := _NEW_SPEAKER.match(text):
            text = text[mark.end() :]
        label = _SPEAKER.match(text)
        if label and (is_transcript or label[1].isupper() or (labels[label[1]] > 1 and label[1].istitle())):
            name, text = label[1], text[label.end() :]
        if mark or name != speaker:
            turns.append([])
        speaker = name
        turns[-1].append(_SOUND.sub("", text))
    return join_paragraphs(single_spaced(" ".join(turn)) for turn in turns)
