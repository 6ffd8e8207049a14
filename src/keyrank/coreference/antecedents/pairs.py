"""The candidate antecedents of each pronoun, and the features of each pair."""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.rows import write
from keyrank.coreference.antecedents.features import PLACE, ROLE, VERBS, MentionFeatures, bucket, gender_step
from keyrank.coreference.mentions.detection import COMMON, LIST, NAME, PRONOMINAL, DetectedMentions
from keyrank.coreference.mentions.names import LIKELY, SURE, Entities
from keyrank.coreference.mentions.roles import OBJECT, POSSESSOR, SUBJECT
from keyrank.coreference.mentions.word_classes import HE, IT, PRONOUN, REFLEXIVE, SHE, THEY, WEATHER, TokenClasses
from keyrank.records import ADV, AUX, Array, Bytes, Floats, Ints, Tokens

NOTHING = -1
BEHIND, AHEAD, PRONOUNS = 10, 4, 2
"""The most nouns and names before a pronoun and after it, and the most earlier pronouns, that it may refer to."""
FARTHEST, FARTHEST_AHEAD = 64, 16
"""In mentions."""
MOST_COMPETITORS = 3
"""The search ends after more subjects than this that the pronoun could refer to."""
CLEAR = 85
"""A name that is this likely of one gender takes no pronoun of the other."""


class Annotations(NamedTuple):
    """A batch's mentions, entities and features, before any pronoun is resolved."""

    tokens: Tokens
    classes: TokenClasses
    found: DetectedMentions
    entities: Entities
    features: MentionFeatures


class PairRow(NamedTuple):
    """Features of a pronoun and a candidate antecedent. Counts are of what lies between the two."""

    rank: int
    """Among the pronoun's choices: 0 for nothing, then those behind it, then those ahead."""
    tokens: int
    sentences: int
    paragraphs: int
    verbs: int
    commas: int
    clauses: int
    subjects: int
    competitors: int
    """Subjects that the pronoun could also refer to."""
    names: int
    same_pronouns: int
    other_pronouns: int
    roles: int
    """Both of their roles, and whether they share a sentence."""
    gender: int
    """The pronoun's person, with the mention's gender. So for the next two."""
    human: int
    number: int
    nearer: int
    """Mentions of the same name."""
    similarity: int
    """Of their content words."""


PAIR_FEATURES = len(PairRow._fields)


class Antecedents(NamedTuple):
    """For pronoun `p`, the choices are from `offsets[p]` up to `offsets[p + 1]`. The first is always NOTHING."""

    pronoun: Ints
    offsets: Ints
    mention: Ints
    rows: Bytes
    """`PairRow`."""


class _Between(NamedTuple):
    rank: int
    subjects: int
    competitors: int
    names: int
    same_pronouns: int
    other_pronouns: int


@kernel
def list_antecedents(annotated: Annotations, vectors: Array, first: int, last: int) -> Antecedents:
    """For the pronouns among the mentions from `first` up to `last`."""
    found, size = annotated.found, 0
    for mention in range(first, last):
        size += found.form[mention] == PRONOMINAL
    most = size * (1 + BEHIND + PRONOUNS + AHEAD)
    rows, scratch = np.empty((most, PAIR_FEATURES), np.uint8), np.empty(PAIR_FEATURES, np.float32)
    out = Antecedents(np.empty(size, np.int32), np.zeros(size + 1, np.int32), np.empty(most, np.int32), rows)
    count = document = 0
    for mention in range(first, last):
        while found.offsets[document + 1] <= mention:
            document += 1
        if found.form[mention] == PRONOMINAL:
            out.pronoun[count] = mention
            out.offsets[count + 1] = _add_antecedents(
                annotated, vectors, document, mention, scratch, out, out.offsets[count]
            )
            count += 1
    return Antecedents(out.pronoun, out.offsets, out.mention[: out.offsets[size]], rows[: out.offsets[size]])


@inner
def person_of(annotated: Annotations, pronoun: int) -> int:
    """HE, SHE, IT or THEY."""
    return signed(annotated.classes.kinds[annotated.found.start[pronoun]]) & PRONOUN


