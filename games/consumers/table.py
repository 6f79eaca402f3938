from .page import PageConsumer


class TableConsumer(PageConsumer):
    """Pushes the table, or before the deal the waiting room."""
