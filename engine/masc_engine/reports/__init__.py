"""Results as HTML: a page that needs nothing else, or a piece of a notebook."""
