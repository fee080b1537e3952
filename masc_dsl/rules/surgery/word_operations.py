"""`attach`, `set`, `delete` and `add`, carried out on a sentence's dependencies for one match.

A word is known by its index in the sentence as it was matched, and a new word by the next free number. So for

    Give(0) Ana(1) tea(2)        add "to"=to before receiver to verb as prep
                                 attach receiver to to as pobj

`order` becomes [0, 3, 1, 2], and Ana's head is 3. The words are numbered anew only when all the operations are done.
Until then they need not form a tree, so two operations can exchange a word and its head.
"""

from masc_dsl.errors import Identifier
from masc_dsl.rules.surgery.faults import SurgeryError
from masc_dsl.rules.surgery.operands import AddWord, Attach, DeleteWord, DependencyOperation, SetColumn
from masc_dsl.rules.surgery.rebuilding import WordEdits, rebuilt
from masc_dsl.trees.conllu_writing import cells_of
from masc_dsl.trees.tree import Tree, Word

ROOT_LABELS = ("root", "ROOT")
_FIELDS = {"word": "text", "lemma": "lemma", "upos": "pos", "tag": "tag", "feats": "morph", "dep": "dep"}


class WordSite:
    """One match in a sentence. With `keeps_text`, as for a `correct` rule, `set x word=` only respells a word."""

    def __init__(self, tree: Tree, names: dict[str, int], keeps_text: bool) -> None:
        self._tree, self._names, self._keeps_text = tree, names, keeps_text
        self._edits = WordEdits(list(tree.words), list(range(len(tree.words))), {}, {})
        self._words = self._edits.words

    def perform(self, step: DependencyOperation) -> None:
        """An operation on an optional name that is unbound is passed over."""
        is_called_for = all((name.text in self._names) == wanted for name, wanted in step.conditions)
        if not is_called_for or any(name.text not in self._names for name in _names_in(step)):
            return
        if self._keeps_text and isinstance(step, AddWord | DeleteWord):
            raise SurgeryError("a correction cannot add or delete a word, since the text stays as it is")
        match step:
            case Attach():
                self._change(self._word(step.word), head=self._word(step.head), dep=step.label.text)
            case SetColumn():
                self._set(self._word(step.word), step.key.text, step.value.text)
            case DeleteWord():
                self._delete(self._names[step.word.text], step.with_dependents)
            case AddWord():
                self._add(step)

    def finish(self) -> Tree | None:
        """The sentence as it now is, or None if the operations have changed nothing."""
        edits = self._edits
        if not edits.heirs and not edits.cells and tuple(self._words) == self._tree.words:
            return None
        if self._tree.scheme:
            self._check_tree()
        return rebuilt(self._tree, edits, self._keeps_text)

    def _word(self, name: Identifier) -> int:
        if (word := self._names[name.text]) in self._edits.heirs:
            raise SurgeryError(f"`{name.text}` has been deleted")
        return word

    def _change(self, word: int, **fields: str | int) -> None:
        self._words[word] = self._words[word]._replace(**fields)  # type: ignore[arg-type]

    def _set(self, word: int, key: str, value: str) -> None:
        if key != "word" and value == "_":
            value = ""
        if key in ("word", "dep") and not value.strip():
            raise SurgeryError(f"`{key}` cannot be empty")
        if key == "dep" and value in ROOT_LABELS:
            self._change(word, head=-1, dep=value)
        elif key in _FIELDS:
            self._change(word, **{_FIELDS[key]: value})
        elif key in ("deps", "misc"):
            self._set_cell(word, key.upper(), value)
        elif key.startswith("MISC."):
            notes = _with_pair(self._cell(word, "MISC"), key.removeprefix("MISC."), value)
            self._set_cell(word, "MISC", "|".join(notes))
        elif set(features := _with_pair(self._words[word].morph, key, value)) != set(_pairs(self._words[word].morph)):
            features.sort(key=lambda feature: feature.partition("=")[0].lower())  # as CoNLL-U wants them
            self._change(word, morph="|".join(features))

    def _cell(self, word: int, column: str) -> str:
        return self._edits.cells.get((word, column), self._source_cell(word, column))

    def _source_cell(self, word: int, column: str) -> str:
        return cells_of(self._tree, column)[word] if word < len(self._tree.words) else ""

    def _set_cell(self, word: int, column: str, value: str) -> None:
        self._edits.cells[word, column] = value
        if value == self._source_cell(word, column):
            del self._edits.cells[word, column]

    def _delete(self, word: int, with_dependents: bool) -> None:
        order, heirs = self._edits.order, self._edits.heirs
        if word in heirs:
            return
        gone = self._words[word]
        order.remove(word)
        heirs[word] = gone.head
        for dependent in [other for other in order if self._words[other].head == word]:
            if with_dependents:
                self._delete(dependent, with_dependents=True)
            else:
                self._change(dependent, head=gone.head, dep=gone.dep if gone.head < 0 else self._words[dependent].dep)

    def _add(self, step: AddWord) -> None:
        order = self._edits.order
        place = order.index(self._word(step.neighbour)) + (step.side == "after")
        order.insert(place, len(self._words))
        self._words.append(Word(step.text, 0, 0, head=self._word(step.head), dep=step.label.text))
        if step.name:
            self._names[step.name] = order[place]

    def _check_tree(self) -> None:
        words, order, before = self._words, self._edits.order, self._tree.words
        if not order:
            raise SurgeryError("no word would be left")
        for start in (word for word in order if word >= len(before) or words[word].head != before[word].head):
            above = start
            for _ in order:
                if (above := words[above].head) < 0:
                    break
            else:
                rootless = "" if any(words[word].head < 0 for word in order) else ", and there would be no root"
                raise SurgeryError(f'the heads above "{words[start].text}" would run in a cycle{rootless}')
        roots = [words[word].text for word in order if words[word].head < 0]
        if len(roots) > max(1, sum(word.head < 0 for word in before)):
            raise SurgeryError(f'there would be no single root, since "{roots[0]}" and "{roots[1]}" both lack a head')


def _names_in(step: DependencyOperation) -> tuple[Identifier, ...]:
    match step:
        case Attach():
            return step.word, step.head
        case AddWord():
            return step.neighbour, step.head
        case _:
            return (step.word,)


def _pairs(cell: str) -> list[str]:
    return cell.split("|") if cell else []


def _with_pair(cell: str, key: str, value: str) -> list[str]:
    """The pairs of a cell such as `Case=Nom|Number=Sing`, with one of them replaced, added last, or removed."""
    pairs = _pairs(cell)
    place = next((at for at, pair in enumerate(pairs) if pair.partition("=")[0] == key), len(pairs))
    pairs[place : place + 1] = [f"{key}={value}"] if value else []
    return pairs
