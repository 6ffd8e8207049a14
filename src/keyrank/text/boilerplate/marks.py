"""The set phrases of mail. Those of French, German, Spanish, Portuguese, Italian and Dutch are the commonest only."""

import re


def _pattern(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_HELLO = (
    "hi|hiya|hello|hey|dear|greetings|good (?:morning|afternoon|evening|day)|to whom it may concern"
    "|bonjour|hallo|guten tag|sehr geehrter?|hola|estimad[oa]s?|olá|prezad[oa]s?|buongiorno|gentile|geachte"
)
_GOODBYE = (
    r"(?:(?:with )?(?:best|kind|kindest|warm|warmest|many) )?regards|rgds|br|(?:very |all the )?best(?: wishes)?|cheers"
    r"|(?:yours )?(?:sincerely|faithfully|truly)(?: yours)?|yours|respectfully|warmly|cordially|take care|talk soon|thx"
    r"|(?:many )?thank(?:s| you)(?: (?:so|very) much| again| a lot| in advance| for (?:your|the|any) \w+)*"
    r"|(?:bien )?cordialement|(?:mit freundlichen|viele|beste|freundliche) grü(?:ß|ss)en?"
    r"|(?:un )?saludos?(?: cordiales)?|atentamente|atenciosamente|cordiali saluti|met vriendelijke groet(?:en)?"
)
_NAME = r"(?-i:[A-ZÀ-Þ][\w'’.-]{0,30}(?: [A-ZÀ-Þ][\w'’.-]{0,30}){0,3})"
_SENTENCE_START = r"(?:^|(?<=[.!?] )|(?<=\n)|(?<=  ))"
SENDER_NAMES = {"from", "von", "de", "van", "da"}
SUBJECT_NAMES = {"subject", "betreff", "objet", "asunto", "assunto", "oggetto", "onderwerp"}
_HEADERS = "|".join(
    [
        *sorted(SENDER_NAMES | SUBJECT_NAMES),
        "to|cc|bcc|sent|date|reply-to|importance|attachments|message-id|mime-version|content-type|x-[a-z-]{1,40}",
        "an|gesendet|datum|à|envoyé|para|enviado|fecha|data|a|inviato|aan|verzonden",
    ]
)
_PREFIXES = r"(?:(?:re|fwd?|aw|wg|tr|rv) ?: *)"
_WROTE = "wrote|writes|schrieb[^:]{0,120}|a écrit ?|escribió|escreveu|ha scritto|schreef[^:]{0,120}"

_LINE_STARTS = """
> _{8,}\\s+\\*?\\w+.?: --(?:\\s*\\n|-*.?(?i:orig|urspr|me[sn]s|forw|weit))
Th(?:ank|x|is.(?:[eE]-?[mM]ail|message|commun)) th(?:ank|x) [Hh](?:i|ello|ey)\\b [Dd]ear\\b [Bb]est\\b [Cc]heers
Yours [Ss](?:incerely|ent\\b|alud) Many.th All.the.b Good.[maed] Greetings BR Rgds Respectf Warmly Cordial
Ta(?:ke.c|lk.s) From: Von: De.?: Begin.f Get.Outl CONFID Confidentiality DISCL Disclaimer CAUTION
The.information.(?:cont|in|tr) To.unsub If.you.(?:are.not|have.rec) You.(?:are.)?receiv Please.consider Bien.c Mit.fr
Viele.G Aten Un.sal Met.vr Bonjour Hallo Hola (?:On|Am|Le|El|Em|Il|Op)\\b.{0,40}\\d(?:.{0,250}\\n)?.{0,250}:\\s*\\n
"""

FIRST_WORD = re.compile(rf"(?:{_HELLO})\b|(?:{_HEADERS}|re|fwd?):|[>-]|on .{{0,12}}\d|begin f|caution|\[external")
"""For a text's start in lower case, which is several times as fast as ignoring case."""
LINE_START = re.compile(rf"\n[ \t]*(?:{'|'.join(_LINE_STARTS.split())})")
REGARDS = re.compile(r"egards(?! (?!and )[a-z])")
"""With `FIRST_WORD` and `LINE_START`, what any text with one of the marks below has."""

GREETING = _pattern(
    rf"(?P<word>{_HELLO})(?![\w'’-])(?P<name>(?: +[\w'’.&/@-]+){{0,5}}?) *(?:(?P<end>[,!:;–—]+| - )|\.?$)"
)
ADDRESSEE = _pattern(
    r"there|again|all|every(?:one|body)|folks|guys|friends|colleagues|sirs?(?:(?: or |/)madam)?|madam|customer"
    r"|damen und herren|(?:\w+ ){0,2}(?:team|support|help ?desk|services?|care)|(?:mr|mrs|ms|dr|prof)\.? \w+"
)
PLEASANTRY = _pattern(
    rf"{_SENTENCE_START}(?:(?:I )?hope (?:this (?:e-?mail |message )?finds you"
    r"|you(?: are|'re|’re)(?: doing)?|all is) well"
    r"|(?:I |we )?look(?:ing)? forward to (?:hearing from you|your (?:\w+ )?(?:reply|response))(?: soon)?"
    r"|thank(?:s| you) (?:in advance|for your (?:time|help|\w+ reply|reply|patience))(?: for your help)?"
    r"|have a (?:nice|great|good|lovely) (?:day|weekend))[.!]"
)
SIGN_OFF = _pattern(rf"(?:{_GOODBYE})(?:,? (?:and|&) (?:{_GOODBYE}))?(?:[ ,.!;:-]*|[,.!] +-? ?{_NAME}| ?- ?{_NAME})")
INLINE_SIGN_OFF = _pattern(rf"(?<=[.!?] )(?:{_GOODBYE})(?:[,!.]? +(?={_NAME})|,$)")
NAME = _pattern(rf"[-~–—]? ?{_NAME}")
CONTACT = _pattern(r"(?<![\w.+-])[\w.+-]{1,64}@\S+|(?:https?://|www\.)\S+|\+?\(?\d[\d ()./-]{6,20}\d")
POSTSCRIPT = _pattern(r"p\.?p?\.?s\b|(?:error|exception|warning|note|update|edit)\b|[-*•] |\d{1,2}[.)] ")
CLAUSE_WORD = _pattern(r"\b(?:i|is|are|was|were|has|have|my|not|no|cannot|please|when|still|\w+n['’]t)\b(?![.-])")
SMALL_WORDS = set("and at de del der for in la of on the van von she her he him".split())  # noqa: SIM905
DEVICE = _pattern(
    rf"{_SENTENCE_START}(?:sent (?:from|via|with|using) (?:my |the |a )?(?:\w+ ){{0,3}}?"
    r"(?:i?phone|ipad|android|smartphone|mobile|galaxy|blackberry|tablet|outlook|g?mail|device)\b(?: [\w&-]+){0,5}"
    r"|get outlook for \w+)(?:[.,] *(?:please )?excuse [\w ,]{1,60})?\.? *(?:<\S+>)?$"
)
FOOTER = _pattern(
    rf"{_SENTENCE_START}"
    r"(?:(?:confidentiality (?:notice|note|statement)|disclaimer|notice|important|confidential)\W{{1,5}})?"
    r"(?:(?:the (?:information|contents?) (?:\w+ ){0,2}?(?:in|of) )?this (?:e-?mail|message|communication|transmission)"
    r"\b[^.]{0,120}?\b(?:(?:is|are|be|contains?) (?:\w+ ){0,2}?(?:confidential|privileged)|intended (?:solely|only)"
    r"|(?:scanned|checked) for viruses|was sent to \S+@)"
    r"|if you (?:are not the intended recipient"
    r"|have received this (?:e-?mail|message|communication) (?:in error|by mistake))"
    r"|please consider the environment before printing|you (?:are receiving|received) this (?:e-?mail|message) because"
    r"|to unsubscribe(?:,| from (?:this|these)| click)"
    r"|(?:caution|\[?external\]?)\W{1,3}this (?:e-?mail|message) (?:orig|came|is from))"
)

HEADER = _pattern(rf"\*?({_HEADERS}) ?:")
SUBJECT = _pattern(rf"\*?(?:{'|'.join(sorted(SUBJECT_NAMES))}) ?:\*? *{_PREFIXES}*")
REPLY_PREFIX = _pattern(rf"(?:subject: *)?{_PREFIXES}+|subject: *")
FORWARD_SUBJECT = _pattern(r"(?:\*?\w+ ?:\*? *)??(?<!re: )(?:fwd?|wg|tr|rv) ?:")
ORIGINAL = _pattern(r"-+ ?(?:original message|ursprüngliche nachricht|message d'origine|mensaje original) ?-+|_{8,}")
FORWARDED = _pattern(
    r"-+ ?(?:forwarded|weitergeleitete|message transféré|mensaje reenviado)[\w /]*-+|begin forwarded message:"
)
SEE_BELOW = _pattern(r"\b(?:fyi|forwarding|(?:see|message|mail|complaint|request) below)\b")
ATTRIBUTION = _pattern(rf"(?P<opening>(?:on|am|le|el|em|il|op) )?.{{2,250}} (?:{_WROTE}):")
TIME_OR_ADDRESS = _pattern(r"\d:\d\d|\w@\w")
