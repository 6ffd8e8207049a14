"""The one-call path with the fast coreference resolver."""

from typing import Any

from keyrank.compiled import direct, kernel
from keyrank.coreference.clusters import stand_ins_of
from keyrank.coreference.resolvers.fast import FastModels, FastResolver, fast_clusters
from keyrank.coreference.substitution import substitute_all
from keyrank.pipeline.one_call import Models, OneCall, acronyms, analyze, rank
from keyrank.pipeline.results import Written
from keyrank.records import Strings
from keyrank.text.languages.built_in import BuiltIn


class ResolvingOneCall(OneCall):
    def takes(self, language: BuiltIn) -> bool:
        return language.code == "en"

    def _compile(self, text: Strings, models: Models) -> Any:
        resolver = FastResolver().models
        call = direct(_extract, text, models, resolver)
        return lambda text, models: call(text, models, resolver)


@kernel
def _extract(text: Strings, models: Models, resolver: FastModels) -> Written:
    tokens, words, keys = analyze(text, models)
    clusters = fast_clusters(tokens, words, keys, resolver)
    uses = acronyms(text, tokens, words, keys, models)
    names, pronouns = stand_ins_of(tokens, words.traits, keys.variant, models.language.plain, clusters)
    return rank(text, substitute_all(tokens, uses, names, pronouns), words, keys, models)
