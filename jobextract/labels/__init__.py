"""Label files: reading them, finding the page of each label, and the record that a label makes."""
