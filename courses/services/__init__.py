"""One function for each thing that a user does. The pages and the API call only these.

Services take rows that `access.fetch` has already checked, and raise `UserError` on bad input.
"""
