"""The fitting of every learned part. `parts.py` lists them, and says how to add one."""
