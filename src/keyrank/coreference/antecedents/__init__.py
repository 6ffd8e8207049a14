"""The mention-ranking model: each pronoun's candidate antecedents, their features, scores and links."""
