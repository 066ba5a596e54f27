"""The REST API and the health check: thin entrances to `courses.services`."""
