"""The default method with the fast resolver, in one compiled call."""

from typing import Any

from keyrank.compiled import direct, kernel
from keyrank.coreference.clusters import stand_ins_of
from keyrank.coreference.ranking import FastModels, FastResolver, fast_clusters
from keyrank.coreference.standins import substitute_all
from keyrank.express import Express, Found, Models, acronyms, analyze, rank
from keyrank.records import Strings
from keyrank.text.language import BuiltIn


class ResolvingExpress(Express):
    def takes(self, language: BuiltIn) -> bool:
        return language.code == "en"

    def _compile(self, text: Strings, models: Models) -> Any:
        resolver = FastResolver().models
        call = direct(_extract, text, models, resolver)
        return lambda text, models: call(text, models, resolver)


@kernel
def _extract(text: Strings, models: Models, resolver: FastModels) -> Found:
    tokens, words, keys = analyze(text, models)
    clusters = fast_clusters(tokens, words, keys, resolver)
    uses = acronyms(text, tokens, words, keys, models)
    names, pronouns = stand_ins_of(tokens, words.traits, keys.variant, models.lore.plain, clusters)
    return rank(text, substitute_all(tokens, uses, names, pronouns), words, keys, models)
