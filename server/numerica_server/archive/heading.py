"""The row of `results`, which says what a match was."""

import json

from numerica_protocol.rules import RuleSet, rules_of
from numerica_protocol.wire import api
from numerica_protocol.wire.parts import RulesView
from numerica_server.archive.players import moment


def read_heading(result: str, ended: float, data: str) -> tuple[api.Heading, RuleSet]:
    fields = json.loads(data)
    rules = RulesView.model_validate(fields["rules"]).rule_set if fields["rules"] else rules_of(fields["game"])
    return api.Heading(id=result, ended=moment(ended), **fields), rules
