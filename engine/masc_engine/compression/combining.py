"""Order-independent trimming: the best combinations of a sentence's cuts that its guards allow.

Forty cuts have a trillion combinations. The search adds one cut at a time, and where it holds too many
combinations it keeps the best few of each length, so that one is left near any length that is wanted.
"""

from collections.abc import Callable, Collection, Sequence

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.guards import Guards
from masc_dsl.trees.word_sets import WordSet
from masc_engine.runtime.batch import Batch, Draft

Combinations = dict[WordSet, tuple[Cut, ...]]  # the cuts made, by the words that they leave
# The search is the inner loop of trimming, so it holds each set of words as plain bits, with its worth and its cuts.
_Search = dict[int, tuple[float, tuple[Cut, ...]]]
_TIE = 1e-6  # of two ways to the same words that differ by less, the first stands


def combine(
    words: WordSet,
    offered: Sequence[Cut],
    required: Collection[str],
    guards: Guards,
    worth: Callable[[WordSet], float],
    width: int,
    cost: Callable[[Cut], float] = lambda _: 0.0,
) -> Combinations:
    """Up to about `width` ways to cut `words`. Cuts of the `required` rules are made wherever they may be.

    The best ways keep the most `worth`, less the `cost` of their cuts. Cuts that write are left to `with_writings`.
    """
    # Where rules make the same cut, it is put down to one that guards excuse, a required one, or else the first.
    distinct: dict[WordSet, Cut] = {}
    plain = (cut for cut in offered if not cut.writing)
    for cut in sorted(plain, key=lambda cut: (not cut.despite, cut.rule not in required)):
        distinct.setdefault(cut.dropped, cut)
    cuttable = WordSet.union(distinct)
    steps = [(cut, guards.must_go_with(cut)) for cut in distinct.values()]
    # A guarded cut comes after those that may lift its guard, and an outer cut before those that it makes idle.
    steps.sort(key=lambda step: (bool(step[1]), step[0].rule not in required, -len(step[0].dropped)))

    found: _Search = {int(words): (worth(words), ())}
    supports: list[tuple[int, int]] = []  # an earlier cut, and words that it rests on and other cuts could all take
    for cut, protected in steps:
        if not protected.issubset(cuttable):
            continue
        dropped, must_go, rests_on = int(cut.dropped), int(protected), list(map(int, cut.rests_on))
        at_risk = [(earlier, rest) for earlier, rest in supports if rest & dropped and earlier & ~dropped]
        supports += [(dropped, int(rest)) for rest in cut.rests_on if rest.issubset(cuttable)]
        loss, forced, price = worth(cut.dropped), cut.rule in required, None
        for kept, (value, made) in list(found.items()):
            gone, left = kept & dropped, kept & ~dropped
            if not gone or left & must_go or not all(left & rest for rest in rests_on):
                continue
            if at_risk and any(not kept & earlier and not left & rest for earlier, rest in at_risk):
                continue
            if forced:
                del found[kept]
            price = cost(cut) if price is None else price  # asked for late, since many cuts never get this far
            rest = value - price - (loss if gone == dropped else worth(WordSet(gone)))
            if left not in found or rest > found[left][0] + _TIE:
                found[left] = (rest, (*made, cut))
        if len(found) > 2 * width:
            found = _best_of_each_length(found, width)
    return {WordSet(kept): made for kept, (_, made) in found.items()}


def with_writings(
    batch: Batch, drafts: Sequence[Draft], offered: Sequence[Cut], required: Collection[str], width: int
) -> list[Draft]:
    """The drafts of one sentence, and each of them with the offered cuts that write, as far as those fit together."""
    found = list(drafts)
    for cut in sorted((cut for cut in offered if cut.writing), key=lambda cut: cut.rule not in required):
        fits = [cut.touched.issubset(draft.kept) and batch.allows(draft, cut) for draft in found]
        written = [draft.after(cut) for draft, fit in zip(found, fits, strict=True) if fit]
        if cut.rule in required and written:
            # It is idle only where all its words have gone, or another template has them.
            found = [each for each, fit in zip(found, fits, strict=True) if not fit and _is_idle(cut, each)]
        found += written
        if len(found) > 4 * width:  # those with the fewest templates stand first, and those with the most last
            found = found[: 2 * width] + found[-2 * width :]
    return found


def _is_idle(cut: Cut, draft: Draft) -> bool:
    return not cut.touched.overlaps(draft.kept) or not cut.may_follow(each for each in draft.cuts if each.writing)


def effective(cuts: Sequence[Cut]) -> tuple[Cut, ...]:
    """The cuts in the order of the sentence, less those that lie inside another."""
    plain = [cut for cut in cuts if not cut.writing]
    inner = [cut for cut in plain if any(other is not cut and cut.dropped.issubset(other.dropped) for other in plain)]
    return tuple(sorted((cut for cut in cuts if cut not in inner), key=lambda cut: cut.touched.first))


def _best_of_each_length(found: _Search, width: int) -> _Search:
    taken: dict[int, int] = {}
    tiers: list[list[int]] = []
    for kept in sorted(found, key=lambda kept: -found[kept][0]):
        length = kept.bit_count()
        tier = taken[length] = taken.get(length, -1) + 1
        if tier == len(tiers):
            tiers.append([])
        tiers[tier].append(kept)
    best = tiers[0] + [kept for tier in tiers[1:] for kept in tier][: max(0, width - len(tiers[0]))]
    return {kept: found[kept] for kept in best}
