"""Tables with an ad a row. A module for each format gives rows, and `rows` makes pages of them."""
