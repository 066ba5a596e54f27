"""Questions by template: patterns of role slots, learned from sample questions and then filled."""

from worker.write.templates.filling import write
from worker.write.templates.learning import learn

__all__ = ["learn", "write"]
