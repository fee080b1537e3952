"""The lines of a CoNLL-U sentence after words are added, removed or respelled.

Without "old", these lines

    # text = the old ferry's gone            # text = the ferry's gone
    1    the      3   3:det                  1    the      2   2:det
    2    old      3   3:amod        become   2-3  ferry's
    3-4  ferry's                             2    ferry    4   4:nsubj
    3    ferry    5   5:nsubj                3    's       4   4:aux
    4    's       5   5:aux                  4    gone     0   0:root
    5    gone     0   0:root

Empty nodes are numbered anew too. Comments and MISC stay, but for what they say of the text and its spacing.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from masc_dsl.trees.conllu import is_word_id
from masc_dsl.trees.conllu_writing import LineCells, block_of, line_of, rows_of, spacing_notes, with_text_comment
from masc_dsl.trees.tree import ConlluBlock, Tree

_COPY_NOTE = re.compile(r"(?<![^|])CopyOf=([0-9]+)(?![^|])")  # how an empty node names the word that it repeats


class Splice(NamedTuple):
    order: Sequence[int]  # for each word, its index in the source; a new word has a higher number
    heirs: Mapping[int, int]  # for each removed word, the one that takes its enhanced dependents; -1 for none


def spliced(source: Tree, tree: Tree, splice: Splice) -> ConlluBlock:
    """The source's lines, numbered and spaced as the words of `tree` are. The writer fills in the other cells."""
    block = block_of(source)
    numbered = rows_of(block)
    old = list(numbered.values())
    places = {word: place for place, word in enumerate(splice.order)}
    old_words = [row for row in old if is_word_id(row["ID"])]
    has_graph = any(row.get("DEPS", "_") != "_" for row in old_words)
    words = [old_words[word] if word < len(old_words) else {} for word in splice.order]
    ids = {"0": "0"} | {str(word + 1): str(place + 1) for word, place in places.items() if word < len(old_words)}
    empty_nodes = _empty_nodes(old, places, ids)
    heirs = {str(word + 1): str(places.get(heir, -1) + 1) for word, heir in splice.heirs.items()}
    tokens, freed = _tokens(old, source, tree, places)
    _respace(source, tree, splice.order, words, tokens, freed)
    rows = list(empty_nodes.get(-1, ()))
    for place, row in enumerate(words):
        row["ID"] = str(place + 1)
        rows += [tokens[place].row] if place in tokens else []
        rows += [row, *empty_nodes.get(place, ())]
    for row in rows:
        _renumber_references(row, ids, heirs)
    for row, word, number in zip(words, tree.words, splice.order, strict=True):
        if has_graph and (number >= len(old_words) or (word.head < 0 and row.get("DEPS") == "_")):
            row["DEPS"] = f"{word.head + 1}:{word.dep}"
    comments = [line for at, line in enumerate(block.text.split("\n")) if at not in numbered]
    if tree.text != source.text:
        comments = with_text_comment(comments, tree)
    return ConlluBlock("\n".join([*comments, *(line_of(row, block.columns) for row in rows)]), block.columns)


def _empty_nodes(
    rows: Sequence[LineCells], places: Mapping[int, int], ids: dict[str, str]
) -> dict[int, list[LineCells]]:
    """By the word that each follows, which is the last before it that is left. Their new IDs are added to `ids`."""
    following: dict[int, list[LineCells]] = {}
    place = -1
    for row in rows:
        if is_word_id(row["ID"]):
            place = places.get(int(row["ID"]) - 1, place)
        elif "." in row["ID"]:
            following.setdefault(place, []).append(row)
            ids[row["ID"]] = row["ID"] = f"{place + 1}.{len(following[place])}"
    return following


class _Range(NamedTuple):
    row: LineCells
    last: int


def _tokens(
    rows: Sequence[LineCells], source: Tree, tree: Tree, places: Mapping[int, int]
) -> tuple[dict[int, _Range], set[int]]:
    """The multiword tokens that still hold together, by their first words; and the words of the others."""
    tokens, freed, gaps = {}, set[int](), tree.gaps()
    for row in (row for row in rows if "-" in row["ID"]):
        low, high = map(int, row["ID"].split("-"))
        high = min(high, len(source.words))
        left = [places[word] for word in range(low - 1, high) if word in places]
        if len(left) < 2 or left[-1] - left[0] >= len(left) or any(gaps[left[0] : left[-1]]):
            freed.update(left)
            continue
        row["ID"] = f"{left[0] + 1}-{left[-1] + 1}"
        form = tree.text[tree.words[left[0]].start : tree.words[left[-1]].end]
        if form != source.text[source.words[low - 1].start : source.words[high - 1].end]:
            row["FORM"] = form
        tokens[left[0]] = _Range(row, left[-1])
    return tokens, freed


def _respace(
    source: Tree,
    tree: Tree,
    order: Sequence[int],
    words: Sequence[LineCells],
    tokens: Mapping[int, _Range],
    freed: set[int],
) -> None:
    """Note the space after each word where it is new. The last word of a multiword token leaves that to the token."""
    before = dict(enumerate(source.gaps()[:-1]))
    ends = {token.last: token.row for token in tokens.values()}
    inner = {place for first, token in tokens.items() for place in range(first, token.last)}
    for place, gap in enumerate(tree.gaps()[:-1]):
        if place not in inner and (place in freed or before.get(order[place]) != gap):
            _note_space(words[place], " " if place in ends else gap)
            if place in ends:
                _note_space(ends[place], gap)


def _note_space(row: LineCells, gap: str) -> None:
    old, wanted = [note for note in row.get("MISC", "_").split("|") if note != "_"], spacing_notes(gap)
    kept = [note for note in old if note in wanted or not note.startswith(("SpaceAfter=", "SpacesAfter="))]
    row["MISC"] = "|".join(dict.fromkeys([*kept, *wanted])) or "_"


def _renumber_references(row: LineCells, ids: Mapping[str, str], heirs: Mapping[str, str]) -> None:
    if row.get("DEPS", "_") != "_":
        edges = list(dict.fromkeys(_edges(row, ids, heirs)))
        if any(edge.partition(":")[0] in heirs for edge in row["DEPS"].split("|")):
            edges.sort(key=lambda edge: [int(part) for part in re.findall(r"[0-9]+", edge.partition(":")[0])])
        row["DEPS"] = "|".join(edges) or "_"
    if "." in row["ID"] and "MISC" in row:
        row["MISC"] = _COPY_NOTE.sub(lambda note: f"CopyOf={ids.get(note[1], -1)}", row["MISC"])


def _edges(row: LineCells, ids: Mapping[str, str], heirs: Mapping[str, str]) -> Iterator[str]:
    """An edge from a removed word comes from its heir, unless there is none or that is the word itself."""
    for head, colon, label in (edge.partition(":") for edge in row["DEPS"].split("|")):
        if head not in heirs:
            yield ids.get(head, head) + colon + label
        elif heirs[head] not in ("0", row["ID"]):
            yield heirs[head] + colon + label
