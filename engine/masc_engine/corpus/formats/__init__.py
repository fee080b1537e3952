"""The input formats. Each turns a file into records, and is one entry in `table.FORMATS`."""
