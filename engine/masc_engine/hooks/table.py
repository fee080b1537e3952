"""The one table of hooks. `check` holds rule files to it, and `docs/hooks.md` is made from it."""

from typing import Literal, NamedTuple

from masc_engine.hooks import alignment, anaphora, fusion, headlines, time
from masc_engine.hooks.hook import Hook


class HookGroup(NamedTuple):
    hooks: type[Hook]
    kind: Literal["pattern", "bound name", "word list", "table"]
    rule_set: str  # the shipped set that has them


HOOKS = (
    HookGroup(anaphora.Role, "bound name", "references"),
    HookGroup(anaphora.Condition, "bound name", "references"),
    HookGroup(anaphora.CueList, "word list", "references"),
    HookGroup(anaphora.WordTable, "table", "references"),
    HookGroup(anaphora.NameList, "word list", "references"),
    HookGroup(time.TimeRole, "bound name", "references"),
    HookGroup(time.TimeTable, "table", "references"),
    HookGroup(time.DateRole, "bound name", "dates"),
    HookGroup(time.DateTable, "table", "dates"),
    HookGroup(time.SupportList, "word list", "support"),
    HookGroup(time.QueryList, "word list", "queries"),
    HookGroup(headlines.HeadlinePattern, "pattern", "headline"),
    HookGroup(headlines.HeadlineRole, "bound name", "headline"),
    HookGroup(alignment.AlignmentClass, "pattern", "alignment"),
    HookGroup(alignment.AlignmentTable, "table", "alignment"),
    HookGroup(alignment.AlignmentList, "word list", "alignment"),
    HookGroup(alignment.ContextTable, "table", "alignment"),
    HookGroup(fusion.WordClass, "pattern", "fusion"),
    HookGroup(fusion.FusionPattern, "pattern", "fusion"),
    HookGroup(fusion.FusionRole, "bound name", "fusion"),
    HookGroup(fusion.FusionTable, "table", "fusion"),
)
