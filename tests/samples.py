"""Made-up support tickets on four subjects, for the tests of topics and of the report."""

import random

SUBJECTS = {
    "battery": ["The battery drains fast", "Poor battery life", "The charger won't charge the battery", "Dead battery"],
    "delivery": ["The delivery was late", "My parcel never arrived", "The courier lost the parcel", "Slow delivery"],
    "password": ["I can't reset my password", "The login page rejects my password", "Password reset is broken"],
    "refund": ["I am still waiting for my refund", "The refund never came", "They charged my card twice, no refund"],
}
WHEN = ["today", "again", "this week", "since Monday", "for days", "yesterday", "as usual", "once more", "now"]


def tickets(count, seed=0):
    """Texts, and the subject of each."""
    generator = random.Random(seed)
    subjects = generator.choices(list(SUBJECTS), [4, 3, 2, 2], k=count)
    pairs = (generator.sample(SUBJECTS[subject], 2) for subject in subjects)
    return [f"{first} {generator.choice(WHEN)}. {second}." for first, second in pairs], subjects
