"""What rules and templates share: a role frame as a clause, and the gaps that it can leave."""
