"""Link each pronoun to the entity of its best antecedents, and collect the clusters."""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.coreference.antecedents.features import ROLE
from keyrank.coreference.antecedents.pairs import Annotations, Antecedents, person_of
from keyrank.coreference.clusters import Clusters
from keyrank.coreference.mentions.detection import NAME, PRONOMINAL
from keyrank.coreference.mentions.names import LIKELY
from keyrank.coreference.mentions.roles import MODIFIER, OBJECT, SUBJECT
from keyrank.coreference.mentions.word_classes import ARTICLE, HE, IT, REFLEXIVE, SHE, THE
from keyrank.records import APART, VERB, Floats, Ints

THRESHOLD, NEUTER_THRESHOLD = 0.5, 0.6
"""Below these probabilities, "he" or "she", and "it" or "they", are left alone: a wrong link is worse than none."""
GENDER_THRESHOLD = 0.8
"""The probability at which a pronoun settles whether an entity is a he, a she or neither."""
CONFLICT_PENALTY = 0.02
"""What a choice's odds are multiplied by if it goes against that, or against the grammar."""
GENDER_PENALTY = 0.1
"""The same for a name that is only likely of the other gender."""
UNLINKED_WEIGHT = 0.15
"""How much an earlier "he" or "she" that was left alone counts against the names, of which it may well be one."""


class Links(NamedTuple):
    """An element for each mention."""

    main: Ints
    """The main mention of the entity that it is most likely of. A pronoun that is of none has its own number."""
    probability: Floats
    """1 if it is linked to that."""
    person: Ints
    """For a main mention: HE, SHE, or IT for neither, once that is settled."""


@kernel
def new_links(main: Ints) -> Links:
    """Only names are linked so far, as `main` says."""
    links = Links(np.empty(len(main), np.int32), np.empty(len(main), np.float32), np.zeros(len(main), np.int32))
    for mention in range(len(main)):
        links.main[mention], links.probability[mention] = main[mention], 1
    return links


@kernel
def link_pronouns(annotated: Annotations, choices: Antecedents, scores: Floats, links: Links) -> None:
    """Give each pronoun the entity whose mentions have the largest probability together. `scores` is overwritten."""
    for each in range(len(choices.pronoun)):
        pronoun, first, last = choices.pronoun[each], choices.offsets[each], choices.offsets[each + 1]
        person = person_of(annotated, pronoun) & (HE | SHE) or IT
        barred = _own_subject(annotated, choices.mention, first + 1, last, pronoun, links)
        highest, total = scores[first], 0.0
        for choice in range(first + 1, last):
            highest = max(highest, scores[choice])
        for choice in range(first, last):
            scores[choice] = np.exp(scores[choice] - highest)
            share = 1.0
            if choice > first:
                main, known = links.main[choices.mention[choice]], links.probability[choices.mention[choice]]
                is_odd = _is_other_gender(person, annotated.entities.gender[main]) and links.person[main] != person
                scores[choice] *= (
                    CONFLICT_PENALTY
                    if main == barred or links.person[main] & ~person
                    else GENDER_PENALTY
                    if is_odd
                    else 1.0
                )
                share = 1.0 if person == IT else known + UNLINKED_WEIGHT * (1 - known)
            total += share * scores[choice]
        best, weight = _likeliest(choices.mention, scores, first + 1, last, links)
        probability = weight / total
        links.main[pronoun] = best if weight > 0 else pronoun
        links.probability[pronoun] = (
            1.0 if probability >= (NEUTER_THRESHOLD if person == IT else THRESHOLD) else probability
        )
        if probability >= GENDER_THRESHOLD and not links.person[best]:
            links.person[best] = person


@inner
def _is_other_gender(person: int, gender: int) -> bool:
    return (person == HE and gender > LIKELY) or (person == SHE and gender < -LIKELY)


@inner
def _own_subject(annotated: Annotations, mention: Ints, first: int, last: int, pronoun: int, links: Links) -> int:
    """The entity that an object cannot be without a reflexive, as in "Marta thanked her"; or -1."""
    tokens, features, token = annotated.tokens, annotated.features, annotated.found.start[pronoun]
    is_object = features.rows[pronoun, ROLE] == OBJECT and tokens.tag[token - 1] == VERB
    if not is_object or annotated.classes.kinds[token] & REFLEXIVE:
        return -1
    for choice in range(first, last):
        other = mention[choice]
        distance = token - annotated.found.end[other]
        is_near = 0 < distance <= 3 and tokens.sentence[token - distance - 1] == tokens.sentence[token]
        if is_near and features.rows[other, ROLE] == SUBJECT and links.probability[other] == 1:
            is_one_clause = features.verbs[pronoun] - features.verbs[other] == 1
            return signed(links.main[other]) if is_one_clause else -1
    return -1


@inner
def _likeliest(mention: Ints, weights: Floats, first: int, last: int, links: Links) -> tuple[int, float]:
    """An earlier pronoun passes on as much of its weight as it has probability."""
    best, most = 0, 0.0
    for choice in range(first, last):
        main, weight = signed(links.main[mention[choice]]), 0.0
        for other in range(choice, last):
            if links.main[mention[other]] == main:
                weight += weights[other] * links.probability[mention[other]]
        if weight > most:
            best, most = main, weight
    return best, most


@kernel
def to_clusters(annotated: Annotations, links: Links) -> Clusters:
    """The entities that have several mentions, and not only pronouns."""
    found, main = annotated.found, links.main
    place = np.zeros(len(main), np.int32)  # First whether a mention is kept, then its element.
    for mention in range(len(main)):
        if main[mention] != mention and links.probability[mention] == 1 and found.form[main[mention]] != PRONOMINAL:
            place[mention] = place[main[mention]] = 1
    out = Clusters(np.empty(len(main), np.int32), np.empty(len(main), np.int32), np.empty(len(main), np.int32))
    count = 0
    for mention in range(len(main)):
        if place[mention]:
            out.start[count], out.end[count] = _start(annotated, mention), found.end[mention]
            out.main[count], place[mention], count = main[mention], count, count + 1
    for each in range(count):
        out.main[each] = place[out.main[each]]
    return Clusters(out.start[:count], out.end[:count], out.main[:count])


@inner
def _start(annotated: Annotations, mention: int) -> int:
    """A mention takes in its article. A full name leaves out its title, and "Dr. Okafor" keeps it."""
    found = annotated.found
    start, core = signed(found.start[mention]), signed(found.core[mention])
    if found.form[mention] == NAME and start < core < found.end[mention] - 1:
        return core
    is_own = found.form[mention] != PRONOMINAL and annotated.features.rows[mention, ROLE] != MODIFIER
    articles = THE if found.form[mention] == NAME else ARTICLE
    has_article = not annotated.tokens.flags[start] & APART and annotated.classes.kinds[start - 1] & articles != 0
    return start - (is_own and has_article)
