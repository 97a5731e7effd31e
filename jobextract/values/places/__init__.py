"""Towns, regions and countries as ads write them."""
