"""The stretches of a page that may state its title, company, location, salary or post date."""
