"""Schemathesis makes good and bad requests from the OpenAPI document."""

import hypothesis
import pytest
import schemathesis
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.support.api import Program
from tests.support.games import start_game

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.mark.slow
@pytest.mark.parametrize("mode", GenerationMode, ids=lambda mode: mode.value)
@pytest.mark.parametrize(
    ("method", "path"),
    [("POST", "/games"), ("GET", "/games"), ("POST", "/invites/{invite}"), ("POST", "/games/{id}/moves")],
)
def test_answers_are_as_documented_and_malformed_requests_get_a_4xx(
    live_site, ani, ben, settings, method, path, mode
):
    settings.TRASHED_RATE_LIMITS = False
    game, program = start_game(ani, ben), Program(ani)
    operation = schemathesis.openapi.from_url(f"{live_site.url}/api/v1/openapi.json")[f"/api/v1{path}"][
        method
    ]
    # A real game, so that a request gets past the 404 and its body is what is judged.
    real = {
        name: value for name, value in [("id", game.id), ("invite", game.invite)] if f"{{{name}}}" in path
    }
    fixed = {"path_parameters": real} if real else {}

    @hypothesis.settings(
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=40,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(operation.as_strategy(generation_mode=mode, headers=program.headers, **fixed))
    def send(case):
        response = case.call_and_validate(checks=CHECKS)
        if case.meta.generation.mode is GenerationMode.NEGATIVE and response.request.body:
            assert 400 <= response.status_code < 500, response.request.body

    send()
