"""What each stage sees of a page, as named blocks of features."""
