"""Days and ages as ads write them."""
