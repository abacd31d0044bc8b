"""The screens. Each view reads a request, calls a service, and chooses a reply."""
