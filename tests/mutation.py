"""Damaged copies of sound input, for fuzzing the readers."""


def mutated(random, text, pieces):
    """The text after a few cuts, copies and insertions of the pieces."""
    for _ in range(random.randint(1, 4)):
        start = random.randint(0, len(text))
        end = start + random.choice((0, 0, 1, 1, 2, 5, 20))
        elsewhere = random.randint(0, len(text))
        new = random.choice(("", random.choice(pieces), random.choice(pieces), text[elsewhere : elsewhere + 12]))
        text = text[:start] + new + text[end:]
    return text
