"""The pages, one module a topic. Each is a thin entrance to `courses.services`."""
