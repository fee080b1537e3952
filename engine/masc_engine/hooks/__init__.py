"""The names by which the engine reads rule files. `table.HOOKS` lists them all, for `check` and for the manual."""
