"""The archive's parts, put together."""

from numerica_server.archive.files.service import Files
from numerica_server.archive.par import Pars
from numerica_server.archive.players import Players
from numerica_server.archive.results import Results
from numerica_server.archive.seasons.rounds import Seasons
from numerica_server.archive.waiting_reviews import WaitingReviews
from numerica_server.store.base import Store
from numerica_server.strategy.service import StrategyService


class Archive:
    def __init__(self, store: Store, strategy: StrategyService) -> None:
        self.store, self.strategy = store, strategy
        self.players = Players(store)
        self.pars = Pars(store, strategy.expert_score)
        strategy.stored_par = self.pars.stored
        self.results = Results(store, self.pars)
        self.files = Files(store)
        self.reviews = WaitingReviews()
        self.seasons = Seasons(store)
