"""The files that a user takes out of the site, and brings back."""
