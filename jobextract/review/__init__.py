"""The review page: one HTML file that shows what was extracted, takes corrections and gives labels."""