@inner
def _add_antecedents(
    annotated: Annotations, vectors: Array, document: int, pronoun: int, scratch: Floats, out: Antecedents, opening: int
) -> int:
    found, sentence, person = annotated.found, annotated.tokens.sentence, person_of(annotated, pronoun)
    token, count, signals = found.start[pronoun], opening + 1, annotated.features.rows[pronoun]
    out.mention[opening] = NOTHING
    for column in range(PAIR_FEATURES):
        out.rows[opening, column] = 0
    if person == IT and _is_about_weather(annotated, token, annotated.tokens.offsets[document + 1]):
        return count
    reach = 1 if annotated.classes.kinds[token] & REFLEXIVE else 2  # In sentences, unless no candidate is that near.
    looks_ahead = signals[PLACE] > 0 and signals[VERBS] <= 1  # As in "When she left, Marta sang."
    for step in range(-1, 2 * looks_ahead, 2):
        nouns = subjects = competitors = names = same = others = 0
        edge = max(found.offsets[document] - 1, pronoun - FARTHEST - 1)
        if step > 0:
            edge = min(found.offsets[document + 1], pronoun + FARTHEST_AHEAD + 1)
        for mention in range(pronoun + step, edge, step):
            apart = abs(sentence[found.start[mention]] - sentence[token])
            is_far = apart > 0 if step > 0 else apart > reach and competitors >= (2 if person & (HE | SHE) else 0)
            if is_far or competitors > MOST_COMPETITORS or nouns == (AHEAD if step > 0 else BEHIND):
                break
            is_pronoun = found.form[mention] == PRONOMINAL
            agrees = person_of(annotated, mention) == person if is_pronoun else _agrees(annotated, person, mention)
            is_choice = agrees and not (is_pronoun and (step > 0 or same >= PRONOUNS))
            if is_choice and not found.start[mention] <= token < found.end[mention]:
                rank = 1 + BEHIND + nouns if step > 0 else 1 + nouns
                between = _Between(rank, subjects, competitors, names, same, others)
                nearer = 0
                for other in range(opening + 1, count):
                    nearer += annotated.entities.main[out.mention[other]] == annotated.entities.main[mention]
                write(scratch, 0, _pair(annotated, vectors, pronoun, mention, between, nearer))
                for column in range(PAIR_FEATURES):
                    out.rows[count, column] = signed(scratch[column])
                out.mention[count], count, nouns = mention, count + 1, nouns + (not is_pronoun)
            is_subject = annotated.features.rows[mention, ROLE] == SUBJECT
            is_person = annotated.entities.human[annotated.entities.main[mention]] >= LIKELY
            is_like = agrees and (is_pronoun or person == THEY or is_person == (person != IT))
            subjects, competitors = subjects + is_subject, competitors + (is_subject and is_like)
            names += is_like and found.form[mention] == NAME
            same, others = same + (is_pronoun and agrees), others + (is_pronoun and not agrees)
    return count


@inner
def _is_about_weather(annotated: Annotations, pronoun: int, last: int) -> bool:
    token, tags = pronoun + 1, annotated.tokens.tag
    while token < min(last, pronoun + 4) and (tags[token] == AUX or tags[token] == ADV):
        token += 1
    return bool(token < last and annotated.classes.kinds[token] & WEATHER)


@inner
def _agrees(annotated: Annotations, person: int, mention: int) -> bool:
    """Whether number, gender and animacy leave a real probability. The network weighs what is in doubt."""
    form, entities = annotated.found.form[mention], annotated.entities
    main, is_plural = entities.main[mention], entities.is_plural[mention]
    human, gender = entities.human[main], signed(entities.gender[main])
    if person == THEY:
        return bool(is_plural or (abs(gender) < LIKELY and annotated.features.rows[mention, ROLE] <= OBJECT))
    if form == LIST or (is_plural and form == COMMON):
        return False
    if person == IT:
        return bool(abs(gender) < CLEAR and (human < SURE or form == COMMON))
    return bool(human >= (30 if form == COMMON else 5) and (gender if person == HE else -gender) < CLEAR)


@inner
def _pair(
    annotated: Annotations, vectors: Array, pronoun: int, mention: int, between: _Between, nearer: int
) -> PairRow:
    found, features, entities = annotated.found, annotated.features, annotated.entities
    person, main = person_of(annotated, pronoun), entities.main[mention]
    row = 0 if person == HE else 1 if person == SHE else 2 if person == IT else 3
    sentences = abs(annotated.tokens.sentence[found.start[pronoun]] - annotated.tokens.sentence[found.start[mention]])
    role = min(signed(features.rows[pronoun, ROLE]), POSSESSOR)
    if annotated.classes.kinds[found.start[pronoun]] & REFLEXIVE:
        role = POSSESSOR + 1
    side = 2 if mention > pronoun else min(sentences, 1)
    gender = gender_step(-entities.gender[main] if person == SHE else entities.gender[main])
    sex = max(row - 1, 0)  # "He" and "she" share what is learned, with the genders swapped.
    return PairRow(
        rank=between.rank,
        tokens=1 + bucket(abs(found.end[pronoun] - found.end[mention])),
        sentences=1 + min(sentences, 5) + 6 * sex,
        paragraphs=1 + min(abs(features.paragraphs[pronoun] - features.paragraphs[mention]), 2),
        verbs=1 + min(abs(features.verbs[pronoun] - features.verbs[mention]), 5),
        commas=1 + min(abs(features.commas[pronoun] - features.commas[mention]), 4),
        clauses=1 + min(abs(features.clauses[pronoun] - features.clauses[mention]), 3),
        subjects=1 + min(between.subjects, 5),
        competitors=1 + min(between.competitors, 3),
        names=1 + min(between.names, 5),
        same_pronouns=1 + min(between.same_pronouns, 3),
        other_pronouns=1 + min(between.other_pronouns, 2),
        roles=1 + (side * 5 + role) * 8 + signed(features.rows[mention, ROLE]),
        gender=1 + sex * 9 + gender,
        human=1 + (sex * 2 + (found.form[mention] == NAME)) * 6 + signed(entities.human[main]) // 20,
        number=1 + (sex * 4 + signed(found.form[mention])) * 2 + entities.is_plural[mention],
        nearer=1 + min(nearer, 2),
        similarity=_similarity(vectors, features.content[pronoun], features.content[mention]),
    )


@inner
def _similarity(vectors: Array, first: int, second: int) -> int:
    """1 without a vector, and else the cosine in steps from 2 to 9."""
    if first < 0 or second < 0:
        return 1
    product = np.int32(0)
    for k in range(vectors.shape[1]):
        product = np.int32(product + np.int32(vectors[first, k]) * np.int32(vectors[second, k]))
    return min(max(4 + signed(product) // 5000, 2), 9)
