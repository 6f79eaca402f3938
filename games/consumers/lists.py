from .page import PageConsumer


class MyGamesConsumer(PageConsumer):
    pass


class ClubConsumer(PageConsumer):
    pass
